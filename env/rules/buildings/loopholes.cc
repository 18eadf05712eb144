#include "env/rules/buildings/loopholes.h"

#include <algorithm>

#include "env/rules/buildings/buildings.h"
#include "env/rules/kernel/rulebook.h"

namespace ortona {
namespace {

const FlagSetting kLoopholes("building.loopholes", /*if_absent=*/false);

// Asks the first unit in a building from number `first` on.
void AskAboutLoopholes(Referee& referee, int first) {
  const UnitSet left = first < kMaxUnits ? referee.Indoors() & ~FirstN<UnitSet>(first) : 0;
  if (left != 0) referee.Push(TaskKind::kLoopholes, Lowest(left));
}

}  // namespace

bool CanCutLoopholes(const View& view, const Piece& piece, int wall) {
  const Board& board = view.board();
  const Opening& point = board.opening(wall);
  const SpotId room = board.RoomSpot(point.room);
  if (!view.IsOnTable(piece.id) || view.state().terrain.works[wall] != 0 || IsBunker(view, room) ||
      view.FiguresWhere(piece, [&](SpotId spot) { return spot == room; }) == 0)
    return false;
  return std::ranges::none_of(board.RoomAt(room).openings, [&](int index) {
    const Opening& other = board.opening(index);
    return other.IsOuter() && other.outward == point.outward && other.kind != OpeningKind::kWall;
  });
}

static void OfferLoopholes(Referee& referee) {
  if (referee.state().turn == 1 && kLoopholes(referee.rules())) AskAboutLoopholes(referee, 0);
}

static void ListBlankWalls(const View& view, const Task& task, ActionList& options) {
  options.push_back(Say(Word::kNo));
  for (const int wall : view.board().outer_walls()) {
    if (CanCutLoopholes(view, view.piece(task.unit), wall))
      options.push_back(OpeningAction(view.board(), wall));
  }
}

static void CutLoopholes(Referee& referee, const Task& task, Action answer) {
  AskAboutLoopholes(referee, task.unit + 1);
  if (IsWord(answer)) return;
  const int wall = ToOpening(referee.board(), answer);
  referee.edit().terrain.CutLoopholes(referee.game().map(), wall);
  referee.Report(EventKind::kLoopholes, task.unit, kNoUnit, wall);
}

static bool HasLoopholes(const Game& game) {
  return kLoopholes(game.rules()) && !game.board().outer_walls().empty();
}

const Rule kLoopholesRule(
    OnTurnStart{OfferLoopholes, /*rank=*/105},
    Choice{.kind = TaskKind::kLoopholes,
           .takes = {.openings = true},
           .list = ListBlankWalls,
           .apply = CutLoopholes,
           .question = "In which wall does {unit} cut loopholes?",
           .labels = {{{Word::kNo, "None"}}},
           .refusal = "It takes an outer wall of one of the unit's rooms, with no door or window.",
           .safe_answer = Word::kNo,
           .can_arise = HasLoopholes,
           .outlives_unit = true},
    EventType{.kind = EventKind::kLoopholes,
              .fields = {{{"opening", FieldType::kOpening}}},
              .sentence = "{unit} cuts loopholes in {opening}."});

}  // namespace ortona
