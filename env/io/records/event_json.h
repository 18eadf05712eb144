// An event with names in place of ids, so that it can be read without its game.

#ifndef ORTONA_ENV_IO_RECORDS_EVENT_JSON_H_
#define ORTONA_ENV_IO_RECORDS_EVENT_JSON_H_

#include "env/io/document/node.h"
#include "env/model/event.h"
#include "env/model/game.h"

namespace ortona {

// Such as {"event": "pins", "unit": "red:MMG team", "change": 1, "total": 2}.
Node EventNode(const Game& game, const Event& event);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_RECORDS_EVENT_JSON_H_
