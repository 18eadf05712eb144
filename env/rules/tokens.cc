#include "env/rules/tokens.h"

#include <algorithm>

namespace ortona {

void PlaceToken(Referee& referee, const Token& token) {
  State& state = referee.edit();
  if (!HasSpareToken(state)) return;
  state.tokens[state.num_tokens++] = token;
  referee.Report(EventKind::kToken, token.unit, kNoUnit, token.at.x, token.at.y, token.kind);
}

void RemoveToken(State& state, int index) {
  std::shift_left(state.tokens.begin() + index, state.tokens.begin() + state.num_tokens, 1);
  state.tokens[--state.num_tokens] = {};
}

int BlastTokenAt(const View& view, Side side, SpotId spot) {
  int found = 0;
  for (int index = 0; index < view.state().num_tokens; ++index) {
    const Token& token = view.state().tokens[index];
    if (!IsBlastTokenOf(token, side) || view.board().NearestLatticeSpot(token.at.point()) != spot)
      continue;
    if (!token.is_marked) return index;
    found = index;
  }
  return found;
}

bool HasTokenToAdjust(const View& view, Side side) {
  return std::ranges::any_of(view.state().placed_tokens(),
                             [&](const Token& token) { return IsBlastTokenOf(token, side); });
}

void ListTokensToAdjust(const View& view, const Task& task, ActionList& options) {
  SpotSet spots(view.board());
  for (const Token& token : view.state().placed_tokens()) {
    if (IsBlastTokenOf(token, task.side) && !token.is_marked)
      spots.Insert(view.board().NearestLatticeSpot(token.at.point()));
  }
  // A radio that was used for it has already said yes.
  if (task.arms != 0) options.push_back(Say(Word::kNo));
  ListSpots(spots, options);
}

void ChooseTokenToAdjust(Referee& referee, const Task& task, Action spot) {
  if (IsWord(spot)) return;
  if (task.amount > 1)
    referee.Push(TaskKind::kAdjust, task.unit, kNoUnit, task.amount - 1, task.arms);
  referee.Push({.kind = TaskKind::kAdjustTo,
                .side = task.side,
                .unit = task.unit,
                .arms = task.arms,
                .spot = ToSpot(spot)});
}

void ListAdjustments(const View& view, const Task& task, ActionList& options) {
  const Board& board = view.board();
  const Point from = board.At(task.spot);
  const Length reach = view.rules().tokens.adjust;
  const Box around = Box{from, from}.Grown(reach);
  for (int spot = board.NearestLatticeSpot(around.low);
       spot <= board.NearestLatticeSpot(around.high); ++spot) {
    if (spot != task.spot && Within(from, board.At(spot), reach))
      options.push_back(SpotAction(spot));
  }
}

void Adjust(Referee& referee, const Task& task, Action spot) {
  Token& token = referee.edit().tokens[BlastTokenAt(referee, task.side, task.spot)];
  if (token.kind != TokenKind::kBlast) return;
  token.at = Mark::At(referee.board().At(ToSpot(spot)));
  token.is_marked = true;
  referee.Report(EventKind::kAdjust, task.unit, kNoUnit, task.spot, ToSpot(spot));
}

}  // namespace ortona
