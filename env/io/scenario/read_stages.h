// The [attack] table of a ruleset.

#ifndef ORTONA_ENV_IO_SCENARIO_READ_STAGES_H_
#define ORTONA_ENV_IO_SCENARIO_READ_STAGES_H_

#include "env/io/document/node.h"
#include "env/model/ruleset.h"

namespace ortona {

// Refuses a list whose stages cannot follow one another.
AttackStages ReadAttackStages(const Node& table);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_READ_STAGES_H_
