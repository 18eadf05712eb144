// What the abilities of units do at each trigger. A unit that has none costs one test.
//
// Effects on the rolls of a shot are read where it is planned, in shooting/shot.cc.

#ifndef ORTONA_ENV_RULES_KERNEL_ABILITIES_H_
#define ORTONA_ENV_RULES_KERNEL_ABILITIES_H_

#include "env/model/action.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

// What abilities add to a test. `test` is kOrderTest or kMoraleTest.
Bonus TestBonus(const Piece& piece, Trigger test, bool in_building);

// For a roll of troops: the best aura of a friend nearby, plus the worst of an enemy.
int AuraBonus(const View& view, const Piece& piece, Trigger roll);

// Whether an ability keeps `piece` from being given `order`.
bool IsForbidden(const View& view, const Piece& piece, Order order);

// The effect that gives `piece` that perk as things stand, or null.
const Effect* FindPerkNow(const Piece& piece, Perk perk);
inline const Effect* FindPerk(const Piece& piece, Perk perk) {
  return Has(piece.unit.perks, Index(perk)) ? FindPerkNow(piece, perk) : nullptr;
}
inline bool HasPerk(const Piece& piece, Perk perk) { return FindPerk(piece, perk) != nullptr; }

// Those of `among` on the table that have `perk`, and `piece` within its range.
UnitSet WithPerkNear(const View& view, const Piece& piece, Perk perk, UnitSet among);

// For a row of the rulebook.
template <Perk... kPerks>
bool AnyoneHas(const Game& game) {
  return (game.with(kPerks) | ...) != 0;
}

// Whether an ability may offer `choice` at `trigger`. Not all have a firer to name.
bool CanBeOffered(TaskKind choice, Trigger trigger);

// Whether an ability of some unit in `game` offers `choice`.
bool IsOffered(const Game& game, TaskKind choice);

// Pushes the choices that the abilities of `unit` give it at `trigger`, if it offers any. For
// kTargeted, `firer` is about to shoot at it with `arms`, and for kCharged to assault it.
void OfferChoices(Referee& referee, Trigger trigger, int unit, int firer = kNoUnit,
                  ArmSet arms = 0);

// Call with each answer. Any but "no" to a choice that has limited uses spends one.
void CountUse(Referee& referee, const Task& task, Action answer);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_KERNEL_ABILITIES_H_
