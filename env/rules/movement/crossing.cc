#include "env/rules/movement/crossing.h"

#include "env/rules/kernel/rulebook.h"

namespace ortona {
namespace {

void Clear(Referee& referee, int unit, int opening) {
  if (!referee.state().terrain.IsBarricaded(opening)) return;
  referee.edit().terrain.Unbarricade(referee.game().map(), opening);
  referee.Report(EventKind::kBarricadeLost, unit, kNoUnit, opening);
}

}  // namespace

void ClearBarricades(Referee& referee, int unit, const Journey& journey) {
  for (const int opening : journey.barricades) Clear(referee, unit, opening);
}

void ClearBarricadesBetween(Referee& referee, int unit, const Placement& before,
                            const Placement& after) {
  const Board& board = referee.board();
  const TerrainChanges& terrain = referee.state().terrain;
  const auto pass_into = [&](SpotId room) {
    int blocked = -1;
    for (const int opening : board.RoomAt(after.spot).openings) {
      if (board.Across(opening, after.spot) != room || !terrain.IsOpen(board.map(), opening))
        continue;
      if (!terrain.IsBarricaded(opening)) return;
      blocked = opening;
    }
    if (blocked >= 0) Clear(referee, unit, blocked);
  };
  for (const int figure : Members(referee.piece(unit).now.figures)) {
    if (before.places[figure] == after.places[figure]) continue;
    pass_into(before.places[figure]);
    pass_into(after.places[figure]);
  }
}

const Rule kCrossingRule(EventType{.kind = EventKind::kBarricadeLost,
                                   .fields = {{{"opening", FieldType::kOpening}}},
                                   .sentence = "The barricade at {opening} is torn down."});

}  // namespace ortona
