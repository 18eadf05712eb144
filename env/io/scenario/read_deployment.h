// A [deployment] table: how each side's units come into the game.

#ifndef ORTONA_ENV_IO_SCENARIO_READ_DEPLOYMENT_H_
#define ORTONA_ENV_IO_SCENARIO_READ_DEPLOYMENT_H_

#include "env/io/document/node.h"
#include "env/model/mission.h"

namespace ortona {

// `mission` already has its attacker.
void ReadDeployment(const Node& node, Mission& mission);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_READ_DEPLOYMENT_H_
