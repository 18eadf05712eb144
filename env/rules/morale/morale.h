// Pins, and tests of morale and orders (rules 3.1 and 3.7).

#ifndef ORTONA_ENV_RULES_MORALE_MORALE_H_
#define ORTONA_ENV_RULES_MORALE_MORALE_H_

#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

inline constexpr int kDoubleOne = 2;
inline constexpr int kDoubleSix = 12;
inline constexpr int kMostPins = 99;

// All that abilities and the unit's strength add to a test.
Bonus BonusToTest(const Ruleset& rules, const Piece& piece, Trigger test, bool in_building);

// The value to roll or under on 2D6. `modifier` includes any officer.
int TestValue(const Ruleset& rules, const Piece& piece, const Bonus& bonus, int modifier);

// The same for a unit in a game, with the best officer in range.
int TestValue(const View& view, const Piece& piece, Trigger test, int modifier = 0);

// Whether `leader` has his officer or his vehicle, and troops like `piece` answer to him.
bool Leads(const Piece& leader, const Piece& piece);
int OfficerBonus(const View& view, const Piece& piece);

// The enemies in sight that it is afraid of.
UnitSet FearedBy(const View& view, const Piece& piece);

// The pins at which a unit is removed.
inline int PinsToRout(const Ruleset& rules, const Piece& piece) {
  const int morale = rules.tests.base[piece.unit.quality];
  if (piece.unit.perks == 0) return morale;
  if (HasPerk(piece, Perk::kNoRout)) return kMostPins + 1;
  return HasPerk(piece, Perk::kRoutsAtHalf) ? (morale + 1) / 2 : morale;
}

struct TestResult {
  int rolled;  // After any re-roll.
  bool passed;
};
TestResult RollTest(Referee& referee, int unit, Trigger test, int modifier);
bool PassesMoraleTest(Referee& referee, int unit);

// Passengers take the pins of their transport.
void AddPins(Referee& referee, int unit, int pins);
void ShedPins(Referee& referee, int unit, int pins);

// Removes the unit if it has too many pins, and returns whether it did.
bool Routs(Referee& referee, int unit, int by);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_MORALE_MORALE_H_
