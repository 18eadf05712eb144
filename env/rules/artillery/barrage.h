// An artillery observer's barrage (rules 6.4 and 6.9).

#ifndef ORTONA_ENV_RULES_ARTILLERY_BARRAGE_H_
#define ORTONA_ENV_RULES_ARTILLERY_BARRAGE_H_

#include "env/model/ruleset.h"
#include "env/model/state.h"

namespace ortona {

inline bool IsBarrage(const Token& token) {
  return token.kind == TokenKind::kBarrage || token.kind == TokenKind::kSmokeBarrage;
}

// The inches across that a barrage of that kind covers, on average. 0 if the rules have none.
int BarrageAcross(const Ruleset& rules, TokenKind kind);

// The `amount` of a task that moves a barrage, and the kind that it stands for.
inline int BarrageAmount(TokenKind kind) { return kind == TokenKind::kSmokeBarrage ? 1 : 0; }
inline TokenKind BarrageKind(const Task& task) {
  return task.kind == TaskKind::kSmokeBarrage || task.amount != 0 ? TokenKind::kSmokeBarrage
                                                                  : TokenKind::kBarrage;
}

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ARTILLERY_BARRAGE_H_
