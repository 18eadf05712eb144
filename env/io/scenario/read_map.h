// A map file, checked and made into a board.

#ifndef ORTONA_ENV_IO_SCENARIO_READ_MAP_H_
#define ORTONA_ENV_IO_SCENARIO_READ_MAP_H_

#include <memory>

#include "env/board/board.h"
#include "env/io/document/node.h"
#include "env/model/ruleset.h"

namespace ortona {

std::shared_ptr<const Board> ReadBoard(const Node& node, const Ruleset& rules);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_READ_MAP_H_
