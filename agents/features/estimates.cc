#include "agents/features/estimates.h"

#include <algorithm>

#include "env/analysis/odds.h"
#include "env/rules/assault/assault.h"
#include "env/rules/assault/vehicles.h"
#include "env/rules/morale/casualties.h"
#include "env/rules/morale/losses.h"
#include "env/rules/morale/morale.h"
#include "env/rules/shooting/armour.h"

namespace ortona {
namespace {

// Heavy losses break a unit before they kill it.
constexpr float kBreakage = 1.2F;
constexpr float kBreakageByTenths = 2.2F;
// Of the hits of a usual volley, the share that show different faces.
constexpr float kVolleyKills = 0.7F;
// The chance that an indirect shell bursts on the right storey.
constexpr float kBurstsThere = 0.4F;
// What a vehicle that is damaged but not knocked out has lost.
constexpr float kCrippled = 0.15F;

float Fraction(int chance) { return static_cast<float>(chance) / kCertain; }
float Mean(DiceSum sum) { return static_cast<float>(sum.TwiceMean()) / 2; }

float Power(float base, int exponent) {
  float result = 1;
  for (int i = 0; i < exponent; ++i) result *= base;
  return result;
}

float ShareKilled(const Ruleset& rules, const Piece& target, float kills) {
  const bool by_tenths = MoraleSystemOf(rules, target.unit) == MoraleSystem::kTenths;
  return Squash((by_tenths ? kBreakageByTenths : kBreakage) * kills /
                static_cast<float>(std::max(1, target.strength())));
}

float LossOnTable(const Ruleset& rules, const Unit& vehicle, Penetration penetration) {
  float loss = 0;
  for (int die = 1; die <= 6; ++die) {
    const VehicleDamage damage = DamageTable(rules, vehicle, penetration, die);
    loss += damage == VehicleDamage::kKnockedOut
                ? 1
                : kCrippled * static_cast<float>(Index(damage) + 1);
  }
  return 1 - Power(1 - loss / 6, penetration.rolls);
}

// The share of hits that get past a stage.
float SharePast(const HitStage& stage) {
  switch (stage.shape) {
    case StageShape::kKeep:
      return Fraction(ChanceOf(stage.chance()));
    case StageShape::kCancel:
      return 1 - Fraction(ChanceOf(stage.chance()));
    case StageShape::kFaces:
      return kVolleyKills;
    case StageShape::kPick:
    case StageShape::kPierce:
      break;
  }
  return 1;
}

// The share of `target` lost to one hit, or to all that a shell or jet makes.
float LossPerHit(const Ruleset& rules, const Piece& target, const Salvo& salvo) {
  if (!salvo.can_damage) return 0;
  float hits = salvo.weapon->flame_hits ? Mean(*salvo.weapon->flame_hits) : 1;
  if (salvo.has_circle) {
    hits =
        static_cast<float>(BlastHits(rules, target, Touched(*salvo.shell, 1, target.strength())));
  } else if (salvo.shell != nullptr && !target.unit.IsArmoured()) {
    hits = Mean(salvo.shell->hits) * static_cast<float>(BlastHits(rules, target, 100)) / 100;
  }
  float kills = hits;
  bool may_pick = false;
  bool always_picks = false;
  for (const HitStage& stage : salvo.stages) {
    if (stage.shape == StageShape::kPierce) {
      float loss = 0;
      for (int face = 2; face <= 6; ++face)
        loss += LossOnTable(rules, target.unit, PenetrationBy(rules, salvo, stage, face)) / 6;
      return std::min(1.0F, kills * loss);
    }
    kills *= SharePast(stage);
    may_pick = may_pick || stage.shape == StageShape::kPick || stage.shape == StageShape::kFaces;
    always_picks = always_picks || stage.AlwaysPicks();
  }
  if (target.unit.IsVehicle() || (always_picks && target.unit.is_team && !PicksOnlyLeaders(rules)))
    return std::min(1.0F, kills);
  // A sniper takes the best man, and any 6 may cost a team its weapon.
  const float loss = ShareKilled(rules, target, always_picks ? 2 * kills : kills) +
                     (may_pick && target.unit.is_team ? hits / 50 : 0);
  return std::min(1.0F, salvo.weapon->flame_hits ? 0.5F + loss / 2 : loss);
}

// What `loser` can expect to lose when it and `winner` ram.
float LossInRam(const Ruleset& rules, const Unit& winner, const Unit& loser) {
  float loss = 0;
  for (int luck = -5; luck <= 5; ++luck) {
    const int margin = AssaultArmour(rules, winner) - AssaultArmour(rules, loser) + luck;
    if (margin <= 0) continue;
    loss += static_cast<float>(6 - std::abs(luck)) / 36 *
            (loser.IsArmoured() ? LossOnTable(rules, loser, PenetrationAt(rules, margin)) : 1);
  }
  return loss;
}

float MeanKills(const Blows& blows) {
  const float plain = Fraction(ChanceOf(blows.kill));
  const float tough = Fraction(ChanceOf(blows.ToughKill())) * (blows.follows_up ? 1 + plain : 1);
  return static_cast<float>(blows.dice - blows.tough) * plain +
         static_cast<float>(blows.tough) * tough;
}

// Those who fight on are beaten only by killing nearly all of them, so strength counts, and not
// luck in one round. Returns the share that they lose, against an enemy who loses the same way.
float LossInFightToDeath(float men, float kills, float enemies, float enemy_kills) {
  const float ratio = enemy_kills * enemies / std::max(0.01F, kills * men);
  return ratio >= 1 ? 1 : 1 - std::sqrt(1 - ratio);
}

AssaultEstimate EstimateAssaultOnVehicle(const View& view, const Piece& attacker,
                                         const Piece& vehicle) {
  const Blows blows = PlanBlows(view, attacker, vehicle, true);
  const float hits = static_cast<float>(blows.dice) * Fraction(ChanceOf(blows.kill));
  const float pierces =
      std::clamp((7 + hits - static_cast<float>(AssaultArmour(view.rules(), vehicle.unit))) / 6,
                 0.0F, 5.0F / 6);
  if (!vehicle.IsEnclosed()) return {.defender_loss = pierces};
  const int margin = attacker.unit.has_anti_tank_grenades ? 1 : 0;
  return {.defender_loss = pierces * LossOnTable(view.rules(), vehicle.unit,
                                                 PenetrationAt(view.rules(), margin))};
}

}  // namespace

ExpectedDamage EstimateDamage(const Ruleset& rules, const Piece& firer, const Piece& target,
                              const Situation& situation, const Firing& firing) {
  float unharmed = 1;
  float all_miss = 1;
  float pins = 0;
  for (const Salvo& salvo : PlanAttack(rules, firer, target, situation, firing)) {
    float hit = Fraction(ChanceToHit(salvo));
    if (firing.indirect) hit = std::min(1.0F, hit + 0.07F);  // Each shot makes the next one better.
    if (firing.indirect && situation.target_inside) hit *= kBurstsThere;
    unharmed *= Power(1 - hit * LossPerHit(rules, target, salvo), salvo.dice);
    all_miss *= Power(1 - hit, salvo.dice);
    pins = std::max(pins, static_cast<float>(salvo.PinsExpected()) / 12);
  }
  return {.loss = 1 - unharmed, .pins = pins * (1 - all_miss)};
}

ExpectedDamage EstimateShellDamage(const Ruleset& rules, const Piece& target, const Salvo& salvo,
                                   bool from_above_roof) {
  const float hit = Fraction(ChanceToHit(salvo)) * (from_above_roof ? kBurstsThere : 1);
  const auto least = static_cast<float>(rules.tokens.least_pins);
  return {.loss = hit * LossPerHit(rules, target, salvo),
          .pins = least + hit * std::max(0.0F, Mean(salvo.pins) - least)};
}

AssaultEstimate EstimateAssault(const View& view, const Piece& attacker, const Piece& defender,
                                Initiative initiative) {
  if (attacker.unit.IsVehicle() && defender.unit.IsVehicle()) {
    return {.attacker_loss = LossInRam(view.rules(), defender.unit, attacker.unit),
            .defender_loss = LossInRam(view.rules(), attacker.unit, defender.unit)};
  }
  if (attacker.unit.IsVehicle()) {
    if (!CanStepAside(view.rules(), defender)) return {.defender_loss = 1};
    if (HasPerk(defender, Perk::kStandsUpToTanks)) return {};
    // It leaves out any second roll. To count it would change the games of `tactician:v1`.
    return {.defender_loss = static_cast<float>(
                1 - ChanceToPass(TestValue(view, defender, Trigger::kMoraleTest)))};
  }
  if (defender.unit.IsVehicle()) return EstimateAssaultOnVehicle(view, attacker, defender);

  const auto attackers = static_cast<float>(attacker.strength());
  const auto defenders = static_cast<float>(defender.strength());
  float given = MeanKills(PlanBlows(view, attacker, defender, true));
  float taken = MeanKills(PlanBlows(view, defender, attacker, false));
  if (initiative == Initiative::kAttackers) taken *= 1 - Squash(kBreakage * given / defenders);
  if (initiative == Initiative::kDefenders) given *= 1 - Squash(kBreakage * taken / attackers);
  // The lead in casualties is about normal, with half the variance of their sum.
  const float wins =
      0.5F + Squash(0.9F * (given - taken) / std::sqrt(0.5F * (given + taken) + 0.1F)) / 2;
  AssaultEstimate estimate{
      .attacker_loss = 1 - wins + wins * std::min(1.0F, 0.8F * taken / attackers),
      .defender_loss = wins + (1 - wins) * std::min(1.0F, 0.6F * given / defenders)};
  // The chance that a side loses a round, and carries on.
  const float goes_on = (FightsOn(attacker) ? 1 - wins : 0) + (FightsOn(defender) ? wins : 0);
  if (goes_on == 0) return estimate;
  estimate.attacker_loss = std::lerp(
      estimate.attacker_loss, LossInFightToDeath(attackers, given, defenders, taken), goes_on);
  estimate.defender_loss = std::lerp(
      estimate.defender_loss, LossInFightToDeath(defenders, taken, attackers, given), goes_on);
  return estimate;
}

}  // namespace ortona
