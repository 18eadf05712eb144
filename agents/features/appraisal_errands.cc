// The part of an `Appraisal` that weighs the errands of the later missions.

#include <algorithm>
#include <cmath>

#include "agents/features/appraisal.h"
#include "env/rules/missions/mission.h"

namespace ortona {
namespace {

// Where kills score nothing, a unit is still worth this share of one for what it may yet do.
constexpr float kIdleStake = 0.25F;
// What is left of a race's worth for each move that it will take, and for each friend ahead.
constexpr float kPerMove = 0.6F;
constexpr float kPerFriendAhead = 0.7F;
constexpr float kLeastShare = 0.2F;
// A unit that has arrived needs no further order test.
constexpr float kNotYetThere = 0.8F;

}  // namespace

float Appraisal::ClaimOnErrands(int unit, const Race& race, SpotId spot) const {
  float best = 0;
  for (const Errand& errand : errands_[unit]) {
    const float inches = std::max(0.0F, errand.InchesFrom(view_.board(), spot));
    if (!errand.is_race) {
      best = std::max(best, errand.worth * race.Chance(inches));
      continue;
    }
    // The marker's way home does not depend on where it is fetched from.
    const float way = inches + errand.afterwards;
    const float in_time = way * race.per_inch[0] <= 1   ? 1
                          : way * race.per_inch[1] <= 1 ? extra_turn_
                                                        : 0.1F;
    const float soon = inches == 0 ? 1 : kNotYetThere * std::pow(kPerMove, inches * race.per_move);
    best = std::max(best, errand.worth * in_time * soon);
  }
  return best;
}

void Appraisal::AppraiseErrands(bool is_impartial) {
  const Mission& mission = view_.game().mission();
  const UnitSet scorers = view_.state().in_play & Scorers(view_.game());
  std::array<float, kMaxUnits> claims{};
  errands_.resize(kMaxUnits);
  for (const int id : Members(scorers)) {
    const Piece piece = view_.piece(id);
    errands_[id] = ErrandsOf(view_, map_analysis_, piece);
    if (errands_[id].empty()) continue;
    Insert(on_errands_, id);
    races_[id] = RaceOf(piece, turns_after_);
    if (const std::optional<SpotId> spot = Whereabouts(id))
      claims[id] = ClaimOnErrands(id, RaceOf(piece, turns_after_ + (IsToAct(id) ? 1 : 0)), *spot);
  }
  for (const int id : Members(scorers)) {
    // Only one unit need win a race, so the others have less reason to run.
    float share = 1;
    if (std::ranges::any_of(errands_[id], &Errand::is_race)) {
      for (const int other : Members(scorers & AllOf(SideOf(id))))
        share *= claims[other] > claims[id] ? kPerFriendAhead : 1;
      share = std::max(share, kLeastShare);
      float& best = best_races_[SideOf(id)];
      best = std::max(best, std::min(1.0F, claims[id] / kFeatWorth));
    }
    for (Errand& errand : errands_[id]) errand.worth *= errand.is_race ? share : 1;
    const std::optional<int> kill = mission.ScoringOf(Other(SideOf(id))).kill;
    const float held = objectives_ > 0 ? stake_[id] : 0;
    stake_[id] = std::max(held, share * claims[id]) +
                 kKillWorth * (kill ? static_cast<float>(*kill) : kIdleStake);
  }
  for (const Side side : {0, 1}) {
    const UnitId commander = mission.hunted[side];
    if (commander == kNoUnit) continue;
    // His own side must keep him safe, while to the other he is worth nothing dead.
    if (is_impartial || view_.state().to_move() == side ||
        !mission.ScoringOf(Other(side)).capture) {
      stake_[commander] += kFeatWorth;
    } else {
      wanted_alive_ = commander;
    }
  }
}

float Appraisal::InchesOfErrand(int unit, SpotId spot) const {
  const Errand& errand = *std::ranges::max_element(errands_[unit], {}, &Errand::worth);
  return std::max(0.0F, errand.InchesFrom(view_.board(), spot));
}

float Appraisal::ExpectedLeadOnErrands() const {
  const auto [blue, red] = VictoryPoints(view_);
  const Mission& mission = view_.game().mission();
  auto lead = static_cast<float>(blue - red);
  for (const Side side : {0, 1}) {
    const Scoring& scoring = mission.ScoringOf(side);
    const float sign = side == 0 ? 1 : -1;
    const int capture = scoring.capture
                            ? *scoring.capture + mission.ScoringOf(Other(side)).survival.value_or(0)
                            : 0;
    const int feat = std::max({scoring.marker.value_or(0), scoring.base.value_or(0), capture});
    lead += sign * best_races_[side] * static_cast<float>(feat);
    for (const int id : Members(on_errands_ & AllOf(side))) {
      const std::optional<SpotId> spot = Whereabouts(id);
      float scored = 0;
      float hoped = 0;
      for (const Errand& errand : errands_[id]) {
        if (!spot || errand.is_race) continue;
        const float inches = errand.InchesFrom(view_.board(), *spot);
        if (inches == 0) scored = std::max(scored, errand.worth);
        hoped = std::max(hoped, errand.worth * races_[id].Chance(inches));
      }
      lead += sign * std::max(0.0F, hoped - scored) / kKillWorth;
    }
  }
  return lead / static_cast<float>(WinningLead(view_.game()));
}

}  // namespace ortona
