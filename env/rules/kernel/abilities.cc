#include "env/rules/kernel/abilities.h"

#include <algorithm>

#include "env/rules/kernel/footprints.h"
#include "env/rules/kernel/rulebook.h"

namespace ortona {
namespace {

// The `strength` of a task that spends a use. It tells it from the same choice put by a rule.
constexpr uint8_t kSpendsAUse = 1;

Circumstances ConditionOf(const Piece& piece) {
  using enum Circumstance;
  return When(piece.now.pins > 0, kPinned) | When(piece.now.immobilised, kImmobilised) |
         When(piece.now.order == Order::kDown, kDown) |
         When(piece.now.order == Order::kAmbush, kInAmbush) | When(piece.strength() == 1, kAlone);
}

Circumstances ConditionOf(const View& view, const Piece& piece) {
  using enum Circumstance;
  return ConditionOf(piece) | When(view.IsOnTable(piece.id) && view.IsInside(piece), kInBuilding) |
         When(view.AwaitsOrder(piece.id), kAwaitingOrder);
}

bool HasFirer(Trigger trigger) {
  return trigger == Trigger::kTargeted || trigger == Trigger::kCharged;
}

bool NamesFirer(TaskKind choice) { return RowOf(choice).operands == Operands::kUnitAndFirer; }

}  // namespace

Bonus TestBonus(const Piece& piece, Trigger test, bool in_building) {
  if (piece.unit.effects.empty()) return {};
  return BonusFor(piece.unit.effects, test,
                  ConditionOf(piece) | When(in_building, Circumstance::kInBuilding));
}

int AuraBonus(const View& view, const Piece& piece, Trigger roll) {
  if (piece.unit.IsVehicle() || !view.IsOnTable(piece.id)) return 0;
  int best = 0;
  int worst = 0;
  for (const int id : Members(view.game().with_auras() & view.state().on_table)) {
    const Unit& bearer = view.piece(id).unit;
    for (const Aura& aura : SideOf(id) == piece.side() ? bearer.auras : bearer.auras_on_enemies) {
      if (aura.roll != roll ||
          (id != piece.id && !IsInRangeOf(view, view.piece(id), piece, aura.range)))
        continue;
      best = std::max(best, aura.modifier);
      worst = std::min(worst, aura.modifier);
    }
  }
  return best + worst;
}

bool IsForbidden(const View& view, const Piece& piece, Order order) {
  if (!Has(view.game().with(Trigger::kOrder), piece.id)) return false;
  const Circumstances now = ConditionOf(view, piece);
  return std::ranges::any_of(piece.unit.effects, [&](const Effect& effect) {
    return effect.AppliesTo(Trigger::kOrder, now) && Has(effect.forbidden, Index(order));
  });
}

const Effect* FindPerkNow(const Piece& piece, Perk perk) {
  const Circumstances now = ConditionOf(piece);
  for (const Effect& effect : piece.unit.effects) {
    if (effect.AppliesTo(Trigger::kPerk, now) && effect.perk == perk) return &effect;
  }
  return nullptr;
}

UnitSet WithPerkNear(const View& view, const Piece& piece, Perk perk, UnitSet among) {
  UnitSet near = 0;
  if (!view.IsOnTable(piece.id)) return near;
  for (const int id : Members(view.game().with(perk) & view.state().on_table & among)) {
    const Effect* effect = FindPerk(view.piece(id), perk);
    if (effect != nullptr && IsInRangeOf(view, view.piece(id), piece, effect->distance))
      Insert(near, id);
  }
  return near;
}

bool CanBeOffered(TaskKind choice, Trigger trigger) {
  // An order cannot begin in the middle of another, or of a shot.
  if (RowOf(choice).takes_orders) return trigger == Trigger::kActed || trigger == Trigger::kTurnEnd;
  return RowOf(choice).can_be_offered && (HasFirer(trigger) || !NamesFirer(choice));
}

bool IsOffered(const Game& game, TaskKind choice) {
  for (const int id : Members(game.units())) {
    for (const Effect& effect : game.unit(id).effects) {
      if (effect.OffersChoice() && effect.choice == choice) return true;
    }
  }
  return false;
}

void OfferChoices(Referee& referee, Trigger trigger, int unit, int firer, ArmSet arms) {
  if (!Has(referee.game().with(trigger), unit) || !referee.IsOnTable(unit)) return;
  const State& state = referee.state();
  // A unit does not break off its own move or activation.
  if (HasFirer(trigger) && (state.actor == unit || state.move.unit == unit)) return;
  const Piece piece = referee.piece(unit);
  const Circumstances now = ConditionOf(referee, piece);
  for (const Effect& effect : piece.unit.effects) {
    const bool is_limited = effect.uses > 0;
    if (!effect.AppliesTo(trigger, now) || (is_limited && state.uses[unit] >= effect.uses))
      continue;
    const bool names_firer = NamesFirer(effect.choice);
    referee.Push({.kind = effect.choice,
                  .side = static_cast<uint8_t>(piece.side()),
                  .unit = piece.id,
                  .target = names_firer ? static_cast<UnitId>(firer) : kNoUnit,
                  .arms = names_firer ? arms : ArmSet{0},
                  .amount = static_cast<uint8_t>(effect.amount),
                  .strength = is_limited ? kSpendsAUse : uint8_t{0}});
  }
}

void CountUse(Referee& referee, const Task& task, Action answer) {
  if (referee.game().with_uses() == 0 || task.strength != kSpendsAUse || task.unit == kNoUnit ||
      answer == Say(Word::kNo))
    return;
  for (const Effect& effect : referee.piece(task.unit).unit.effects) {
    if (effect.uses > 0 && effect.choice == task.kind) ++referee.edit().uses[task.unit];
  }
}

}  // namespace ortona
