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
  const double one = AsChance(ChanceOf(blows.kill));
  return SumOf(blows.dice, {1 - one, one});
}

// The chance of each number that `striker` kills, when it has `left` figures and `target` has
// `most`.
std::vector<double> KillsBy(const View& view, const Piece& striker, int left, const Piece& target,
                            int most, bool is_charging) {
  UnitState now = striker.now;
  now.figures = Survivors(now.figures, striker.strength() - left);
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
        const bool fails = both_stand ? attackers_lost > defenders_lost : left.first == 0;
        const bool wins = both_stand ? attackers_lost < defenders_lost : left.second == 0;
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

AssaultOdds AgainstVehicle(const View& view, const Piece& attacker, const Piece& vehicle) {
  AssaultOdds odds;
  if (const std::optional<int> nerve = ValueToAssault(view, attacker, vehicle)) {
    odds.p_charge = ChanceToPass(
        *nerve, TestBonus(attacker, Trigger::kOrderTest, view.IsInside(attacker)).reroll);
  }
  const std::vector<double> hits = Successes(PlanBlows(view, attacker, vehicle, true));
  for (int count = 1; count < std::ssize(hits); ++count) {
    for (int roll = 1; roll <= 6; ++roll) {
      const int over = roll + count - AssaultArmour(view.rules(), vehicle.unit);
      std::optional<int> margin;
      if (roll > 1 && over >= 0) margin = attacker.unit.has_anti_tank_grenades ? over : 0;
      const double wrecked =
          margin && !vehicle.unit.IsEnclosed()
              ? 1
              : ChanceToWreck(view.rules(), vehicle, margin, OfficerBonus(view, vehicle));
      odds.p_defenders_lost += hits[count] * wrecked / 6;
    }
  }
  return odds;
}

}  // namespace

AssaultOdds OddsOfAssault(const View& view, const Piece& attacker, const Piece& defender,
                          Initiative first) {
  if (defender.unit.IsVehicle()) return AgainstVehicle(view, attacker, defender);
  if (attacker.unit.IsTroops()) return AgainstTroops(view, attacker, defender, first);
  const double stands = ChanceToPass(TestValue(view, defender, Trigger::kMoraleTest),
                                     TestBonus(defender, Trigger::kMoraleTest, false).reroll);
  return {.p_defenders_lost = defender.unit.can_move ? 1 - stands : 1};
}

}  // namespace ortona
