// An army list, with where and when its units arrive.

#ifndef ORTONA_ENV_IO_READ_ARMY_H_
#define ORTONA_ENV_IO_READ_ARMY_H_

#include <vector>

#include "env/board/board.h"
#include "env/io/node.h"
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

Army ReadArmy(const Node& node, Side side, const Node& rules_node, const Ruleset& rules,
              const Board& board, Muster& muster);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_READ_ARMY_H_
