// Putting units on the table before the first turn (rule 12.1).

#ifndef ORTONA_ENV_RULES_DEPLOYMENT_H_
#define ORTONA_ENV_RULES_DEPLOYMENT_H_

#include "env/model/action.h"
#include "env/rules/referee.h"

namespace ortona {

// The state before anything has happened. Units with a fixed place are on it.
State NewState(const Game& game);

// A gun may be dug in where it could not be pushed.
inline Ground GroundToKeepOff(const Ruleset& rules, const Unit& unit) {
  return unit.IsVehicle() ? GaitOf(rules, unit.type, Pace::kAdvance).forbidden : kImpassable;
}

// Whether `unit` may be put on `spot`, were it empty.
bool CanStandOn(const Ruleset& rules, const Board& board, const TerrainChanges& terrain,
                const Unit& unit, SpotId spot);

void ChooseUnitToDeploy(Referee& referee, const Task& task, Action unit);
void ListDeploymentSpots(const View& view, const Task& task, ActionList& options);
void Deploy(Referee& referee, const Task& task, Action spot);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_DEPLOYMENT_H_
