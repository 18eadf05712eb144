// The edition whose army lists a ruleset plays: its key `points.edition`.

#ifndef ORTONA_ENV_IO_SCENARIO_EDITION_H_
#define ORTONA_ENV_IO_SCENARIO_EDITION_H_

#include <optional>
#include <string_view>

#include "env/io/document/node.h"

namespace ortona {

// 1, 2 or 3, if `rules` itself says.
std::optional<int> EditionOf(const Node& rules);

// The army's `edition`, and the shipped ruleset of one.
int EditionOfArmy(const Node& army);
std::string_view RulesetOf(int edition);

// Refuses an army whose own `edition` is later than that.
void CheckEdition(const Node& army, const Node& rules);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_EDITION_H_
