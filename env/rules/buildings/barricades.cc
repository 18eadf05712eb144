#include "env/rules/buildings/barricades.h"

#include <algorithm>

#include "env/rules/kernel/actions.h"
#include "env/rules/kernel/rulebook.h"

namespace ortona {
namespace {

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

static void ListBarricades(const View& view, const Task& task, ActionList& options) {
  if (!view.IsOnTable(task.unit) || view.piece(task.unit).now.Is(Status::kOrderPlaced)) return;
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

const Rule kBarricadesRule(Choice{.kind = TaskKind::kBarricade,
                                  .takes = {.openings = true},
                                  .list = ListBarricades,
                                  .apply = Barricade,
                                  .question = "{unit} may barricade an opening.",
                                  .labels = {{{Word::kNo, "Done"}}},
                                  .refusal = "It takes an opening that is not yet blocked, in a "
                                             "room of this unit that has furniture left.",
                                  .safe_answer = Word::kNo,
                                  .standing = {"Barricade", std::nullopt, Word::kNo}},
                           EventType{.kind = EventKind::kBarricade,
                                     .fields = {{{"opening", FieldType::kOpening}}},
                                     .sentence = "{unit} barricades {opening}."});

}  // namespace ortona
