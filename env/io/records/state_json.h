// A state as JSON, at any decision. Units and spots go by name, so it opens in
// any game with the same armies and map, whatever its rules.

#ifndef ORTONA_ENV_IO_RECORDS_STATE_JSON_H_
#define ORTONA_ENV_IO_RECORDS_STATE_JSON_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "env/model/game.h"
#include "env/model/state.h"

namespace ortona {

inline constexpr int kStateVersion = 2;

std::string StateToJson(const Game& game, const State& state);

// Refuses anything that `Step` could not safely go on from.
absl::StatusOr<State> StateFromJson(const Game& game, std::string_view json);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_RECORDS_STATE_JSON_H_
