// Where an order can take a unit, and how (rules 1.2, 4, 8.1, 9 and 12.2).

#ifndef ORTONA_ENV_RULES_MOVEMENT_DESTINATIONS_H_
#define ORTONA_ENV_RULES_MOVEMENT_DESTINATIONS_H_

#include <optional>

#include "env/board/spot_set.h"
#include "env/rules/movement/itinerary.h"

namespace ortona {

// How a unit is to move.
struct MoveMode {
  Order order = Order::kAdvance;
  int hole = -1;       // The mouse-hole that it has just made (9.11).
  Length regroup = 0;  // If set, it regroups this far instead (8.2).
};

// That of the order which `piece` is carrying out.
inline MoveMode MoveModeOf(const View& view, const Piece& piece) {
  return {piece.now.order, view.state().move.hole};
}

// Where a move can end. An Advance may end where it starts, for a unit that has
// a facing to change.
SpotSet Destinations(const View& view, const Piece& piece, MoveMode mode);

// A quick test that is true of most units that can move at all.
bool HasPlainMove(const View& view, const Piece& piece, Order order);

// A move to one of the destinations, or to a friend's spot.
std::optional<Journey> JourneyTo(const View& view, const Piece& piece, MoveMode mode, SpotId to,
                                 bool traces = false);

// The facings with which `piece` may end a move to one of its destinations.
Facings FacingsAt(const View& view, const Piece& piece, MoveMode mode, SpotId to);

// How near a gun that its crew cannot push must be to its tow (4.4).
Length HitchRange(const Ruleset& rules);

// Whether it can move at all, by itself.
bool CanMoveItself(const Ruleset& rules, const Piece& piece);

// At least those that it can charge.
UnitSet EnemiesNear(const View& view, const Piece& piece, MoveMode mode);

// A move into the nearest place of `enemy` that it can reach.
std::optional<Journey> ChargeAt(const View& view, const Piece& piece, MoveMode mode,
                                const Piece& enemy, bool traces = false);

// The free outdoor spot within a charge that is nearest to `point`, or else its own.
SpotId NearestInCharge(const View& view, const Piece& piece, Point point);

// The spot from which a move can leave by the far edge, if it may.
std::optional<SpotId> WayOff(const View& view, const Piece& piece, Order order);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_MOVEMENT_DESTINATIONS_H_
