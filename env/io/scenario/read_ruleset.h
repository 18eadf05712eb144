// A ruleset's options and numbers. Its weapons and traits are read with each army.

#ifndef ORTONA_ENV_IO_SCENARIO_READ_RULESET_H_
#define ORTONA_ENV_IO_SCENARIO_READ_RULESET_H_

#include "env/io/document/node.h"
#include "env/model/ruleset.h"

namespace ortona {

Ruleset ReadRuleset(const Node& node);

// A row of the `[shell]` table, given itself or by its name.
Shell ReadShell(const Node& node);
Shell FindShell(const Node& shells, const Node& name);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_READ_RULESET_H_
