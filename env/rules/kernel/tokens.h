// The tokens on the table.

#ifndef ORTONA_ENV_RULES_KERNEL_TOKENS_H_
#define ORTONA_ENV_RULES_KERNEL_TOKENS_H_

#include <optional>

#include "env/rules/kernel/referee.h"

namespace ortona {

inline bool HasSpareToken(const State& state) { return state.num_tokens < kMaxTokens; }

// Does nothing once the table has `kMaxTokens`.
void PlaceToken(Referee& referee, const Token& token);
void RemoveToken(State& state, int index);

// The place among the tokens of the first of `kind` that `unit` has placed, if there is one.
std::optional<int> FindToken(const State& state, TokenKind kind, int unit);

// Blast tokens lie on spots, by which actions name them.
inline bool IsBlastTokenOf(const Token& token, Side side) {
  return token.kind == TokenKind::kBlast && SideOf(token.unit) == side;
}
// The first of that side on `spot`, by preference one that has not been adjusted.
int BlastTokenAt(const View& view, Side side, SpotId spot);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_KERNEL_TOKENS_H_
