// The symbolic forms that files store, which do not depend on ids.
//
//   A word:   advance, north_east, yes
//   A unit:   blue:1st Squad
//   A spot:   13,7 in inches; or a building, storey and room: Church/1, Inn/2b
//   An opening or wall point: Inn/2b north window

#ifndef ORTONA_ENV_IO_SCENARIO_NOTATION_H_
#define ORTONA_ENV_IO_SCENARIO_NOTATION_H_

#include <optional>
#include <string>
#include <string_view>

#include "env/model/action.h"
#include "env/model/game.h"

namespace ortona {

inline constexpr std::array<std::string_view, 2> kSideNames = {"blue", "red"};

std::string UnitName(const Game& game, int unit);
std::optional<UnitId> FindUnit(const Game& game, std::string_view name);

std::string SpotName(const Board& board, int spot);
std::optional<SpotId> FindSpot(const Board& board, std::string_view name);

// Nothing for an id that means nothing in this game.
std::optional<std::string> ActionName(const Game& game, Side chooser, int action);
std::optional<Action> FindAction(const Game& game, Side chooser, std::string_view name);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_NOTATION_H_
