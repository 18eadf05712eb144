// Moving a unit (rules 4 and 4.1), by choice or because a rule makes it.

#ifndef ORTONA_ENV_RULES_MOVEMENT_H_
#define ORTONA_ENV_RULES_MOVEMENT_H_

#include "env/model/action.h"
#include "env/rules/referee.h"

namespace ortona {

// Starts a move that ambushers may interrupt. A charge names its `enemy`, and
// leaves the unit where it started until the fight is decided.
void BeginMove(Referee& referee, int unit, Order order, SpotId to, Manner manner,
               UnitId enemy = kNoUnit);
void ContinueMove(Referee& referee, const Task& task);

// Moves a unit at once, past any ambush.
void Shift(Referee& referee, int unit, SpotId to, Manner manner);

// Shifts it to the nearest free spot outdoors. With none, it is lost.
void Displace(Referee& referee, int unit, Point from, Manner manner);

// A vehicle reverses from the nearest enemy that it sees to its front (3.2).
void BackAway(Referee& referee, int unit);

// Runs from the nearest visible enemy (3.4). Returns false if it cannot.
bool Flee(Referee& referee, int unit);

void ListDestinations(const View& view, const Task& task, ActionList& options);
void ChooseDestination(Referee& referee, const Task& task, Action destination);
void ListFacings(const View& view, const Task& task, ActionList& options);
void Face(Referee& referee, const Task& task, Action facing);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_MOVEMENT_H_
