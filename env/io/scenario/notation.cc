#include "env/io/scenario/notation.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace ortona {
namespace {

std::optional<Point> ParsePoint(std::string_view text) {
  const size_t comma = text.find(',');
  double x = 0;
  double y = 0;
  if (comma == std::string_view::npos ||
      !absl::SimpleAtod(std::string(text.substr(0, comma)), &x) ||
      !absl::SimpleAtod(std::string(text.substr(comma + 1)), &y) ||
      !(std::abs(x) + std::abs(y) < 1000)) {
    return std::nullopt;
  }
  return Point{static_cast<Length>(std::lround(x * kInch)),
               static_cast<Length>(std::lround(y * kInch))};
}

}  // namespace

std::string UnitName(const Game& game, int unit) {
  return std::string(kSideNames[SideOf(unit)]) + ":" + game.unit(unit).name;
}

std::optional<UnitId> FindUnit(const Game& game, std::string_view name) {
  for (const int id : Members(game.units())) {
    if (name.ends_with(game.unit(id).name) && UnitName(game, id) == name) return id;
  }
  return std::nullopt;
}

std::string SpotName(const Board& board, int spot) {
  const Spot& place = board.spot(spot);
  if (!board.IsRoom(spot)) return absl::StrCat(ToInches(place.at.x), ",", ToInches(place.at.y));
  return board.RoomAt(spot).name;
}

std::optional<SpotId> FindSpot(const Board& board, std::string_view name) {
  const std::optional<Point> point = ParsePoint(name);
  for (int spot = point ? 0 : board.first_room(); spot < board.num_spots(); ++spot) {
    if (board.IsRoom(spot) ? board.RoomAt(spot).name == name : board.At(spot) == point) return spot;
  }
  return std::nullopt;
}

std::optional<std::string> ActionName(const Game& game, Side chooser, int action) {
  if (action < 0 || action >= NumActions(game.board())) return std::nullopt;
  if (action < kCount<Word>) return std::string(kNames<Word>[action]);
  const auto id = static_cast<Action>(action);
  if (IsOpening(game.board(), id)) return game.board().opening(ToOpening(game.board(), id)).name;
  if (IsSpot(game.board(), id)) return SpotName(game.board(), ToSpot(id));
  if (IsUnit(id) && Has(game.units(), ToUnit(chooser, id)))
    return UnitName(game, ToUnit(chooser, id));
  return std::nullopt;
}

std::optional<Action> FindAction(const Game& game, Side chooser, std::string_view name) {
  const auto* const word = std::ranges::find(kNames<Word>, name);
  if (word != kNames<Word>.end()) return word - kNames<Word>.begin();
  if (const std::optional<UnitId> unit = FindUnit(game, name)) return UnitAction(chooser, *unit);
  if (const std::optional<SpotId> spot = FindSpot(game.board(), name)) return SpotAction(*spot);
  const std::vector<Opening>& openings = game.map().openings;
  const auto opening = std::ranges::find(openings, name, &Opening::name);
  if (opening != openings.end())
    return OpeningAction(game.board(), static_cast<int>(opening - openings.begin()));
  return std::nullopt;
}

}  // namespace ortona
