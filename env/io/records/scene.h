// A game and a state as plain data, from which a picture can be drawn without the rules.

#ifndef ORTONA_ENV_IO_RECORDS_SCENE_H_
#define ORTONA_ENV_IO_RECORDS_SCENE_H_

#include "env/io/document/node.h"
#include "env/rules/kernel/view.h"

namespace ortona {

// What never changes: names, the mission and the map.
Node FactsOf(const Game& game);

// The turn, bag, score, units, and what has been done to the table.
Node SceneOf(const View& view);
Node UnitNode(const View& view, int unit);

// The keys of `after` that differ from `before`, with only those of its units that do.
Node SceneChanges(const Node& before, const Node& after);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_RECORDS_SCENE_H_
