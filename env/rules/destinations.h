// Where a unit can get to, and by what route (rules 1.2, 4 and 9.1).

#ifndef ORTONA_ENV_RULES_DESTINATIONS_H_
#define ORTONA_ENV_RULES_DESTINATIONS_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "env/base/fixed_list.h"
#include "env/model/action.h"
#include "env/rules/view.h"

namespace ortona {

// A set of `Facing`s.
using Facings = uint8_t;
inline constexpr Facings kAnyFacing = 255;

class SpotSet {
 public:
  explicit SpotSet(const Board& board) : used_((board.num_spots() + 63) / 64) {
    std::fill_n(words_.begin(), used_, 0);
  }

  bool Has(int spot) const { return ortona::Has(words_[spot / 64], spot % 64); }
  void Insert(int spot) { ortona::Insert(words_[spot / 64], spot % 64); }
  void Erase(int spot) { ortona::Erase(words_[spot / 64], spot % 64); }

  // In rising order.
  template <typename Visit>
  void ForEach(Visit visit) const {
    for (int word = 0; word < used_; ++word) {
      for (const int bit : Members(words_[word])) visit(static_cast<SpotId>(64 * word + bit));
    }
  }

  void AppendTo(ActionList& actions) const {
    ForEach([&](SpotId spot) { actions.push_back(SpotAction(spot)); });
  }

 private:
  int used_;
  std::array<uint64_t, (kMaxSpots + 63) / 64> words_;
};

// The spots in `area` where a unit could be put down, however it got there.
SpotSet FreeSpots(const View& view, const Piece& piece, const Box& area);

// The outdoor one nearest to `point`, on the whole table.
std::optional<SpotId> NearestFreeSpot(const View& view, const Piece& piece, Point point);

// The enemies that the routes of `piece` must keep clear of.
Keepouts EnemiesInTheWay(const View& view, const Piece& piece, UnitId ignored = kNoUnit);

// Where an Advance or Run can end. An Advance may end where it starts, for a
// unit that has a facing to change.
SpotSet Destinations(const View& view, const Piece& piece, Order order);
bool CanMove(const View& view, const Piece& piece, Order order);

// The free outdoor spots that `piece` can reach at `pace`, for `limit` at most.
SpotSet SpotsInReach(const View& view, const Piece& piece, Pace pace, Length limit);

// Whether a vehicle's Advance to `to` can be made backwards (4.1).
bool CanReverseTo(const View& view, const Piece& piece, SpotId to);

// The facings with which `piece` may end a move to `to`. None if it cannot head there.
Facings FinalFacings(const View& view, const Piece& piece, Order order, SpotId to);

// Whether a Run can reach `enemy` (8.1).
bool CanCharge(const View& view, const Piece& piece, const Piece& enemy);

// The spots that a move passes, from where it starts to where it ends. A charge
// at `enemy` stops short of the enemy's own spot.
using Route = FixedList<SpotId, kMaxRouteSteps>;
Route RouteTo(const View& view, const Piece& piece, Order order, SpotId to, UnitId enemy = kNoUnit);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_DESTINATIONS_H_
