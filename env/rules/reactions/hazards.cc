#include "env/rules/reactions/hazards.h"

#include "env/model/setting.h"
#include "env/rules/kernel/abilities.h"

namespace ortona {
namespace {

const LengthSetting kEngineersReach("engineers.reach", {0, 12 * kInch}, /*if_absent=*/2 * kInch);

// The leg by which some figure comes to that step, from the last spot that it passed.
Segment LegInto(const Board& board, const Move& move, int step) {
  const Point end = board.At(move.route[step]);
  for (int before = step - 1; before >= 0; --before) {
    if ((move.passers[before] & move.passers[step]) == 0) continue;
    return {board.IsRoom(move.route[before]) ? end : board.At(move.route[before]), end};
  }
  return {end, end};
}

}  // namespace

std::optional<int> StepThatMeets(const View& view, const Move& move, int feature) {
  const Board& board = view.board();
  if (board.IsFeatureGone(feature, view.state().terrain)) return std::nullopt;
  for (int step = move.steps == 1 ? 0 : 1; step < move.steps; ++step) {
    if (!board.IsRoom(move.route[step]) &&
        Meets(board.map().features[feature], LegInto(board, move, step)))
      return step;
  }
  return std::nullopt;
}

bool IsStillAhead(const Task& move_task, const Move& move, int step) {
  if (step > 0) return step > move.step;
  return static_cast<Manner>(move_task.amount) == Manner::kEnter && move.asked == 0;
}

void OfferToClear(Referee& referee, int unit, Order order, Terrain hazard, TaskKind choice) {
  if (referee.board().HasTerrain(hazard) && order != Order::kRun &&
      HasPerk(referee.piece(unit), Perk::kEngineers))
    referee.Push(choice, unit);
}

std::optional<int> HazardInReach(const View& view, const Piece& piece, Terrain hazard) {
  if (!view.IsOnTable(piece.id) || view.IsInside(piece) || piece.now.order == Order::kDown)
    return std::nullopt;
  const Map& map = view.game().map();
  const Length reach = kEngineersReach(view.rules());
  constexpr int kRings = 8;
  for (int ring = 0; ring <= kRings; ++ring) {
    for (int index = 0; index < std::ssize(map.features); ++index) {
      if (map.features[index].terrain == hazard &&
          !view.board().IsFeatureGone(index, view.state().terrain) &&
          LiesWithin(map.features[index], view.At(piece), reach * ring / kRings))
        return index;
    }
  }
  return std::nullopt;
}

}  // namespace ortona
