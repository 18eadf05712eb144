#include "env/analysis/removal.h"

#include <algorithm>
#include <vector>

#include "env/analysis/chances.h"
#include "env/analysis/odds.h"
#include "env/rules/morale/casualties.h"
#include "env/rules/morale/green.h"
#include "env/rules/morale/losses.h"
#include "env/rules/morale/morale.h"

namespace ortona {

Support SupportOf(const View& view, const Piece& piece) {
  UnitState promoted = piece.now;
  promoted.Set(Status::kPromoted);
  return {.officer_bonus = OfficerBonus(view, piece) + AuraBonus(view, piece, Trigger::kMoraleTest),
          .promoted = &view.game().unit(piece.id, promoted),
          .is_steadied = WithPerkNear(view, piece, Perk::kSteadiesGreen, AllOf(piece.side())) != 0};
}

UnitState Removal::After(const Harm& harm) const {
  UnitState now = piece_.now;
  const bool team_loses_leader = harm.picked && piece_.unit.is_team && PicksOnlyLeaders(rules_);
  const FigureSet nco = harm.picked && !team_loses_leader ? PickOf(piece_, Role::kNco) : 0;
  now.figures = Survivors(now.figures & ~nco, harm.lost - Count(nco));
  now.pins = static_cast<uint8_t>(std::min(harm.pins, kMostPins));
  if (team_loses_leader) now.Set(Status::kLeaderLost);
  return now;
}

double Removal::Chance(const Harm& harm) const {
  if (harm.lost == piece_.strength()) return 1;
  UnitState now = After(harm);
  const FigureSet ncos = piece_.unit.roles[Role::kNco];
  const bool loses_leader = ((piece_.now.figures & ncos) != 0 && (now.figures & ncos) == 0) ||
                            now.Is(Status::kLeaderLost) != piece_.now.Is(Status::kLeaderLost);
  const Effect* replaces = loses_leader ? FindPerk(piece_.As(now), Perk::kReplacesLeader) : nullptr;
  if (replaces == nullptr) return ChanceOnceLed(harm, now);

  const double fails = ChanceBelow(replaces->amount);
  now.Set(Status::kLeaderReplaced, false);
  const double leaderless = ChanceOnceLed(harm, now);
  now.Set(Status::kLeaderReplaced);
  return fails * leaderless + (1 - fails) * ChanceOnceLed(harm, now);
}

double Removal::ChanceOnceLed(const Harm& harm, UnitState now) const {
  const double unchanged = ChanceOnceBlooded(harm, piece_.As(now));
  const Effect* green = harm.lost > 0 ? AwaitsBlooding(piece_.As(now)) : nullptr;
  if (green == nullptr) return unchanged;

  const ortona::Chance roll{green->amount, support_.is_steadied};
  const double frightened = FaceChance(roll, kTakesFright);
  const double promoted = AsChance(ChanceOf(roll));
  double removed = (1 - frightened - promoted) * unchanged;
  removed +=
      promoted *
      ChanceOnceBlooded(
          harm, {piece_.id, support_.promoted != nullptr ? *support_.promoted : piece_.unit, now});
  now.order = Order::kDown;
  for (const double chance : Totals(PinsOfFright(rules_))) {
    removed += frightened * chance * ChanceOnceBlooded(harm, piece_.As(now));
    ++now.pins;
  }
  return removed;
}

double Removal::ChanceOnceBlooded(const Harm& harm, const Piece& after) const {
  if (std::min<int>(after.now.pins, kMostPins) >= PinsToRout(rules_, after)) return 1;
  if (IgnoresLosses(after)) return harm.scorched ? 1 - ChanceToHold(after) : 0;
  const MoraleSystem system = MoraleSystemOf(rules_, after.unit);
  const bool tests = harm.scorched || (system == MoraleSystem::kPins &&
                                       LossesForceTest(rules_, harm.lost, piece_.strength()));
  double stays = tests ? ChanceToHold(after) : 1;
  if (system == MoraleSystem::kSixths) stays *= 1 - ChanceToBreakBySixths(harm, after);
  if (system == MoraleSystem::kTenths) stays *= 1 - ChanceToBreakByTenths(harm, after);
  return 1 - stays;
}

double Removal::ChanceToHold(const Piece& after) const {
  const Bonus bonus = BonusToTest(rules_, after, Trigger::kMoraleTest, inside_);
  return ChanceToPass(TestValue(rules_, after, bonus, support_.officer_bonus), bonus.reroll);
}

double Removal::ChanceToBreakBySixths(const Harm& harm, const Piece& after) const {
  const int left = after.strength();
  const int further = SixthsLost(after.unit, left) - SixthsLost(after.unit, piece_.strength());
  if (further == 0 || !IsUnderHalf(after.unit, left)) return 0;
  const double falls =
      (1 - ChanceBelow(rules_.losses.officer_lost)) * ChanceBelow(rules_.losses.officer_saved);
  const std::vector<double> officers = SumOf(further, {1 - falls, falls});
  double breaks = 0;
  for (int lost = 0; lost <= further; ++lost)
    breaks +=
        officers[lost] * ChanceBelow(ScoreToHoldBySixths(
                             after.unit, left, after.now.officers_lost + harm.officers + lost));
  return breaks;
}

double Removal::ChanceToBreakByTenths(const Harm& harm, const Piece& after) const {
  if (harm.lost == 0) return 0;
  if (IsDownToHalf(after.unit, after.strength())) return 1;
  if (!IsATenth(after.unit, after.now.lost_this_turn + harm.lost)) return 0;
  const int needed = ScoreToHoldByTenths(rules_, after.unit, after.strength());
  const bool one_pin_routs = after.now.pins + 1 >= PinsToRout(rules_, after);
  return ChanceBelow(needed - kMarginToBreak + 1) +
         (one_pin_routs ? ChanceBelow(needed) - ChanceBelow(needed - 1) : 0);
}

}  // namespace ortona
