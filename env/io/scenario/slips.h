// Finds mistakes in definitions that a scenario does not use.
//
// A change to a weapon, trait or unit is written as a definition is. If its name is mistyped, it
// defines something new that nothing uses, and the game would be played without the change.

#ifndef ORTONA_ENV_IO_SCENARIO_SLIPS_H_
#define ORTONA_ENV_IO_SCENARIO_SLIPS_H_

#include <array>
#include <filesystem>
#include <string_view>
#include <vector>

#include "env/io/document/mistakes.h"
#include "env/io/document/node.h"

namespace ortona {

// Whether `name` is `meant` with one letter added, dropped or changed, or with two swapped.
bool IsOneEditFrom(std::string_view name, std::string_view meant);

// Reports and removes each unused definition whose name is a slip for another's. `scenario` is
// expanded, and still has its catalogue of units. Files under `shipped` are not checked.
void RemoveSlips(Node& scenario, const std::filesystem::path& shipped, Mistakes& mistakes);

// For each side, the catalogue units that the user has defined or changed and that nothing is made
// from, each laid over its `from`.
using UnusedUnits = std::array<std::vector<Node>, 2>;
UnusedUnits FindUnusedUnits(const Node& scenario, const std::filesystem::path& shipped,
                            Mistakes& mistakes);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_SLIPS_H_
