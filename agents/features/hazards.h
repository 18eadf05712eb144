// What the minefields on its way are expected to cost a unit that moves.

#ifndef ORTONA_AGENTS_FEATURES_HAZARDS_H_
#define ORTONA_AGENTS_FEATURES_HAZARDS_H_

#include "agents/features/estimates.h"
#include "env/rules/movement/destinations.h"

namespace ortona {

struct HazardCost {
  float stopped = 0;  // The chance that a mine goes off, which ends the move there.
  ExpectedDamage damage;
};

// Whether a move of `piece` to `to` could meet a minefield. It is quick, and false on most maps.
bool MayMeetMines(const View& view, const Piece& piece, MoveMode mode, SpotId to);

// For a move to one of its destinations, or to the spot of an enemy that it can charge. Where
// `MayMeetMines`, it traces the route, which is about as much work as listing the destinations.
HazardCost EstimateHazards(const View& view, const Piece& piece, MoveMode mode, SpotId to);

}  // namespace ortona

#endif  // ORTONA_AGENTS_FEATURES_HAZARDS_H_
