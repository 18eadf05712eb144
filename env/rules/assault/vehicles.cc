#include "env/rules/assault/vehicles.h"

#include "env/model/setting.h"
#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/morale/casualties.h"
#include "env/rules/morale/morale.h"
#include "env/rules/movement/destinations.h"
#include "env/rules/movement/movement.h"
#include "env/rules/shooting/armour.h"

namespace ortona {
namespace {

const FlagSetting kRams("assault.rams", /*if_absent=*/false);
const FlagSetting kGunsAreCrushed("assault.guns_are_crushed", /*if_absent=*/false);

}  // namespace

bool TanksMayRam(const Ruleset& rules) { return kRams(rules); }

bool CanStepAside(const Ruleset& rules, const Piece& troops) {
  return troops.unit.can_move && (troops.unit.type != UnitType::kGun || !kGunsAreCrushed(rules));
}

void EndBeside(Referee& referee, const Piece& attacker, Point point) {
  const SpotId nearest = NearestInCharge(referee, attacker, point);
  if (nearest != attacker.now.spot)
    Shift(referee, attacker.id, Placement::Together(nearest), Manner::kClose);
}

void DamageInAssault(Referee& referee, const Piece& attacker, const Piece& vehicle, int hits) {
  const int armour = AssaultArmour(referee.rules(), vehicle.unit);
  const int roll = referee.Die(Purpose::kPenetration, attacker.id);
  const bool pierces = roll > 1 && roll + hits >= armour;
  referee.Report(EventKind::kPenetration, attacker.id, vehicle.id, roll + hits, armour, pierces);
  if (!pierces) return;
  if (!vehicle.IsEnclosed()) return Destroy(referee, vehicle.id, Fate::kKnockedOut, attacker.id);
  const int margin = attacker.unit.has_anti_tank_grenades ? roll + hits - armour : 0;
  RollOnDamageTable(referee, attacker.id, vehicle.id, PenetrationAt(referee.rules(), margin));
}

void Overrun(Referee& referee, const Piece& tank, const Piece& troops, FigureSet in_the_way,
             const Journey& charge) {
  const bool stands =
      HasPerk(troops, Perk::kStandsUpToTanks) || PassesMoraleTest(referee, troops.id);
  Shift(referee, tank.id, charge.placement, Manner::kClose);
  if (stands && CanStepAside(referee.rules(), troops))
    return MakeWay(referee, troops.id, in_the_way);
  if (in_the_way != troops.now.figures) return LoseFigures(referee, troops.id, in_the_way, tank.id);
  Destroy(referee, troops.id, stands ? Fate::kCrushed : Fate::kBroken, tank.id);
}

void Ram(Referee& referee, const Piece& tank, const Piece& vehicle) {
  EndBeside(referee, tank, referee.At(vehicle));
  if (!referee.IsInPlay(tank.id)) return;
  const int own = referee.Die(Purpose::kRam, tank.id) + AssaultArmour(referee.rules(), tank.unit);
  const int theirs =
      referee.Die(Purpose::kRam, vehicle.id) + AssaultArmour(referee.rules(), vehicle.unit);
  referee.Report(EventKind::kRam, tank.id, vehicle.id, own, theirs);
  if (own == theirs) return;
  const Piece& loser = own < theirs ? tank : vehicle;
  const int winner = own < theirs ? vehicle.id : tank.id;
  if (!loser.unit.IsArmoured()) return Destroy(referee, loser.id, Fate::kKnockedOut, winner);
  AddPins(referee, loser.id, referee.rules().pins.per_attack);
  RollOnDamageTable(referee, winner, loser.id,
                    PenetrationAt(referee.rules(), std::abs(own - theirs)));
  if (referee.IsInPlay(loser.id)) Routs(referee, loser.id, winner);
}

const Rule kRammingRule(EventType{.kind = EventKind::kRam,
                                  .fields = {{{"total"}, {"against"}}},
                                  .sentence = "It rams {target}: {total} against {against}."});

}  // namespace ortona
