// The shelling of the enemy's lines before the first turn (rule 12.8).

#include <algorithm>

#include "env/rules/kernel/rulebook.h"
#include "env/rules/missions/hidden.h"
#include "env/rules/morale/casualties.h"
#include "env/rules/morale/morale.h"
#include "env/rules/shooting/armour.h"

namespace ortona {
namespace {

constexpr Bounds kPreparationScores{1, 7};
const NumberSetting kPreparationComes("bombardment.comes", kPreparationScores, /*if_absent=*/2);
const NumberSetting kPreparationOnePin("bombardment.one_pin", kPreparationScores, /*if_absent=*/2);
const NumberSetting kPreparationTwoPins("bombardment.two_pins", kPreparationScores,
                                        /*if_absent=*/4);
const NumberSetting kPreparationHit("bombardment.hit", kPreparationScores, /*if_absent=*/6);
const NumberSetting kPreparationPen("bombardment.pen", {0, 12}, /*if_absent=*/3);

void CallForBombardments(Referee& referee) {
  if (referee.state().turn != 1) return;
  for (const Side side : {0, 1}) {
    if (!referee.game().mission().set_up[side].bombards) continue;
    const bool comes =
        referee.Die(Purpose::kBombardment, kNoUnit) >= kPreparationComes(referee.rules());
    referee.Report(EventKind::kBombardment, kNoUnit, kNoUnit, side, comes);
    if (comes) referee.Push({.kind = TaskKind::kBombardment, .side = static_cast<uint8_t>(side)});
  }
}

void HitFromAbove(Referee& referee, const Piece& piece) {
  const Ruleset& rules = referee.rules();
  const Unit& unit = piece.unit;
  const Circumstances now = When(true, Circumstance::kFromAbove);
  const int pen =
      kPreparationPen(rules) + BonusFor(unit.effects, Trigger::kDamageTaken, now).modifier;
  Reveal(referee, piece.id);
  if (unit.IsArmoured()) {
    const int score = pen + rules.armour.aspect[Aspect::kTop];
    const int roll = referee.Die(Purpose::kPenetration, piece.id);
    if (!Chance{unit.armour - score, false}.IsMetBy(roll)) return;
    return RollOnDamageTable(referee, kNoUnit, piece.id,
                             PenetrationAt(rules, roll + score - unit.armour));
  }
  const int toughness =
      unit.IsVehicle() ? SoftDamage(rules, unit) : rules.damage.score[unit.quality];
  if (!Chance{toughness - pen, false}.IsMetBy(referee.Die(Purpose::kDamage, piece.id))) return;
  if (unit.IsVehicle()) return Destroy(referee, piece.id, Fate::kKnockedOut);
  LoseFigures(referee, piece.id, Fallen(piece.now.figures, 1), kNoUnit);
}

void BombardNext(Referee& referee, const Task& task) {
  const UnitSet left = referee.OnTable(Other(task.side)) & ~FirstN<UnitSet>(task.amount);
  if (left == 0) return;
  const int id = Lowest(left);
  referee.Push({.kind = task.kind, .side = task.side, .amount = static_cast<uint8_t>(id + 1)});
  const Ruleset& rules = referee.rules();
  int roll = referee.Die(Purpose::kBombardment, id);
  if ((referee.game().with(Perk::kHeavyBombardment) & AllOf(task.side)) != 0)
    roll = std::max(roll, referee.Die(Purpose::kBombardment, id));
  const int pins = static_cast<int>(roll >= kPreparationOnePin(rules)) +
                   static_cast<int>(roll >= kPreparationTwoPins(rules));
  const bool is_hit = roll >= kPreparationHit(rules);
  referee.Report(EventKind::kUnderBombardment, id, kNoUnit, roll, pins, is_hit);
  if (pins > 0) AddPins(referee, id, pins);
  if (!Routs(referee, id, kNoUnit) && is_hit) HitFromAbove(referee, referee.piece(id));
}

const Rule kPreparatoryBombardmentRule(
    OnTurnStart{CallForBombardments, /*rank=*/102},
    Procedure{.kind = TaskKind::kBombardment, .operands = Operands::kNone, .run = BombardNext},
    EventType{.kind = EventKind::kBombardment,
              .fields = {{{"side", FieldType::kSide}, {"comes", FieldType::kFlag}}}},
    EventType{.kind = EventKind::kUnderBombardment,
              .fields = {{{"rolled"}, {"pins"}, {"hit", FieldType::kFlag}}}});

}  // namespace

}  // namespace ortona
