// Shortest ways through rooms, corridors and stairs (rules 9.2 and 9.3).
//
// A way runs straight from opening to opening. A figure is in a room as soon as
// it is through the opening, and sets out from the room's spot.
//
//   Passages ways;
//   ways.SetOut(terms, room);
//   ways.Search(terms);
//   if (const Crossing* last = ways.Into(other_room)) ...

#ifndef ORTONA_ENV_BOARD_PASSAGES_H_
#define ORTONA_ENV_BOARD_PASSAGES_H_

#include <bitset>
#include <cstdint>
#include <span>

#include "env/base/fixed_list.h"
#include "env/board/board.h"

namespace ortona {

using RoomSet = std::bitset<kMaxRooms>;

// What limits a search.
struct PassageTerms {
  const Board& board;
  const TerrainChanges& changes;
  const RoomSet& held;  // Rooms that may be entered, but not passed through.
  Length limit;
  Length storey_cost;
  // After mouse-holing, the hole and the spot beyond it. Only ways through it count.
  int hole = -1;
  SpotId beyond_hole = kNoSpot;
};

// One step of a way: through `opening`, out of one spot and into the next.
struct Crossing {
  static constexpr int16_t kFirst = -1;

  uint16_t opening;
  SpotId from;
  SpotId into;
  int16_t cost;
  int16_t previous;  // The index of the crossing before, or kFirst.
  bool counts;       // False while a way has yet to pass the hole.
  bool is_defended;  // Into a held room, through its barricade.
};

class Passages {
 public:
  void Clear() { crossings_.clear(); }

  // Starts ways at a room or a doorstep, or at one entrance for `cost`.
  void SetOut(const PassageTerms& terms, SpotId from);
  void Enter(const PassageTerms& terms, int entrance, Length cost);
  // Follows them. A way ends when it comes out on a doorstep.
  void Search(const PassageTerms& terms);

  // In order of cost.
  std::span<const Crossing> crossings() const { return crossings_; }
  // The last crossing of the cheapest way into `spot`, or null.
  const Crossing* Into(SpotId spot) const;
  // The same, but for a way round any defended barricade that costs no more than `budget`.
  const Crossing* BestInto(SpotId spot, Length budget) const;
  const Crossing* Before(const Crossing& crossing) const {
    return crossing.previous == Crossing::kFirst ? nullptr : &crossings_[crossing.previous];
  }

 private:
  void Offer(const PassageTerms& terms, int opening, SpotId from, Length cost, int previous);

  // Far more than one move can pass, in the smallest rooms that a map may have.
  FixedList<Crossing, 384> crossings_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_BOARD_PASSAGES_H_
