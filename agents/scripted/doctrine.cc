#include "agents/scripted/doctrine.h"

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

Factors Doctrine::WeightsFor(const Appraisal& appraisal, Side side) const {
  const Mission& mission = appraisal.view().game().mission();
  const bool has_attacker =
      mission.victory == Victory::kPointDefence || mission.victory == Victory::kEnvelopment;
  const bool attacks = has_attacker && side == mission.attacker;
  const float lead = std::clamp(appraisal.ExpectedLead(), -1.0F, 1.0F);
  const EnumArray<Outlook, float> present{{static_cast<float>(!mission.HasObjectives() && !attacks),
                                           static_cast<float>(has_attacker && !attacks),
                                           1 - appraisal.future(), side == 0 ? lead : -lead}};
  Factors bent = weights;
  for (int mood = 0; mood < kCount<Mood>; ++mood) {
    float share = 1;
    for (int i = 0; i < kCount<Outlook>; ++i)
      share *= std::max(kLeastShare, 1 + bends.values[mood].values[i] * present.values[i]);
    Scale(static_cast<Mood>(mood), share, bent);
  }
  return bent;
}

float Doctrine::Priority(const Appraisal& appraisal, const Candidate& best) const {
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

void Doctrine::Read(Fields& options) {
  static const std::vector<std::string> kKeys = [] {
    std::vector<std::string> keys(kNames<Factor>.begin(), kNames<Factor>.end());
    for (const std::string_view name : kNames<Precedence>)
      keys.push_back("first_" + std::string(name));
    for (const std::string_view mood : kNames<Mood>) {
      for (const std::string_view outlook : kNames<Outlook>)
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

Doctrine GreedyDoctrine() {
  Factors weights;
  weights[Factor::kDamage] = 1;
  weights[Factor::kLosses] = -1;
  weights[Factor::kApproach] = 0.05F;
  weights[Factor::kOrderLost] = -1;
  weights[Factor::kPreference] = 1;
  return {weights};
}

Doctrine TacticianDoctrine(Style style) {
  using enum Factor;
  Doctrine doctrine;
  Factors& weights = doctrine.weights;
  // From experiments/tuning/tune_tactician.py, but for the first and the last four.
  weights[kDamage] = 1;
  weights[kMissionDamage] = 6.1F;
  weights[kPinning] = 5;
  weights[kLosses] = -2.2F;
  weights[kDangerNow] = -2.4F;
  weights[kDangerLater] = -0.73F;
  weights[kAssaultDanger] = -0.37F;
  weights[kOpportunity] = 1;
  weights[kOverwatch] = 0.087F;
  weights[kObjective] = 0.84F;
  weights[kApproach] = 0.05F;
  weights[kCover] = 0.043F;
  weights[kLeadership] = 1.9F;
  weights[kPinsShed] = 0.8F;
  weights[kUrgency] = 0.54F;
  weights[kOrderLost] = -3.5F;
  weights[kLyingInWait] = 0.013F;
  weights[kScreening] = 2;
  weights[kFortifying] = 0.1F;
  weights[kPreference] = 2;
  weights[kMouseHole] = -0.01F;
  Scale(Mood::kCaution, std::array{1.0F, 0.5F, 1.6F}[Index(style)], weights);
  return doctrine;
}

}  // namespace ortona
