// The spots that a move passes, and which figures pass each (rules 2.5 and 9.2).
//
// The figures of a unit may set out from several places and end in several. A route puts all
// their ways in one order. Walking it to a step puts each figure on the last spot that it has
// passed so far, which is where an ambush finds it.

#ifndef ORTONA_ENV_RULES_KERNEL_ROUTE_H_
#define ORTONA_ENV_RULES_KERNEL_ROUTE_H_

#include "env/rules/kernel/placement.h"

namespace ortona {

// The spots that one group passes, from where it starts to the unit's destination.
using Way = FixedList<SpotId, kMaxRouteSteps>;

// Each spot, with the figures that pass it.
using Route = FixedList<Group, kMaxRouteSteps>;

// Adds `figures`, who each follow `way` as far as their place in `ends`.
void AddWay(const Way& way, FigureSet figures, const Placement& ends, Route& route);

// A move by `piece` from `from`, with nobody yet asked to shoot at it.
Move MoveAlong(const Piece& piece, SpotId from, const Route& route, const Placement& ends);

// Where the figures of the move under way are at a step of its route, and at its end.
Placement PlacementAt(const View& view, const Piece& mover, int step);
Placement PlacementAtEnd(const Move& move);

// What becomes of `some` figures, and of a move, when those in `left` take the numbers from 0 up.
FigureSet Renumbered(FigureSet some, FigureSet left);
void Renumber(FigureSet left, Move& move);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_KERNEL_ROUTE_H_
