// An army list, with where and when its units arrive.

#ifndef ORTONA_ENV_IO_SCENARIO_READ_ARMY_H_
#define ORTONA_ENV_IO_SCENARIO_READ_ARMY_H_

#include <span>
#include <vector>

#include "env/board/board.h"
#include "env/io/document/mistakes.h"
#include "env/io/document/node.h"
#include "env/model/ruleset.h"
#include "env/model/unit.h"

namespace ortona {

// What the two armies of a scenario must share.
struct Muster {
  struct Place {
    SpotId spot;
    const Node* source;
  };

  std::vector<Place> places;  // Of the units that have one, in their order.
  int figures = 0;
};

// The army is whole only if no mistake was noted. Without a `board`, places go unchecked.
Army ReadArmy(const Node& node, Side side, const Node& rules_node, const Ruleset& rules,
              const Board* board, Muster& muster, Mistakes& mistakes);

// Reads catalogue units as if `army` had taken them. They may use what only `other` defines.
void CheckUnits(std::span<const Node> units, Node army, const Node& other, const Node& rules_node,
                const Ruleset& rules, Mistakes& mistakes);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_READ_ARMY_H_
