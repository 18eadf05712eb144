// Where figures may stand, and putting them there (rules 1.2, 1.3, 9.2 and 9.4).

#ifndef ORTONA_ENV_RULES_KERNEL_PLACEMENT_H_
#define ORTONA_ENV_RULES_KERNEL_PLACEMENT_H_

#include <array>
#include <optional>

#include "env/board/passages.h"
#include "env/board/routes.h"
#include "env/board/spot_set.h"
#include "env/rules/kernel/footprints.h"
#include "env/rules/kernel/view.h"

namespace ortona {

// A spot for each figure of a unit.
struct Placement {
  static Placement Together(SpotId spot) {
    Placement placement{spot, {}};
    placement.places.fill(spot);
    return placement;
  }

  SpotId spot;  // The unit's own.
  std::array<SpotId, kMaxFiguresPerUnit> places;
};

Placement PlacementOf(const View& view, const Piece& piece);

// If nobody is left on `placement.spot`, the unit's spot becomes its best man's.
void Put(const Game& game, State& state, int unit, const Placement& placement);

// A gun may be dug in where it could not be pushed.
inline Ground GroundToKeepOff(const Ruleset& rules, const Unit& unit) {
  return unit.IsVehicle() ? GaitOf(rules, unit, Pace::kAdvance).forbidden : kImpassable;
}

// Whether `unit` may be put on `spot`, were it empty.
bool CanStandOn(const Ruleset& rules, const Board& board, const TerrainChanges& terrain,
                const Unit& unit, SpotId spot);

// How many figures of one side a room holds.
int Capacity(const Ruleset& rules, const Room& room);

bool IsInFormation(const View& view, FigureSet figures, const Placement& placement);

// Takes out the outdoor spots that lie in any of `circles`.
void RemoveWithin(const Board& board, std::span<const Circle> circles, SpotSet& spots);

// The other units on the table, as they stand in the way of one.
class Occupancy {
 public:
  // Routes need not keep clear of `ignored`.
  Occupancy(const View& view, const Piece& piece, UnitId ignored = kNoUnit);

  // Routes need not keep clear of the enemies who stand too near `spot` for it to be reached.
  void MakeWayTo(SpotId spot);

  // Those outdoors.
  const Keepouts& enemies() const { return enemies_; }
  // The rooms that enemies are in.
  const RoomSet& held() const { return held_; }

  const SpotSet& taken() const { return taken_; }
  bool IsTaken(SpotId outdoors) const { return taken_.Has(outdoors); }
  bool IsHeld(SpotId spot) const {
    return view_.board().IsRoom(spot) && held_[view_.board().spot(spot).room];
  }
  // Whether this many of the unit's figures on an outdoor spot would overlap another unit or a
  // wreck (1.6). Units may be found like that, but no move of their own choosing ends so.
  bool IsCrowded(SpotId outdoors, int figures) const;
  bool IsCrowded(SpotId outdoors) const { return IsCrowded(outdoors, piece_.strength()); }
  bool IsCrowded(const Placement& placement) const;
  // Takes out of `spots`, which lie in `area`, those outdoors that are taken or crowded.
  void RemoveCrowded(const Box& area, SpotSet& spots) const;

  // How many of the unit's figures a room has space for, beside its friends.
  int Space(SpotId room) const;

  // Whether the unit could be put down on an outdoor spot, however it got there.
  bool IsFree(SpotId outdoors) const;
  // The unit put down on `spot`. Those for whom a room has no space go in the nearest others.
  std::optional<Placement> Lodge(SpotId spot) const;
  // The unit once `figures` have joined the rest of it, if there is a rest and it has space.
  std::optional<Placement> Rejoined(FigureSet figures) const;

  // Whether every figure may be where `placement` has it.
  bool Fits(const Placement& placement) const;

  // The spots in `area` where it can lodge.
  SpotSet FreeSpots(const Box& area) const;
  // The free outdoor spot nearest to `point`, on the whole table.
  std::optional<SpotId> NearestFreeSpot(Point point) const;

  // The unit spread evenly over its room and those adjoining, if it can be and is not yet.
  std::optional<Placement> Spread() const;

  PassageTerms Terms(Length limit) const {
    return {view_.board(), view_.state().terrain, held_, limit, view_.rules().rooms.storey_cost};
  }

 private:
  bool IsOpenTo(SpotId room) const;

  View view_;
  Piece piece_;
  Ground keep_off_;
  Keepouts enemies_;
  SpotSet taken_;
  FixedList<Circle, kMaxFigures + kMaxUnits> circles_;
  RoomSet held_;
  std::array<uint8_t, kMaxRooms> friends_{};
};

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_KERNEL_PLACEMENT_H_
