// What the observers for artillery and for aircraft have in common (rules 6.4 and 6.10).

#ifndef ORTONA_ENV_RULES_ARTILLERY_OBSERVERS_H_
#define ORTONA_ENV_RULES_ARTILLERY_OBSERVERS_H_

#include <algorithm>

#include "env/rules/kernel/referee.h"
#include "env/rules/kernel/tokens.h"

namespace ortona {

inline bool MayCall(const View& view, const Piece& piece, Calling what) {
  return piece.unit.calls == what && !Has(view.state().called, piece.id) && !piece.HasAdvanced() &&
         HasSpareToken(view.state());
}

template <Calling kWhat>
bool AnyoneCalls(const Game& game) {
  for (const int id : Members(game.units())) {
    if (game.unit(id).calls == kWhat) return true;
  }
  return false;
}

// At the start of a turn: marks the tokens that pass `is_call` as due, and has `roll` run if any
// is.
template <typename Test>
void AwaitCalls(Referee& referee, TaskKind roll, Test is_call) {
  bool any = false;
  for (Token& token : std::span(referee.edit().tokens).first(referee.state().num_tokens)) {
    if (is_call(token)) any = token.is_marked = true;
  }
  if (any) referee.Push({.kind = roll});
}

// Unmarks the next of them and returns its place, with `task` pushed again for the rest.
template <typename Test>
std::optional<int> TakeDueCall(Referee& referee, const Task& task, Test is_call) {
  for (int index = 0; index < referee.state().num_tokens; ++index) {
    Token& token = referee.edit().tokens[index];
    if (!token.is_marked || !is_call(token)) continue;
    token.is_marked = false;
    referee.Push(task);
    return index;
  }
  return std::nullopt;
}

inline Timing TimingOf(int roll, int astray_up_to, int late_up_to) {
  if (roll <= astray_up_to) return Timing::kAstray;
  return roll <= late_up_to ? Timing::kLate : Timing::kOnTime;
}

// With `twice`, the better of two.
inline int RollBest(Referee& referee, Purpose purpose, int unit, DiceSum dice, bool twice) {
  const int first = referee.Sum(purpose, unit, dice);
  return twice ? std::max(first, referee.Sum(purpose, unit, dice)) : first;
}

// A choice about the shot or the call of `unit` that its opponent makes.
inline Task OpponentsChoice(TaskKind kind, int unit, int amount = 0) {
  return {.kind = kind,
          .side = static_cast<uint8_t>(Other(SideOf(unit))),
          .unit = static_cast<UnitId>(unit),
          .amount = static_cast<uint8_t>(amount)};
}

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ARTILLERY_OBSERVERS_H_
