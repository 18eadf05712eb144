// The key `statuses` of a unit, in a position or a stored state.

#ifndef ORTONA_ENV_IO_SCENARIO_STATUSES_H_
#define ORTONA_ENV_IO_SCENARIO_STATUSES_H_

#include "env/io/document/fields.h"
#include "env/model/game.h"

namespace ortona {

StatusSet ReadStatuses(Fields& unit, const Game& game);
Node StatusesNode(StatusSet statuses);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_STATUSES_H_
