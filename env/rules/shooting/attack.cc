#include "env/rules/shooting/attack.h"

#include <algorithm>

#include "env/rules/buildings/buildings.h"
#include "env/rules/kernel/actions.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/morale/casualties.h"
#include "env/rules/morale/morale.h"
#include "env/rules/shooting/armour.h"
#include "env/rules/shooting/back_blast.h"
#include "env/rules/shooting/blast.h"
#include "env/rules/shooting/engagement.h"
#include "env/rules/shooting/shooting.h"
#include "env/rules/shooting/volleys.h"

namespace ortona {
namespace {

bool ShotHits(Referee& referee, int firer, Chance hit) {
  const auto roll = [&] {
    const int first = referee.Die(Purpose::kHit, firer);
    return hit.needed > 6 ? first == 6 && referee.Die(Purpose::kHit, firer) == 6
                          : hit.IsMetBy(first);
  };
  return roll() || (hit.reroll && roll());
}

// The greatest of the pins that the salvos which hit would give.
DiceSum PinsEarned(const Attack& attack, const Hits& hits) {
  DiceSum pins;
  for (int i = 0; i < attack.size(); ++i) {
    if (hits[i] > 0 && attack[i].pins.TwiceMean() > pins.TwiceMean()) pins = attack[i].pins;
  }
  return pins;
}

// A blast kills elsewhere only once nobody is left on `spot`.
Wounds RollDamage(Referee& referee, int firer, const Piece& target, SpotId spot,
                  const Attack& attack, const Hits& hits) {
  Wounds wounds;
  wounds.exposed = wounds.nearest = FiguresExposed(referee, target, spot, false);
  int shot_down = 0;
  for (int i = 0; i < attack.size(); ++i) {
    const Salvo& salvo = attack[i];
    if (!salvo.can_damage || salvo.stages.Find(StageShape::kFaces) != nullptr) continue;
    for (int hit = 0; hit < hits[i]; ++hit) {
      const HitResult result = RollStages(referee, firer, target.id, salvo.stages);
      if (result == HitResult::kStopped) continue;
      const bool is_picked = result == HitResult::kPicked;
      if (!salvo.IsBlast() && ++shot_down > Count(wounds.nearest) && !is_picked) continue;
      ++(is_picked ? wounds.picked : wounds.plain);
      if (salvo.IsBlast()) wounds.exposed = FiguresExposed(referee, target, spot, true);
    }
  }
  return wounds;
}

// As players are shown it: 0 if there is no such roll.
int ScoreToDamage(const Salvo& salvo) {
  const HitStage* stage = salvo.stages.Find(StageShape::kPierce);
  if (stage == nullptr) stage = salvo.stages.Find(StageShape::kKeep);
  return salvo.can_damage && stage != nullptr ? std::max<int>(2, stage->needed) : 0;
}

// Indirect shells may burst on another storey, among other troops or none.
void BurstOverhead(Referee& referee, const Piece& firer, const Piece& target, SpotId aim,
                   const Firing& firing, const Engagement& engagement, const Hits& hits) {
  const std::optional<Burst> burst = RollBurst(referee, firer.id, aim, target.id);
  if (!burst) return;
  const Attack& attack = engagement.attack;
  if (burst->victim == kNoUnit) {
    for (int i = 0; i < attack.size(); ++i)
      Explode(referee, firer.id, burst->room, *attack[i].shell, hits[i], kNoUnit);
    return;
  }
  const Piece struck = referee.piece(burst->victim);
  Firing fired = firing;
  fired.arms = 0;
  for (const Salvo& salvo : attack) Insert(fired.arms, salvo.arm);
  Strike(referee, firer.id, struck, burst->room,
         PlanAttack(referee.rules(), firer, struck, engagement.situation, fired), hits);
}

}  // namespace

int RollToHit(Referee& referee, int firer, int target, const Salvo& salvo) {
  const std::optional<DiceSum>& flames = salvo.weapon->flame_hits;
  int hits = 0;
  for (int die = 0; die < salvo.dice; ++die) {
    hits += flames ? referee.Sum(Purpose::kFlameHits, firer, *flames)
                   : static_cast<int>(ShotHits(referee, firer, salvo.hit));
  }
  referee.Report([&] { return SalvoEvent(referee.game(), firer, target, salvo, hits); });
  for (const OnShot& hook : Rule::book().on_shot) hook.run(referee, firer, target, hits > 0);
  return hits;
}

Event SalvoEvent(const Game& game, int firer, int target, const Salvo& salvo, int hits) {
  const bool is_flame = salvo.weapon->flame_hits.has_value();
  const bool is_other_weapon = salvo.weapon != &game.unit(firer).arms[salvo.arm].weapon &&
                               salvo.weapon->name != game.unit(firer).arms[salvo.arm].weapon.name;
  return {.kind = EventKind::kSalvo,
          .unit = static_cast<UnitId>(firer),
          .target = static_cast<UnitId>(target),
          .values = {salvo.arm + (is_other_weapon ? kMaxArmsPerUnit : 0), salvo.dice,
                     is_flame ? 0 : std::max(2, salvo.hit.needed), hits},
          .breakdown = is_flame ? ModifierBreakdown{} : salvo.breakdown,
          .to_damage = ScoreToDamage(salvo)};
}

void SpendAmmunition(Referee& referee, int firer, const Salvo& salvo) {
  if (salvo.weapon->one_shot) referee.edit(firer).spent |= salvo.shooters;
  if (salvo.weapon->runs_dry == 0) return;
  for (const int figure : Members(salvo.shooters)) {
    if (referee.Die(Purpose::kFuel, firer) > salvo.weapon->runs_dry) continue;
    Insert(referee.edit(firer).spent, figure);
    referee.Report(EventKind::kRunDry, firer, kNoUnit);
  }
}

FigureSet FiguresExposed(const View& view, const Piece& target, SpotId aim, bool is_blast) {
  const Board& board = view.board();
  return view.FiguresWhere(target, [&](SpotId spot) {
    return spot == aim || (is_blast && board.IsRoom(aim) && board.IsRoom(spot) &&
                           board.spot(spot).storey == board.spot(aim).storey);
  });
}

void Strike(Referee& referee, int firer, const Piece& target, SpotId spot, const Attack& attack,
            Hits hits, int least_pins) {
  const DiceSum pins = PinsEarned(attack, hits);
  bool scorched = false;
  for (int i = 0; i < attack.size(); ++i) {
    scorched = scorched || (hits[i] > 0 && attack[i].weapon->flame_hits);
    if (attack[i].shell == nullptr || target.unit.IsArmoured()) continue;
    hits[i] = Explode(referee, firer, spot, *attack[i].shell, hits[i], target.id);
    if (referee.board().IsRoom(spot) &&
        Has(referee.state().terrain.ruined, referee.board().spot(spot).building)) {
      // Some of them may have been on the doorstep.
      if (!referee.IsInPlay(target.id)) return;
      AddPins(referee, target.id, referee.rules().pins.per_attack);
      Routs(referee, target.id, firer);
      return;
    }
  }
  AddPins(referee, target.id, std::max(least_pins, referee.Sum(Purpose::kPins, firer, pins)));

  Wounds wounds;
  if (target.unit.IsArmoured()) {
    for (int i = 0; i < attack.size(); ++i) {
      for (int hit = 0; hit < hits[i] && referee.IsInPlay(target.id); ++hit) {
        HitArmour(referee, firer, target.id, attack[i]);
      }
    }
  } else {
    wounds = RollDamage(referee, firer, target, spot, attack, hits);
    RollVolley(referee, firer, target, spot, attack, hits, wounds);
  }
  referee.edit().shooting.scorched = scorched;
  if (referee.IsInPlay(target.id)) Inflict(referee, firer, target.id, wounds);
  if (scorched && referee.board().IsRoom(spot))
    RollToIgnite(referee, firer, referee.board().spot(spot).building);
}

static void ResolveAttack(Referee& referee, const Task& task) {
  const Piece firer = referee.piece(task.unit);
  const Piece target = referee.piece(task.target);
  const Shooting& shooting = referee.state().shooting;
  const SpotId aim = shooting.aimed_at != kNoSpot ? shooting.aimed_at : target.now.spot;
  const Firing firing{task.arms, (task.arms & shooting.indirect) != 0,
                      BusyElsewhere(referee, firer, task.arms)};
  if (!referee.IsOnTable(target.id)) return;
  const Engagement engagement = Engage(referee, firer, target, aim, firing);
  const auto& [attack, situation] = engagement;
  if (attack.empty()) return;
  referee.Report(EventKind::kAttack, firer.id, target.id, situation.range, situation.cover,
                 firing.indirect, aim);
  CountActions(referee, firer.id, 1);
  AwaitBackBlast(referee, firer, attack);

  Hits hits{};
  bool any_hit = false;
  for (int i = 0; i < attack.size(); ++i) {
    hits[i] = RollToHit(referee, firer.id, target.id, attack[i]);
    any_hit = any_hit || hits[i] > 0;
  }
  if (firing.indirect) RangeIn(referee, firer.id, target.id, any_hit);
  if (any_hit && firing.indirect && situation.target_inside) {
    BurstOverhead(referee, firer, target, aim, firing, engagement, hits);
  } else if (any_hit) {
    Strike(referee, firer.id, target, aim, attack, hits);
  }
  for (int i = 0; i < attack.size() && referee.IsInPlay(firer.id); ++i)
    SpendAmmunition(referee, firer.id, attack[i]);
}

const Rule kAttackRule(
    Procedure{
        .kind = TaskKind::kAttack, .operands = Operands::kUnitAndTarget, .run = ResolveAttack},
    EventType{.kind = EventKind::kAttack,
              .fields = {{{"range", FieldType::kLength},
                          NamedField<Cover>("cover"),
                          {"indirect", FieldType::kFlag},
                          {"spot", FieldType::kSpot}}}},
    EventType{.kind = EventKind::kSalvo,
              .fields = {{{"weapon", FieldType::kWeapon}, {"dice"}, {"needed"}, {"hits"}}}},
    EventType{.kind = EventKind::kRunDry, .sentence = "{unit} runs out of fuel."});

}  // namespace ortona
