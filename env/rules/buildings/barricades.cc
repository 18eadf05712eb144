#include "env/rules/buildings/barricades.h"

#include <algorithm>

#include "env/rules/kernel/tempo.h"

namespace ortona {
namespace {

void Clear(Referee& referee, int unit, int opening) {
  if (!referee.state().terrain.IsBarricaded(opening)) return;
  referee.edit().terrain.Unbarricade(referee.game().map(), opening);
  referee.Report(EventKind::kBarricadeLost, unit, kNoUnit, opening);
}

bool CanBlock(const View& view, int opening) {
  const TerrainChanges& terrain = view.state().terrain;
  return terrain.IsOpen(view.game().map(), opening) && !terrain.IsBarricaded(opening);
}

bool HasFurniture(const View& view, SpotId spot) {
  return view.board().IsRoom(spot) &&
         view.state().terrain.FurnitureLeft(view.game().map(), view.board().spot(spot).room) > 0;
}

}  // namespace

std::optional<int> RoomToBarricadeFrom(const View& view, const Piece& piece, int opening) {
  if (!CanBlock(view, opening)) return std::nullopt;
  const Opening& way = view.board().opening(opening);
  for (const Group& group : view.GroupsOf(piece)) {
    const int room = view.board().spot(group.spot).room;
    if (HasFurniture(view, group.spot) && (room == way.room || room == way.beyond)) return room;
  }
  return std::nullopt;
}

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

void ListBarricades(const View& view, const Task& task, ActionList& options) {
  if (!view.IsOnTable(task.unit)) return;
  options.push_back(Say(Word::kNo));
  for (const Group& group : view.GroupsOf(view.piece(task.unit))) {
    if (!HasFurniture(view, group.spot)) continue;
    for (const int opening : view.board().RoomAt(group.spot).openings) {
      if (CanBlock(view, opening)) options.push_back(OpeningAction(view.board(), opening));
    }
  }
  std::ranges::sort(options);
  options.resize(options.size() - static_cast<int>(std::ranges::unique(options).size()));
}

void Barricade(Referee& referee, const Task& task, Action opening) {
  if (IsWord(opening)) return;
  const int index = ToOpening(referee.board(), opening);
  const std::optional<int> room = RoomToBarricadeFrom(referee, referee.piece(task.unit), index);
  referee.edit().terrain.Barricade(referee.game().map(), index, room.value_or(0));
  referee.Report(EventKind::kBarricade, task.unit, kNoUnit, index);
  CountActions(referee, task.unit, 1);
  referee.Push(task);
}

}  // namespace ortona
