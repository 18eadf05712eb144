#include "env/rules/shooting/attack.h"

#include <algorithm>

#include "env/model/setting.h"
#include "env/rules/buildings/buildings.h"
#include "env/rules/kernel/actions.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/units.h"
#include "env/rules/morale/casualties.h"
#include "env/rules/morale/morale.h"
#include "env/rules/shooting/armour.h"
#include "env/rules/shooting/back_blast.h"
#include "env/rules/shooting/blast.h"
#include "env/rules/shooting/engagement.h"
#include "env/rules/shooting/ranging.h"
#include "env/rules/shooting/rounds.h"
#include "env/rules/shooting/shooting.h"
#include "env/rules/shooting/splash.h"
#include "env/rules/shooting/turrets.h"
#include "env/rules/shooting/volleys.h"

namespace ortona {
namespace {

const FlagSetting kDryTeamIsLost("flame.dry_team_is_lost", /*if_absent=*/false);

bool ShotHits(Referee& referee, int firer, Chance hit) {
  const auto roll = [&] {
    const int first = referee.Die(Purpose::kHit, firer);
    return hit.needed > 6 ? first == 6 && referee.Die(Purpose::kHit, firer) == 6
                          : hit.IsMetBy(first);
  };
  return roll() || (hit.reroll && roll());
}

// The greatest of the pins that the salvos which hit would give.
struct PinsEarned {
  PinsEarned(const Attack& attack, const Hits& hits) {
    int most = 0;
    for (int i = 0; i < attack.size(); ++i) {
      if (hits[i] == 0 || attack[i].PinsExpected() <= most) continue;
      most = attack[i].PinsExpected();
      pins = attack[i].pins;
      needed = attack[i].pins_on;
    }
  }

  int Roll(Referee& referee, int firer) const {
    return needed > 0 && referee.Die(Purpose::kPins, firer) < needed
               ? 0
               : referee.Sum(Purpose::kPins, firer, pins);
  }

  DiceSum pins;
  int needed = 0;
};

// A blast kills elsewhere only once nobody is left on `spot`.
Wounds RollDamage(Referee& referee, int firer, const Piece& target, SpotId spot,
                  const Attack& attack, const Hits& hits) {
  Wounds wounds;
  wounds.exposed = wounds.nearest = FiguresExposed(referee, target, spot, false);
  int shot_down = 0;
  CoverSaves saves(referee, firer, target.id);
  for (int i = 0; i < attack.size(); ++i) {
    const Salvo& salvo = attack[i];
    if (!salvo.can_damage || salvo.stages.Find(StageShape::kFaces) != nullptr) continue;
    for (int hit = 0; hit < hits[i]; ++hit) {
      const HitResult result = RollStages(referee, firer, target.id, salvo.stages, saves);
      if (result == HitResult::kStopped) continue;
      const bool is_picked = result == HitResult::kPicked;
      if (!salvo.IsBlast() && ++shot_down > Count(wounds.nearest) && !is_picked) continue;
      ++(is_picked ? wounds.picked : wounds.plain);
      if (salvo.IsBlast()) wounds.exposed = FiguresExposed(referee, target, spot, true);
    }
  }
  saves.Report();
  return wounds;
}

// As players are shown it: 0 if there is no such roll.
int ScoreToDamage(const Salvo& salvo) {
  const HitStage* stage = salvo.stages.Find(StageShape::kPierce);
  if (stage == nullptr) stage = salvo.stages.Find(StageShape::kKeep);
  return salvo.can_damage && stage != nullptr ? std::max<int>(2, stage->needed) : 0;
}

// What firing costs the firer.
void PayFor(Referee& referee, int firer, const Attack& attack) {
  for (const Salvo& salvo : attack) {
    if (referee.IsInPlay(firer)) SpendAmmunition(referee, firer, salvo);
  }
  const int pins = std::ranges::max(attack, {}, [](const Salvo& it) {
                     return it.weapon->pins_firer;
                   }).weapon->pins_firer;
  if (pins == 0 || !referee.IsInPlay(firer)) return;
  AddPins(referee, firer, pins);
  Routs(referee, firer, kNoUnit);
}

}  // namespace

void BurstOverhead(Referee& referee, const Piece& firer, const Piece& target, SpotId aim,
                   const Attack& attack, const Situation& situation, const Hits& hits) {
  const std::optional<Burst> burst = RollBurst(referee, firer.id, aim, target.id);
  if (!burst) return;
  if (burst->victim == kNoUnit) {
    for (int i = 0; i < attack.size(); ++i)
      Explode(referee, firer.id, burst->room, *attack[i].shell, hits[i], kNoUnit);
    return;
  }
  const Piece struck = referee.piece(burst->victim);
  Attack shells;
  for (const Salvo& salvo : attack)
    shells.push_back(PlanBlast(referee.rules(), firer, *salvo.weapon, struck, situation, true));
  Strike(referee, firer.id, struck, burst->room, shells, hits);
}

int RollToHit(Referee& referee, int firer, int target, const Salvo& salvo) {
  const std::optional<DiceSum>& flames = salvo.weapon->flame_hits;
  int hits = 0;
  for (int die = 0; die < salvo.dice; ++die) {
    if (salvo.always_hits || ShotHits(referee, firer, salvo.hit))
      hits += flames ? referee.Sum(Purpose::kFlameHits, firer, *flames) : 1;
  }
  referee.Report([&] { return SalvoEvent(referee.game(), firer, target, salvo, hits); });
  for (const OnShot& hook : Rule::book().on_shot) hook.run(referee, firer, target, hits > 0);
  return hits;
}

Event SalvoEvent(const Game& game, int firer, int target, const Salvo& salvo, int hits) {
  const bool is_other_weapon = salvo.weapon != &game.unit(firer).arms[salvo.arm].weapon &&
                               salvo.weapon->name != game.unit(firer).arms[salvo.arm].weapon.name;
  const auto save = std::ranges::find(salvo.stages, Purpose::kCoverSave, &HitStage::purpose);
  return {.kind = EventKind::kSalvo,
          .unit = static_cast<UnitId>(firer),
          .target = static_cast<UnitId>(target),
          .values = {salvo.arm + (is_other_weapon ? kMaxArmsPerUnit : 0), salvo.dice,
                     salvo.always_hits ? 0 : std::max(2, salvo.hit.needed), hits},
          .breakdown = salvo.always_hits ? ModifierBreakdown{} : salvo.breakdown,
          .to_damage = ScoreToDamage(salvo),
          .to_save = save == salvo.stages.end() ? 0 : save->needed};
}

void SpendAmmunition(Referee& referee, int firer, const Salvo& salvo) {
  if (salvo.weapon->one_shot) referee.edit(firer).spent |= salvo.shooters;
  const Piece piece = referee.piece(firer);
  if (piece.unit.IsVehicle() && salvo.arm >= 0)
    OpenHatchFor(referee, firer, piece.unit.arms[salvo.arm]);
  if (salvo.weapon->runs_dry == 0) return;
  for (const int figure : Members(salvo.shooters)) {
    if (referee.Die(Purpose::kFuel, firer) > salvo.weapon->runs_dry) continue;
    Insert(referee.edit(firer).spent, figure);
    referee.Report(EventKind::kRunDry, firer, kNoUnit);
    if (piece.unit.is_team && kDryTeamIsLost(referee.rules()))
      return Destroy(referee, firer, Fate::kWithdrawn);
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
  const PinsEarned pins(attack, hits);
  int touched = 0;
  bool scorched = false;
  for (int i = 0; i < attack.size(); ++i) {
    scorched = scorched || (hits[i] > 0 && attack[i].weapon->flame_hits);
    if (attack[i].shell == nullptr || target.unit.IsArmoured()) continue;
    if (attack[i].has_circle && hits[i] > 0) {
      const int before = touched;
      hits[i] = CircleHits(referee.rules(), target, *attack[i].shell, hits[i],
                           Count(FiguresExposed(referee, target, spot, true)), touched);
      referee.Report(EventKind::kBlast, firer, target.id, std::max(hits[i], touched - before),
                     hits[i]);
      continue;
    }
    const std::optional<int> made =
        Explode(referee, firer, spot, *attack[i].shell, hits[i], target.id);
    hits[i] = made.value_or(0);
    if (!made) {
      // Some of them may have been on the doorstep, or in another section.
      if (!referee.IsInPlay(target.id)) return;
      AddPins(referee, target.id, referee.rules().pins.per_attack);
      Routs(referee, target.id, firer);
      return;
    }
  }
  AddPins(referee, target.id, std::max(least_pins, pins.Roll(referee, firer)));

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
  UnloadGuns(referee.edit(firer.id));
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
  RangeIn(referee, firer.id, target.id, situation, firing, any_hit);
  AwaitSplash(referee, firer, target, aim, attack, hits);
  if (any_hit && firing.indirect && situation.target_inside) {
    BurstOverhead(referee, firer, target, aim, attack, situation, hits);
  } else if (any_hit) {
    Strike(referee, firer.id, target, aim, attack, hits);
  }
  PayFor(referee, firer.id, attack);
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
