// From each released version of a stored state to the next.

#ifndef ORTONA_ENV_IO_RECORDS_STATE_MIGRATIONS_H_
#define ORTONA_ENV_IO_RECORDS_STATE_MIGRATIONS_H_

#include <array>
#include <functional>

#include "env/io/document/versions.h"
#include "env/io/records/state_json.h"

namespace ortona {

// `opens` says whether a document of the newest version is a sound state of `game`.
std::array<Migration, kStateVersion - 1> StateMigrations(const Game& game,
                                                         std::function<bool(const Node&)> opens);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_RECORDS_STATE_MIGRATIONS_H_
