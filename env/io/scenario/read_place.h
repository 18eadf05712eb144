// Places and names as people write them. All throw `InputError`.

#ifndef ORTONA_ENV_IO_SCENARIO_READ_PLACE_H_
#define ORTONA_ENV_IO_SCENARIO_READ_PLACE_H_

#include "env/io/document/fields.h"
#include "env/model/game.h"

namespace ortona {

// `at` is a room's name, or a point: in a building, the room of that `storey`
// (from 1), and elsewhere the nearest spot.
SpotId ReadPlace(Fields& fields, const Board& board);
// The same, but a point in a building that has fallen is a point among its ruins.
SpotId ReadPlace(Fields& fields, const Board& board, const TerrainChanges& terrain);

// The index of a name, in any letter case. A slip gets a suggestion.
int ReadName(const Node& name, const std::vector<std::string_view>& names, std::string_view what);
template <typename Named>
int ReadName(const Node& name, const std::vector<Named>& all, std::string_view what) {
  std::vector<std::string_view> names;
  names.reserve(all.size());
  for (const Named& one : all) names.emplace_back(one.name);
  return ReadName(name, names, what);
}

UnitId ReadUnitName(const Node& name, const Game& game);

// [x, y, width, depth], all of it on the table.
Box ReadRectOnTable(const Node& node, const Map& map);
// north, east, south or west.
Facing ReadSide(const Node& node);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_READ_PLACE_H_
