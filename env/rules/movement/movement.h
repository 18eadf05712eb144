// Moving a unit (rules 4, 4.1 and 9.2), by choice or because a rule makes it.

#ifndef ORTONA_ENV_RULES_MOVEMENT_MOVEMENT_H_
#define ORTONA_ENV_RULES_MOVEMENT_MOVEMENT_H_

#include "env/model/action.h"
#include "env/rules/kernel/referee.h"
#include "env/rules/movement/destinations.h"

namespace ortona {

// Starts a move that ambushers may interrupt.
void BeginMove(Referee& referee, int unit, MoveMode mode, SpotId to, Manner manner);
// The same for a charge, which leaves the unit where it started until the fight is decided.
void BeginCharge(Referee& referee, int unit, const Journey& charge);

// Ends the unit's move where it has got to, if it is making one.
void CutShort(Referee& referee, int unit, Check check);

// Whether the move under way has already taken it where no Advance could.
bool HasGoneBeyondAdvance(const View& view, const Piece& mover);

// These move a unit at once, past any ambush: to a placement, and to one of its destinations.
void Shift(Referee& referee, int unit, const Placement& placement, Manner manner);
void Dash(Referee& referee, int unit, MoveMode mode, SpotId to, Manner manner);

// Shifts it to the nearest free spot outdoors. With none, it is lost.
void Displace(Referee& referee, int unit, Point from, Manner manner);

// Moves `figures` to the rest of the unit, or else displaces all of it.
void MakeWay(Referee& referee, int unit, FigureSet figures);

// The enemies of `mover` that lie in ambush.
UnitSet Ambushers(const View& view, const Piece& mover);

// Spreads it over its room and those that adjoin.
void SpreadOut(Referee& referee, int unit);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_MOVEMENT_MOVEMENT_H_
