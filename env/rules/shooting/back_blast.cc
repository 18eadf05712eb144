#include "env/rules/shooting/back_blast.h"

#include <algorithm>

#include "env/rules/kernel/rulebook.h"
#include "env/rules/morale/casualties.h"

namespace ortona {
namespace {

const FlagSetting kVeteransVent("veterans_vent", /*if_absent=*/false);

bool IsVented(const View& view, SpotId room) {
  uint8_t walls = 0;
  for (const int index : view.board().RoomAt(room).openings) {
    const Opening& opening = view.board().opening(index);
    if (opening.IsOuter() && view.state().terrain.IsOpen(view.game().map(), index))
      Insert(walls, Index(opening.outward));
  }
  return Count(walls) >= 2;
}

void Scorch(Referee& referee, int firer, SpotId room) {
  const auto is_there = [&](SpotId spot) { return spot == room; };
  for (const int id : Members(referee.UnitsWhere(is_there))) {
    const Piece piece = referee.piece(id);
    const Chance kill{ScoreOfBackBlast(referee, piece.unit, room), false};
    if (kill.needed > 6 || !referee.IsInPlay(id)) continue;
    const FigureSet there = referee.FiguresWhere(piece, is_there);
    int dead = 0;
    for (int roll = 0; roll < Count(there); ++roll)
      dead += static_cast<int>(kill.IsMetBy(referee.Die(Purpose::kBackBlast, id)));
    referee.Report(EventKind::kBackBlast, id, firer, room, dead);
    LoseFigures(referee, id, Fallen(there, dead), firer);
  }
}

}  // namespace

int ScoreOfBackBlast(const View& view, const Unit& unit, SpotId room) {
  const bool is_spared =
      kVeteransVent(view.rules()) && unit.quality == Quality::kVeteran && IsVented(view, room);
  return is_spared ? 7 : view.rules().damage.score[unit.quality];
}

void AwaitBackBlast(Referee& referee, const Piece& firer, const Attack& attack) {
  FigureSet shooters = 0;
  for (const Salvo& salvo : attack) {
    if (HasBackBlast(referee, *salvo.weapon, referee.PlaceOf(firer, Lowest(salvo.shooters))))
      shooters |= salvo.shooters;
  }
  if (shooters == 0) return;
  referee.edit().shooting.back_blasts = shooters;
  referee.Push(TaskKind::kBackBlast, firer.id);
}

static void BackBlast(Referee& referee, const Task& task) {
  const Piece firer = referee.piece(task.unit);
  FixedList<SpotId, kMaxFiguresPerUnit> rooms;
  for (const int figure :
       Members(std::exchange(referee.edit().shooting.back_blasts, 0) & firer.now.figures))
    rooms.push_back(referee.PlaceOf(firer, figure));
  for (const SpotId room : rooms) {
    if (referee.board().IsRoom(room)) Scorch(referee, task.unit, room);
  }
}

const Rule kBackBlastRule(Procedure{.kind = TaskKind::kBackBlast, .run = BackBlast},
                          EventType{.kind = EventKind::kBackBlast,
                                    .fields = {{{"spot", FieldType::kSpot}, {"lost"}}}});

}  // namespace ortona
