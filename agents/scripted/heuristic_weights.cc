#include "agents/scripted/heuristic_weights.h"

#include <algorithm>
#include <string>
#include <vector>

namespace ortona {
namespace {

constexpr float kLeastShare = 0.1F;

void Scale(Mood mood, float share, Factors& weights) {
  using enum Factor;
  const auto scale = [&](auto... factors) { ((weights[factors] *= share), ...); };
  switch (mood) {
    case Mood::kCaution:
      return scale(kDangerNow, kDangerLater, kAssaultDanger, kCover);
    case Mood::kResolve:
      return scale(kObjective);
    case Mood::kHaste:
      return scale(kApproach);
    case Mood::kFerocity:
      return scale(kMissionDamage, kPinning, kOpportunity);
  }
}

}  // namespace

Factors HeuristicWeights::WeightsFor(const Appraisal& appraisal, Side side) const {
  const Mission& mission = appraisal.view().game().mission();
  const bool has_attacker = mission.victory.has_attacker;
  const bool attacks = has_attacker && side == mission.attacker;
  const float lead = std::clamp(appraisal.ExpectedLead(), -1.0F, 1.0F);
  const EnumArray<Temper, float> present{{static_cast<float>(!mission.HasObjectives() && !attacks),
                                          static_cast<float>(has_attacker && !attacks),
                                          1 - appraisal.future(), side == 0 ? lead : -lead}};
  Factors bent = weights;
  for (int i = 0; mission.has_deployment && i < kCount<Factor>; ++i)
    bent.values[i] *= 1 + in_later_missions.values[i];
  for (int mood = 0; mood < kCount<Mood>; ++mood) {
    float share = 1;
    for (int i = 0; i < kCount<Temper>; ++i)
      share *= std::max(kLeastShare, 1 + bends.values[mood].values[i] * present.values[i]);
    Scale(static_cast<Mood>(mood), share, bent);
  }
  return bent;
}

float HeuristicWeights::Priority(const Appraisal& appraisal, const Candidate& best) const {
  using enum Factor;
  const auto part = [&](auto... factors) {
    return ((weights[factors] * best.factors[factors]) + ...);
  };
  return precedence[Precedence::kWorth] * appraisal.Material(best.plan.unit) +
         precedence[Precedence::kStake] * appraisal.Stake(best.plan.unit) +
         precedence[Precedence::kAttack] * part(kDamage, kMissionDamage, kPinning) +
         precedence[Precedence::kGround] * part(kObjective, kApproach) +
         precedence[Precedence::kSafety] * part(kDangerNow, kDangerLater, kAssaultDanger);
}

void HeuristicWeights::Read(Fields& options) {
  static const std::vector<std::string> kKeys = [] {
    std::vector<std::string> keys(kNames<Factor>.begin(), kNames<Factor>.end());
    for (const std::string_view name : kNames<Precedence>)
      keys.push_back("first_" + std::string(name));
    for (const std::string_view mood : kNames<Mood>) {
      for (const std::string_view outlook : kNames<Temper>)
        keys.push_back(std::string(mood) + "_when_" + std::string(outlook));
    }
    return keys;
  }();
  auto key = kKeys.begin();
  const auto read = [&](auto& numbers) {
    for (float& number : numbers.values)
      number = static_cast<float>(options.Number(*key++, -100, 100, number));
  };
  read(weights);
  read(precedence);
  for (auto& of_mood : bends.values) read(of_mood);
}

HeuristicWeights GreedyWeights() {
  Factors weights;
  weights[Factor::kDamage] = 1;
  weights[Factor::kLosses] = -1;
  weights[Factor::kApproach] = 0.05F;
  weights[Factor::kOrderLost] = -1;
  weights[Factor::kPreference] = 1;
  return {weights};
}

HeuristicWeights TacticianWeights(Style style) {
  using enum Factor;
  // From experiments/tuning/tune_tactician.py, but for the first weight and the last three.
  // Rallying, and caution when hunting, are raised above that: it costs nothing in matches,
  // and without it pinned squads try to Run and officers walk up to machine guns.
  HeuristicWeights heuristics{.precedence = {{0.19F, 0.32F, 0.54F, -0.6F, 0.48F}}};
  heuristics.bends[Mood::kCaution] = {{1.6F, 0, -0.62F, 0.14F}};
  heuristics.bends[Mood::kResolve] = {{1.8F, -0.36F, 0.2F, 0.12F}};
  heuristics.bends[Mood::kHaste] = {{0.53F, -0.23F, -0.28F, -0.14F}};
  heuristics.bends[Mood::kFerocity] = {{0.025F, -0.026F, -0.86F, 0.26F}};
  Factors& later = heuristics.in_later_missions;
  later[kDangerLater] = later[kAssaultDanger] = later[kCover] = -0.25F;
  later[kDangerNow] = 0.35F;
  later[kLosses] = 0.65F;
  later[kObjective] = 1.9F;
  later[kApproach] = 17;
  later[kLeadership] = 0.9F;
  later[kOrderLost] = -0.4F;
  Factors& weights = heuristics.weights;
  weights[kDamage] = 1;
  weights[kMissionDamage] = 22;
  weights[kPinning] = 16;
  weights[kLosses] = -8.4F;
  weights[kDangerNow] = -3.3F;
  weights[kDangerLater] = -0.65F;
  weights[kAssaultDanger] = -0.35F;
  weights[kOpportunity] = 1.7F;
  weights[kOverwatch] = 0.12F;
  weights[kObjective] = 2.9F;
  weights[kApproach] = 0.14F;
  weights[kCover] = 0.037F;
  weights[kLeadership] = 5.9F;
  weights[kPinsShed] = 5;
  weights[kUrgency] = 1.3F;
  weights[kOrderLost] = -9.4F;
  weights[kLyingInWait] = 0.027F;
  weights[kPreference] = 3.5F;
  weights[kFire] = 0.076F;
  weights[kRun] = 0.05F;
  weights[kRally] = 0.1F;
  weights[kDown] = 0.0093F;
  weights[kAssault] = 0.073F;
  weights[kObeys] = -0.16F;
  weights[kScreening] = 6;
  weights[kFortifying] = 0.3F;
  weights[kMouseHole] = -0.03F;
  Scale(Mood::kCaution, std::array{1.0F, 0.5F, 1.6F}[Index(style)], weights);
  return heuristics;
}

}  // namespace ortona
