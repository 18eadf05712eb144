#include "env/analysis/assault_odds.h"

#include <algorithm>
#include <map>
#include <utility>

#include "env/analysis/odds.h"
#include "env/rules/morale/casualties.h"
#include "env/rules/morale/morale.h"

namespace ortona {
namespace {

std::vector<double> Successes(const Blows& blows) {
  const double plain = AsChance(ChanceOf(blows.kill));
  const double tough = AsChance(ChanceOf(blows.ToughKill()));
  const double again = blows.follows_up ? plain : 0;
  return SumOf(SumOf(blows.dice - blows.tough, {1 - plain, plain}),
               SumOf(blows.tough, {1 - tough, tough * (1 - again), tough * again}));
}

UnitState CutTo(const Piece& fighters, int left) {
  UnitState now = fighters.now;
  now.figures = Survivors(now.figures, fighters.strength() - left);
  return now;
}

// The chance of each number that `striker` kills, when it has `left` figures and `target` has
// `most`.
std::vector<double> KillsBy(const View& view, const Piece& striker, int left, const Piece& target,
                            int most, bool is_charging) {
  const UnitState now = CutTo(striker, left);
  const std::vector<double> all = Successes(PlanBlows(view, striker.As(now), target, is_charging));
  std::vector<double> kills(most + 1);
  for (int count = 0; count < std::ssize(all); ++count) kills[std::min(count, most)] += all[count];
  return kills;
}

// Calls `visit(attackers lost, defenders lost, chance)` for one round.
template <typename Visit>
void ForEachRound(const View& view, const Piece& attacker, const Piece& defender,
                  std::pair<int, int> men, Initiative first, Visit visit) {
  const auto [attackers, defenders] = men;
  const auto by_attackers = [&](int lost) {
    return KillsBy(view, attacker, men.first - lost, defender, men.second, true);
  };
  const auto by_defenders = [&](int lost) {
    return KillsBy(view, defender, men.second - lost, attacker, men.first, false);
  };
  const bool is_reversed = first == Initiative::kDefenders;
  const std::vector<double> blows = is_reversed ? by_defenders(0) : by_attackers(0);
  for (int fallen = 0; fallen <= (is_reversed ? attackers : defenders); ++fallen) {
    const std::vector<double> replies =
        is_reversed ? by_attackers(fallen) : by_defenders(first == Initiative::kBoth ? 0 : fallen);
    for (int reply = 0; reply < std::ssize(replies); ++reply)
      visit(is_reversed ? fallen : reply, is_reversed ? reply : fallen,
            blows[fallen] * replies[reply]);
  }
}

AssaultOdds AgainstTroops(const View& view, const Piece& attacker, const Piece& defender,
                          Initiative first) {
  AssaultOdds odds;
  std::map<std::pair<int, int>, double> undecided = {
      {{attacker.strength(), defender.strength()}, 1}};
  for (int round = 0; round < view.rules().assault.rounds; ++round) {
    for (const auto& entry : std::exchange(undecided, {})) {
      const auto tally = [&](int attackers_lost, int defenders_lost, double chance) {
        chance *= entry.second;
        const std::pair left(entry.first.first - attackers_lost,
                             entry.first.second - defenders_lost);
        const bool both_stand = left.first > 0 && left.second > 0;
        const auto gives_way = [](const Piece& side, int men) {
          return !FightsOn(side.As(CutTo(side, men)));
        };
        const bool fails = both_stand
                               ? attackers_lost > defenders_lost && gives_way(attacker, left.first)
                               : left.first == 0;
        const bool wins = both_stand
                              ? attackers_lost < defenders_lost && gives_way(defender, left.second)
                              : left.second == 0;
        if (!fails && !wins) undecided[left] += chance;
        if (fails) odds.p_attackers_lost += chance;
        if (wins) odds.p_defenders_lost += chance;
        if (wins && !fails) odds.mean_cost += chance * (attacker.strength() - left.first);
      };
      ForEachRound(view, attacker, defender, entry.first, round == 0 ? first : Initiative::kBoth,
                   tally);
    }
  }
  for (const auto& [men, chance] : undecided)
    odds.mean_cost += chance * (attacker.strength() - men.first);
  if (odds.p_attackers_lost < 1) odds.mean_cost /= 1 - odds.p_attackers_lost;
  return odds;
}

double ChanceToLose(const View& view, const Piece& vehicle, std::optional<int> margin) {
  return ChanceToWreck(view.rules(), vehicle, margin, OfficerBonus(view, vehicle));
}

double ChanceToDestroy(const View& view, const Piece& attacker, const Piece& vehicle) {
  const std::vector<double> hits = Successes(PlanBlows(view, attacker, vehicle, true));
  double destroyed = 0;
  for (int count = 1; count < std::ssize(hits); ++count) {
    for (int roll = 1; roll <= 6; ++roll) {
      const int over = roll + count - AssaultArmour(view.rules(), vehicle.unit);
      std::optional<int> margin;
      if (roll > 1 && over >= 0) margin = attacker.unit.has_anti_tank_grenades ? over : 0;
      const double wrecked =
          margin && !vehicle.IsEnclosed() ? 1 : ChanceToLose(view, vehicle, margin);
      destroyed += hits[count] * wrecked / 6;
    }
  }
  return destroyed;
}

AssaultOdds AgainstVehicle(const View& view, const Piece& attacker, const Piece& vehicle) {
  AssaultOdds odds{.p_defenders_lost = ChanceToDestroy(view, attacker, vehicle)};
  if (!ValueToAssault(view, attacker, vehicle)) return odds;
  const OrderTestOdds nerve = OddsOfOrderTest(view, attacker, view.rules().assault.armour_test);
  odds.p_charge = nerve.Total();
  if (nerve.after_commissar == 0) return odds;
  const double driven = nerve.after_commissar / nerve.Total();
  const UnitState fewer = CutTo(attacker, attacker.strength() - 1);
  odds.p_defenders_lost = (1 - driven) * odds.p_defenders_lost +
                          driven * ChanceToDestroy(view, attacker.As(fewer), vehicle);
  odds.mean_cost = driven;
  return odds;
}

AssaultOdds OfRamming(const View& view, const Piece& tank, const Piece& vehicle) {
  const int lead =
      AssaultArmour(view.rules(), tank.unit) - AssaultArmour(view.rules(), vehicle.unit);
  AssaultOdds odds;
  for (int luck = -5; luck <= 5; ++luck) {
    const int margin = lead + luck;
    if (margin == 0) continue;
    const Piece& loser = margin > 0 ? vehicle : tank;
    const double lost = loser.unit.IsArmoured() ? ChanceToLose(view, loser, std::abs(margin)) : 1;
    (margin > 0 ? odds.p_defenders_lost : odds.p_attackers_lost) +=
        lost * (6 - std::abs(luck)) / 36;
  }
  return odds;
}

}  // namespace

static double ChanceToSurviveOverrun(const View& view, const Piece& troops) {
  if (!CanStepAside(view.rules(), troops)) return 0;
  if (HasPerk(troops, Perk::kStandsUpToTanks)) return 1;
  return ChanceToPass(TestValue(view, troops, Trigger::kMoraleTest),
                      TestBonus(troops, Trigger::kMoraleTest, view.IsInside(troops)).reroll);
}

AssaultOdds OddsOfAssault(const View& view, const Piece& attacker, const Piece& defender,
                          Initiative first) {
  if (attacker.unit.IsTroops()) {
    return defender.unit.IsVehicle() ? AgainstVehicle(view, attacker, defender)
                                     : AgainstTroops(view, attacker, defender, first);
  }
  if (defender.unit.IsVehicle()) return OfRamming(view, attacker, defender);
  return {.p_defenders_lost = 1 - ChanceToSurviveOverrun(view, defender)};
}

}  // namespace ortona
