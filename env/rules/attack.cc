#include "env/rules/attack.h"

#include <algorithm>
#include <array>

#include "env/rules/armour.h"
#include "env/rules/blast.h"
#include "env/rules/buildings.h"
#include "env/rules/casualties.h"
#include "env/rules/morale.h"
#include "env/rules/shooting.h"
#include "env/rules/shot.h"

namespace ortona {
namespace {

// By salvo.
using Hits = std::array<int, kMaxArmsPerUnit>;

bool ShotHits(Referee& referee, int firer, Chance hit) {
  const auto roll = [&] {
    const int first = referee.Die(Purpose::kHit, firer);
    return hit.needed > 6 ? first == 6 && referee.Die(Purpose::kHit, firer) == 6
                          : hit.IsMetBy(first);
  };
  return roll() || (hit.reroll && roll());
}

int RollToHit(Referee& referee, int firer, int target, const Salvo& salvo) {
  const std::optional<DiceSum>& flames = salvo.weapon->flame_hits;
  int hits = 0;
  for (int die = 0; die < salvo.dice; ++die) {
    hits += flames ? referee.Sum(Purpose::kFlameHits, firer, *flames)
                   : static_cast<int>(ShotHits(referee, firer, salvo.hit));
  }
  const bool is_other_weapon = salvo.weapon != &referee.game().unit(firer).arms[salvo.arm].weapon;
  referee.Report(EventKind::kSalvo, firer, target,
                 salvo.arm + (is_other_weapon ? kMaxArmsPerUnit : 0), salvo.dice,
                 flames ? 0 : std::max(2, salvo.hit.needed), hits);
  return hits;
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

// The greatest of the pins that the salvos which hit would give.
DiceSum PinsEarned(const Attack& attack, const Hits& hits) {
  DiceSum pins;
  for (int i = 0; i < attack.size(); ++i) {
    if (hits[i] > 0 && attack[i].pins.TwiceMean() > pins.TwiceMean()) pins = attack[i].pins;
  }
  return pins;
}

Wounds RollDamage(Referee& referee, int firer, const Piece& target, const Attack& attack,
                  const Hits& hits) {
  Wounds wounds;
  const int exceptional = referee.rules().damage.exceptional;
  for (int i = 0; i < attack.size(); ++i) {
    const Salvo& salvo = attack[i];
    for (int hit = 0; hit < hits[i] && salvo.can_damage; ++hit) {
      const int roll = referee.Attempt(Purpose::kDamage, firer, salvo.damage);
      if (!salvo.damage.IsMetBy(roll)) continue;
      if (salvo.save.needed <= 6 &&
          salvo.save.IsMetBy(referee.Attempt(Purpose::kSave, target.id, salvo.save)))
        continue;
      const bool is_picked = target.unit.IsTroops() &&
                             (salvo.is_sniping || (roll == 6 && referee.Die(Purpose::kExceptional,
                                                                            firer) >= exceptional));
      ++(is_picked ? wounds.picked : wounds.plain);
    }
  }
  return wounds;
}

// Everything that follows the roll to hit.
void Strike(Referee& referee, int firer, const Piece& target, const Attack& attack, Hits hits) {
  const DiceSum pins = PinsEarned(attack, hits);
  bool scorched = false;
  for (int i = 0; i < attack.size(); ++i) {
    scorched = scorched || (hits[i] > 0 && attack[i].weapon->flame_hits);
    if (attack[i].shell == nullptr || target.unit.IsArmoured()) continue;
    hits[i] = Explode(referee, firer, target.now.spot, *attack[i].shell, hits[i], target.id);
    if (!referee.IsInPlay(target.id)) return;
  }
  AddPins(referee, target.id, referee.Sum(Purpose::kPins, firer, pins));

  Wounds wounds;
  if (target.unit.IsArmoured()) {
    for (int i = 0; i < attack.size(); ++i) {
      for (int hit = 0; hit < hits[i] && referee.IsInPlay(target.id); ++hit) {
        HitArmour(referee, firer, target.id, attack[i]);
      }
    }
  } else {
    wounds = RollDamage(referee, firer, target, attack, hits);
  }
  const bool may_ignite = scorched && referee.IsInside(target);
  const int building = referee.board().spot(target.now.spot).building;
  referee.edit().shooting.scorched = scorched ? 1 : 0;
  if (referee.IsInPlay(target.id)) Inflict(referee, firer, target.id, wounds);
  if (may_ignite) RollToIgnite(referee, firer, building);
}

}  // namespace

void ResolveAttack(Referee& referee, const Task& task) {
  const Piece firer = referee.piece(task.unit);
  const Piece target = referee.piece(task.target);
  const std::optional<Situation> surveyed = Survey(referee, firer, target);
  if (!surveyed) return;
  const Situation situation = Screened(referee, firer, target, *surveyed);
  const bool indirect = (task.arms & referee.state().shooting.indirect) != 0;
  const ArmsBearing bearing = Bearing(firer, target, situation);
  const Volley volley{
      .arms = static_cast<ArmSet>(task.arms & (indirect ? bearing.indirect : bearing.direct)),
      .indirect = indirect,
      .busy = BusyElsewhere(referee, firer, task.arms)};
  const Attack attack = PlanAttack(referee.rules(), firer, target, situation, volley);
  if (attack.empty()) return;
  referee.Report(EventKind::kAttack, firer.id, target.id, situation.range, situation.cover,
                 indirect);

  Hits hits{};
  bool any_hit = false;
  for (int i = 0; i < attack.size(); ++i) {
    hits[i] = RollToHit(referee, firer.id, target.id, attack[i]);
    any_hit = any_hit || hits[i] > 0;
  }
  if (indirect) RangeIn(referee, firer.id, target.id, any_hit);

  if (any_hit && indirect && situation.target_inside) {
    // The shells may burst on another storey, among other troops or none.
    const std::optional<SpotId> room = RollBurstStorey(referee, firer.id, target.now.spot);
    const UnitId victim = room ? referee.Occupant(*room) : kNoUnit;
    if (victim != kNoUnit) {
      const Piece struck = referee.piece(victim);
      Strike(referee, firer.id, struck,
             PlanAttack(referee.rules(), firer, struck, situation, volley), hits);
    } else if (room) {
      for (int i = 0; i < attack.size(); ++i)
        Explode(referee, firer.id, *room, *attack[i].shell, hits[i], kNoUnit);
    }
  } else if (any_hit) {
    Strike(referee, firer.id, target, attack, hits);
  }
  for (const Salvo& salvo : attack) SpendAmmunition(referee, firer.id, salvo);
}

}  // namespace ortona
