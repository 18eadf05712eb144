#include "env/rules/kernel/tokens.h"

#include <algorithm>

#include "env/rules/kernel/rulebook.h"

namespace ortona {

void PlaceToken(Referee& referee, const Token& token) {
  State& state = referee.edit();
  if (!HasSpareToken(state)) return;
  state.tokens[state.num_tokens++] = token;
  referee.Report(EventKind::kToken, token.unit, token.target, token.at.x, token.at.y, token.kind);
}

void RemoveToken(State& state, int index) {
  std::shift_left(state.tokens.begin() + index, state.tokens.begin() + state.num_tokens, 1);
  state.tokens[--state.num_tokens] = {};
}

std::optional<int> FindToken(const State& state, TokenKind kind, int unit) {
  for (int index = 0; index < state.num_tokens; ++index) {
    if (state.tokens[index].kind == kind && state.tokens[index].unit == unit) return index;
  }
  return std::nullopt;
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

const Rule kTokensRule(EventType{
    .kind = EventKind::kToken,
    .fields = {
        {{"x", FieldType::kLength}, {"y", FieldType::kLength}, NamedField<TokenKind>("token")}}});

}  // namespace ortona
