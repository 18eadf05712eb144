#include "env/rules/artillery/barrage.h"

#include <algorithm>

#include "env/rules/artillery/aim_points.h"
#include "env/rules/artillery/shelling.h"
#include "env/rules/kernel/tempo.h"
#include "env/rules/kernel/tokens.h"

namespace ortona {
namespace {

constexpr FieldOfFire kInSight{.needs_sight = true};

void Fall(Referee& referee, int observer, Point at) {
  referee.edit().impact = {.radius = static_cast<uint8_t>(referee.Sum(
                               Purpose::kBarrage, observer, referee.rules().barrage.radius))};
  BeginShelling(referee, observer, 0, at);
}

}  // namespace

bool CanCallBarrage(const View& view, const Piece& piece) {
  return piece.unit.is_observer && !Has(view.state().called, piece.id) && !piece.HasAdvanced() &&
         HasSpareToken(view.state()) && HasAimPoint(view, piece, kInSight);
}

void ListBarragePoints(const View& view, const Task& task, ActionList& options) {
  ListAimPoints(view, view.piece(task.unit), kInSight, options);
}

void CallBarrage(Referee& referee, const Task& task, Action spot) {
  Insert(referee.edit().called, task.unit);
  PlaceToken(referee, {Mark::At(referee.board().At(ToSpot(spot))), TokenKind::kBarrage, task.unit,
                       static_cast<uint8_t>(referee.rules().barrage.radius.TwiceMean())});
  CountActions(referee, task.unit, 1);
}

void AwaitBarrages(Referee& referee) {
  bool any = false;
  for (Token& token : referee.edit().tokens) {
    token.is_marked = token.kind == TokenKind::kBarrage;
    any = any || token.is_marked;
  }
  if (any) referee.Push({.kind = TaskKind::kBarrages});
}

void RollForBarrage(Referee& referee, const Task& task) {
  State& state = referee.edit();
  Token* due = std::ranges::find_if(state.tokens, [](const Token& token) {
    return token.kind == TokenKind::kBarrage && token.is_marked;
  });
  if (due == state.tokens.end()) return;
  referee.Push(task);
  due->is_marked = false;
  const Token barrage = *due;
  const int roll = referee.Die(Purpose::kBarrage, barrage.unit);
  Timing timing = roll <= referee.rules().barrage.late_up_to ? Timing::kLate : Timing::kOnTime;
  if (roll <= referee.rules().barrage.astray_up_to) timing = Timing::kAstray;
  referee.Report(EventKind::kBarrage, barrage.unit, kNoUnit, barrage.at.x, barrage.at.y, timing);
  if (timing == Timing::kLate) return;
  RemoveToken(state, static_cast<int>(due - state.tokens.begin()));
  if (timing == Timing::kOnTime) return Fall(referee, barrage.unit, barrage.at.point());
  state.impact = {.at = barrage.at};
  referee.Push({.kind = TaskKind::kStrayBarrage,
                .side = static_cast<uint8_t>(Other(SideOf(barrage.unit))),
                .unit = barrage.unit});
}

void ListStrayPoints(const View& view, const Task&, ActionList& options) {
  const Board& board = view.board();
  const Point called = view.state().impact.at.point();
  for (int spot = 0; spot < board.first_doorstep(); ++spot) {
    if (Within(board.At(spot), called, view.rules().barrage.stray) ||
        spot == board.NearestLatticeSpot(called))
      options.push_back(SpotAction(spot));
  }
}

void SendAstray(Referee& referee, const Task& task, Action spot) {
  Fall(referee, task.unit, referee.board().At(ToSpot(spot)));
}

}  // namespace ortona
