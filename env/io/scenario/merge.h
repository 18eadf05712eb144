// Laying one document over another.

#ifndef ORTONA_ENV_IO_SCENARIO_MERGE_H_
#define ORTONA_ENV_IO_SCENARIO_MERGE_H_

#include <string_view>

#include "env/io/document/mistakes.h"
#include "env/io/document/node.h"

namespace ortona {

// A definition that sets this to true takes nothing from an earlier one of the same name.
inline constexpr std::string_view kReplace = "replace";

// Tables merge key by key, unless they say `kReplace`, and lists of `traits` and `unmodelled` add
// up. Anything else in `changes` replaces what `base` has.
void Merge(Node& base, Node changes);

// The definitions of one sort ("weapon", "trait" or "unit") that an army can
// use: the ruleset's, with the army's own laid over them.
Node Definitions(const Node& rules, const Node& army, std::string_view sort);

// `unit` laid over the unit of `catalogue` that its `from` names, if it has one.
Node FromCatalogue(const Node& catalogue, Node unit);

// Replaces each `from` in a scenario's armies by the catalogue unit that it
// names, then drops the catalogue of units. A unit with a mistake in its `from` is left null.
void InlineCatalogueUnits(Node& scenario, Mistakes& mistakes);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_MERGE_H_
