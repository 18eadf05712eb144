// The definitions that lie under every ruleset: configs/core_rules.toml, which is compiled in.

#ifndef ORTONA_ENV_IO_SCENARIO_CORE_RULES_H_
#define ORTONA_ENV_IO_SCENARIO_CORE_RULES_H_

#include "env/io/document/node.h"

namespace ortona {

// Gives `rules` whatever it lacks of them, key by key. Leaves anything but a table alone.
void FillInCoreRules(Node& rules);

// `value` itself, or if it is text such as "to_hit.sniper", the number at that key of `rules`.
const Node& NumberOrKey(const Node& value, const Node& rules);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_CORE_RULES_H_
