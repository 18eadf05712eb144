// What each unit is worth in one position, and how the race for the objectives
// stands. Values are in hundreds of points.

#ifndef ORTONA_AGENTS_FEATURES_APPRAISAL_H_
#define ORTONA_AGENTS_FEATURES_APPRAISAL_H_

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "agents/features/duel.h"
#include "agents/features/errands.h"
#include "agents/features/lanes.h"
#include "agents/features/map_analysis.h"
#include "env/rules/kernel/view.h"
#include "env/rules/morale/morale.h"

namespace ortona {

// Roughly what each storey between them adds to the length of a charge.
inline constexpr Length kClimb = Inches(6);

// What damage to one unit is worth to its enemy. `Number` is a float, or a pack of them.
template <typename Number>
struct GainOf {
  Number material{};
  Number mission{};  // Through the victory points that the unit stands to win or give.
  Number pinning{};

  ORTONA_INLINE Number Total() const { return material + mission + pinning; }
  ORTONA_INLINE GainOf operator+(const GainOf& other) const {
    return {material + other.material, mission + other.mission, pinning + other.pinning};
  }
  ORTONA_INLINE GainOf operator*(float share) const {
    return {material * share, mission * share, pinning * share};
  }
};
using Gain = GainOf<float>;

struct SiteGains {
  ORTONA_INLINE GainOf<FloatPack> Get(int first) const {
    return {Load(&material[first]), Load(&mission[first]), Load(&pinning[first])};
  }
  ORTONA_INLINE void Set(int first, const GainOf<FloatPack>& gain) {
    Store(gain.material, &material[first]);
    Store(gain.mission, &mission[first]);
    Store(gain.pinning, &pinning[first]);
  }

  SiteValues material, mission, pinning;
};

// What the enemy can expect to gain from a unit where it stands.
struct Danger {
  float now = 0;    // From those still to act in this turn.
  float later = 0;  // From all of them, in the next.
  float assault = 0;
};

// The shots of a unit that are to be weighed at each site, beside its danger.
struct ShotsWanted {
  bool next_turn = false;  // The best, with all that it has and a Fire order.
  bool may_turn = false;   // For that one.
  // With the order that it has. Each takes its own best target, and the main one comes last.
  FixedList<ArmSet, kMaxArmsPerUnit + 1> volleys;
};

// How a unit would fare at each site.
struct SiteOutlook {
  SiteValues danger_now, danger_later, assault_danger;
  SiteValues next_shot;
  SiteGains volleys;  // Their sum.
};

// Roughly what one victory point is worth.
inline constexpr float kObjectiveWorth = 3.0F;
inline constexpr float kKillWorth = 1.0F;  // Where units are scored for instead.

inline bool CanCharge(const Unit& unit) {
  return unit.IsTroops() && unit.type != UnitType::kGun && !unit.is_spotter;
}

inline Length RunningSpeed(const Piece& piece) {
  const bool is_stuck = piece.now.immobilised || !piece.unit.can_move;
  return is_stuck ? 0 : MoveLength(piece.unit, Order::kRun);
}

class Appraisal {
 public:
  // As the side to move sees it, or `is_impartial`. They differ only over a hunted commander.
  Appraisal(const View& view, const MapAnalysis& map_analysis, bool is_impartial = false);

  const View& view() const { return view_; }
  const MapAnalysis& map_analysis() const { return map_analysis_; }
  const Estimator& estimator() const { return field_.estimator(); }
  // The same judge, for a changed copy of the state.
  Appraisal Of(const State& state) const { return {View(view_.game(), state), map_analysis_}; }

  // From 1 with most of the game to come, down to 0 in the last turn.
  float future() const { return future_; }
  int turns_after() const { return turns_after_; }  // Not counting an extra one.
  float chance_of_next_turn() const { return turns_after_ > 0 ? 1 : extra_turn_; }

  // Where the unit is, or its transport. Nothing in reserve.
  std::optional<SpotId> Whereabouts(int unit) const;
  bool IsToAct(int unit) const;

  // Its points, for as much of it as is left, with those of its passengers.
  float Material(int unit) const { return material_[unit]; }
  float Stake(int unit) const { return stake_[unit]; }
  // What one pin costs the unit.
  float PinCost(const Piece& piece) const { return pin_costs_[piece.id]; }
  Gain GainFrom(ExpectedDamage damage, const Piece& target) const {
    return GainFrom(damage.loss, damage.pins, target);
  }
  template <typename Number>
  ORTONA_INLINE GainOf<Number> GainFrom(Number loss, Number pins, const Piece& target) const {
    if (PinsToRout(view_.rules(), target) - target.now.pins <= 1) loss = Max(loss, Min(pins, 1.0F));
    if (target.id == wanted_alive_) [[unlikely]]
      return {.material = loss * material_[target.id] * future_, .mission = -kFeatWorth * loss};
    // Only a unit's end takes it out of the mission; losses short of that count for less.
    return {.material = loss * material_[target.id] * future_,
            .mission = loss * (0.6F + 0.4F * loss) * stake_[target.id],
            .pinning = pins * (1 - loss) * PinCost(target)};
  }

  // What a unit adds to its side's expected victory points, once it has moved.
  float Claim(int unit, SpotId spot) const { return ClaimOf(unit, races_[unit], spot); }
  template <typename Spots>
  ORTONA_INLINE Spots::Floats Claims(int unit, const Spots& spots) const {
    return ClaimsOf(unit, races_[unit], spots);
  }
  int objectives() const { return objectives_; }  // Those that the mission scores.
  float ChanceToHold(Side side, int objective) const {
    const float takes = ChanceToTake(side, objective);
    return Has(view_.state().mission.taken[side], objective)
               ? 1 - ChanceToTake(Other(side), objective)
               : takes;
  }
  // Whether the mission sends the unit somewhere other than to an objective, and how far that is.
  bool HasErrand(int unit) const { return Has(on_errands_, unit); }
  float InchesOfErrand(int unit, SpotId spot) const;
  // The enemy commander whom the side to move must capture, or kNoUnit.
  UnitId wanted_alive() const { return wanted_alive_; }
  // From 0 to 1: how near the side is to a feat.
  float RaceToFeat(Side side) const { return best_races_[side]; }
  // The victory points that blue can expect to lead by.
  float ExpectedLead() const;

  // At the target's best place, less what any back blast costs.
  Gain Shoot(const Piece& firer, const Piece& target, ArmSet arms) const;
  // The most that `Shoot` gains at any of `targets`.
  Gain BestGain(const Piece& firer, ArmSet arms, UnitSet targets) const;
  Gain ShootAt(const Piece& firer, const Piece& target, SpotId aim, ArmSet arms) const;
  // The best that `firer` could do with all it has, were it free to turn or not.
  float BestShot(const Piece& firer, bool may_turn, UnitSet targets) const;
  // The same for a Fire order in the position itself.
  float Opportunity(int unit) const {
    if (!Has(has_opportunity_, unit)) WeighShots(unit);
    return opportunity_[unit];
  }
  // What it would get from one enemy. `Opportunity` is the best of these.
  float Opportunity(int unit, int target) const {
    return Opportunity(unit) > 0 ? shots_[unit][target % kMaxUnitsPerSide] : 0;
  }
  // The enemies from whom that is not 0.
  UnitSet TargetsWorthAShot(int unit) const {
    return Opportunity(unit) > 0 ? worth_a_shot_[unit] : 0;
  }
  // It holds until it is asked for the other side's.
  const FireLanes& LanesOf(Side side) const;
  // What a unit would get from the order that it still has to come.
  float OrderWorth(const Piece& piece) const;
  Danger DangerTo(const Piece& piece) const;
  // Were it put at each of `sites`.
  void Weigh(const Piece& piece, const Sites& sites, const ShotsWanted& wanted,
             SiteOutlook& outlook) const;

 private:
  // The chance that no unit of a side is at an objective in the end.
  struct Absence {
    float of_any = 1;
    float of_holders = 1;
  };

  // The chance that a unit is at an objective in the end, by how far it has to go.
  struct Race {
    template <typename Number>
    ORTONA_INLINE Number Chance(Number inches) const {
      Number chance{};
      for (const int end : {0, 1}) {
        const Number way = inches * per_inch[end];
        chance += way < 1 ? lasts[end] * (0.85F - 0.8F * way) : 0;
      }
      return inches == 0 ? lasts[0] + lasts[1] : chance;
    }

    // For the game's two possible ends: the chance of that end with the unit
    // still fit, and the share of its moves that an inch takes.
    std::array<float, 2> lasts;
    std::array<float, 2> per_inch;
    float per_move;  // The share of one move that an inch takes.
  };

  void AppraiseObjectives();
  Race RaceOf(const Piece& piece, int moves) const;
  float ChanceToTake(Side side, int objective) const {
    return (1 - absence_[side][objective].of_holders) * absence_[Other(side)][objective].of_any;
  }
  // An objective is measured to the edge of a unit's circle.
  template <typename Spots>
  ORTONA_INLINE Spots::Floats InchesToHold(int unit, int objective, const Spots& spots) const {
    return Max(map_analysis_.InchesTo(types_[unit], objective, spots) -
                   radii_[unit] * spots.Read(map_analysis_.outdoors()),
               0.0F);
  }
  float ClaimOf(int unit, const Race& race, SpotId spot) const {
    return ClaimsOf(unit, race, OneSpot{spot});
  }
  template <typename Spots>
  ORTONA_INLINE Spots::Floats ClaimsOf(int unit, const Race& race, const Spots& spots) const {
    if (Has(envelopers_, unit)) {
      return zone_worth_ * race.Chance(map_analysis_.InchesTo(view_.game().unit(unit).type,
                                                              map_analysis_.zone(), spots));
    }
    typename Spots::Floats best{};
    if (Has(on_errands_, unit))
      best = spots.Map([&](SpotId spot) { return ClaimOnErrands(unit, race, spot); });
    for (int objective = 0; objective < objectives_; ++objective)
      best =
          Max(best, prizes_[unit][objective] * race.Chance(InchesToHold(unit, objective, spots)));
    return best;
  }
  void AppraiseEnvelopment();
  // These are in appraisal_errands.cc.
  void AppraiseErrands(bool is_impartial);
  float ClaimOnErrands(int unit, const Race& race, SpotId spot) const;
  float ExpectedLeadOnErrands() const;
  ExpectedDamage DamageAt(const Piece& firer, const Piece& target, SpotId aim, ArmSet arms,
                          bool may_turn) const;
  ExpectedDamage DamageOn(const Piece& firer, const Piece& target, ArmSet arms,
                          bool may_turn) const;
  ExpectedDamage DamageOnParts(const Piece& firer, const Piece& target, ArmSet arms,
                               bool may_turn) const;
  void WeighShots(int unit) const;
  Gain BackBlastCost(const Piece& firer, ArmSet arms) const;
  // These are in appraisal_sites.cc.
  class Weighing;
  void AddTokenDanger(const Piece& piece, Danger& danger) const;
  float AssaultDanger(const Piece& enemy, const Piece& piece) const;

  View view_;
  const MapAnalysis& map_analysis_;
  Battlefield field_;
  int objectives_;
  UnitSet envelopers_ = 0;
  float zone_worth_ = 0;
  UnitSet on_errands_ = 0;
  UnitId wanted_alive_ = kNoUnit;
  std::vector<Errands> errands_;  // By unit. Empty in a mission that has none.
  std::array<float, 2> best_races_{};
  std::array<UnitType, kMaxUnits> types_;
  std::array<float, kMaxUnits> radii_;  // In inches.
  int turns_after_;
  float extra_turn_;
  float future_;
  std::array<float, kMaxUnits> material_{};
  std::array<float, kMaxUnits> stake_{};
  std::array<float, kMaxUnits> pin_costs_{};
  std::array<Race, kMaxUnits> races_;  // Once the unit has moved in this turn.
  std::array<std::array<float, kMaxObjectives>, kMaxUnits> prizes_;  // For being there for sure.
  std::array<std::array<Absence, kMaxObjectives>, 2> absence_;
  mutable FireLanes lanes_;
  mutable Side side_of_lanes_ = -1;
  mutable UnitSet has_opportunity_ = 0;
  mutable std::array<float, kMaxUnits> opportunity_;
  mutable std::array<UnitSet, kMaxUnits> worth_a_shot_;
  mutable std::array<std::array<float, kMaxUnitsPerSide>, kMaxUnits> shots_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_FEATURES_APPRAISAL_H_
