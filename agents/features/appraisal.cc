#include "agents/features/appraisal.h"

#include <algorithm>

#include "env/analysis/odds.h"
#include "env/rules/kernel/footprints.h"
#include "env/rules/missions/mission.h"

namespace ortona {
namespace {

constexpr float kSpotterWorth = 0.3F;  // He costs nothing, but a mortar is blind without him.
constexpr float kPinShare = 0.07F;     // Of a unit's worth, for each pin.

// In the later missions: the share of a unit's worth that is at stake for the fighting still to
// come, and the least prize for being at an objective.
constexpr float kFightingStake = 1.0F;
constexpr float kLeastPrize = 0.25F;

// The chance that a unit comes through one more turn, fit to go on.
float Staying(const Piece& piece) {
  const float sturdiness =
      piece.unit.IsVehicle() ? 0.85F : 0.6F + 0.03F * static_cast<float>(piece.strength());
  return std::max(0.3F, std::min(0.9F, sturdiness) - 0.04F * static_cast<float>(piece.now.pins));
}

}  // namespace

Appraisal::Appraisal(const View& view, const MapAnalysis& map_analysis, bool is_impartial)
    : view_(view), map_analysis_(map_analysis), field_(view, map_analysis.bands()) {
  const Mission& mission = view.game().mission();
  const int turn = view.state().turn;
  const bool by_objectives = mission.HasObjectives();
  objectives_ = by_objectives ? static_cast<int>(view.game().map().objectives.size()) : 0;
  turns_after_ = std::max(0, mission.turns - turn);
  extra_turn_ = mission.extra_turn && turn < mission.MostTurns()
                    ? static_cast<float>(7 - view.rules().mission.extra_turn) / 6
                    : 0;
  future_ = std::min(1.0F, (static_cast<float>(turns_after_) + extra_turn_ + 0.2F) / 3.5F);

  for (const int id : Members(view.state().in_play)) {
    const Piece piece = view.piece(id);
    const float left =
        static_cast<float>(piece.strength()) / static_cast<float>(Count(piece.unit.figures));
    // A team's weapon works until the last man, and a squad's best men fall last.
    const float share = piece.unit.is_team ? 0.6F + 0.4F * left : 0.15F + 0.85F * left;
    material_[id] =
        piece.unit.is_spotter ? kSpotterWorth : share * static_cast<float>(piece.unit.points) / 100;
    if (!by_objectives && Has(Scorers(view.game()), id)) stake_[id] = kKillWorth;
  }
  for (const int id : Members(view.state().in_play & ~view.state().on_table)) {
    if (view.IsAboard(id)) material_[view.piece(id).now.carrier] += material_[id] / 2;
  }
  if (by_objectives) AppraiseObjectives();
  if (HasErrands(mission)) {
    AppraiseErrands(is_impartial);
  } else if (mission.HasBreakthrough()) {
    AppraiseEnvelopment();
  }
  for (const int id : Members(view.state().in_play)) {
    if (mission.has_deployment) stake_[id] += kFightingStake * material_[id] * future_;
    const float acts_again = view.AwaitsOrder(id) ? 0.6F : 0;
    pin_costs_[id] = kPinShare * (material_[id] * future_ + stake_[id] / 2) *
                     (chance_of_next_turn() + acts_again);
  }
}

std::optional<SpotId> Appraisal::Whereabouts(int unit) const {
  const int bearer = view_.IsAboard(unit) ? view_.piece(unit).now.carrier : unit;
  return view_.IsOnTable(bearer) ? std::optional(view_.piece(bearer).now.spot) : std::nullopt;
}

bool Appraisal::IsToAct(int unit) const {
  const State& state = view_.state();
  return state.phase == Phase::kOrders && (view_.AwaitsOrder(unit) || state.choice().unit == unit ||
                                           state.units[unit].Is(Status::kOrderPlaced));
}

void Appraisal::AppraiseEnvelopment() {
  const Victory& victory = view_.game().mission().victory;
  const UnitSet fighting = view_.state().in_play & Scorers(view_.game());
  envelopers_ = fighting & AllOf(view_.game().mission().attacker);
  zone_worth_ = kKillWorth * static_cast<float>(victory.attacker.zone.value_or(0));
  for (const int id : Members(fighting)) {
    const bool attacks = Has(envelopers_, id);
    stake_[id] = kKillWorth * static_cast<float>(
                                  (attacks ? victory.defender : victory.attacker).kill.value_or(0));
    if (!attacks) continue;
    const Piece piece = view_.piece(id);
    races_[id] = RaceOf(piece, turns_after_);
    if (const std::optional<SpotId> spot = Whereabouts(id))
      stake_[id] += ClaimOf(id, RaceOf(piece, turns_after_ + (IsToAct(id) ? 1 : 0)), *spot);
  }
}

void Appraisal::AppraiseObjectives() {
  const State& state = view_.state();
  const Mission& mission = view_.game().mission();
  const UnitSet scorers = Scorers(view_.game());
  std::array<Race, kMaxUnits> races_now;
  std::array<std::array<float, kMaxObjectives>, kMaxUnits> presence;
  for (const int id : Members(state.in_play)) {
    const Piece piece = view_.piece(id);
    const std::optional<SpotId> spot = Whereabouts(id);
    races_[id] = RaceOf(piece, turns_after_);
    races_now[id] = IsToAct(id) ? RaceOf(piece, turns_after_ + 1) : races_[id];
    presence[id] = {};
    types_[id] = piece.unit.type;
    radii_[id] =
        static_cast<float>(ToInches(RadiusOf(view_.rules(), piece.unit, piece.strength())));
    if (!spot || !Has(scorers, id)) continue;

    // A unit divides itself among the objectives, mostly toward the nearest.
    std::array<float, kMaxObjectives> pull{};
    float total_pull = 0;
    for (int objective = 0; objective < objectives_; ++objective) {
      if (Has(state.mission.removed, objective)) continue;
      const float nearness = 1 / (3 + InchesToHold(id, objective, OneSpot{*spot}));
      total_pull += pull[objective] = nearness * nearness * nearness;
    }
    for (int objective = 0; objective < objectives_ && total_pull > 0; ++objective) {
      const float inches = InchesToHold(id, objective, OneSpot{*spot});
      const float chance = pull[objective] / total_pull * races_now[id].Chance(inches);
      presence[id][objective] = chance;
      Absence& absence = absence_[piece.side()][objective];
      absence.of_any *= 1 - chance;
      if (CanHoldObjectives(piece.unit)) absence.of_holders *= 1 - chance;
    }
  }
  for (const int id : Members(state.in_play)) {
    const Unit& unit = view_.game().unit(id);
    for (int objective = 0; objective < objectives_; ++objective) {
      const Absence& ours = absence_[SideOf(id)][objective];
      const Absence& theirs = absence_[Other(SideOf(id))][objective];
      const float denies = Has(scorers, id) ? ours.of_any * (1 - theirs.of_holders) : 0;
      const float takes = CanHoldObjectives(unit) ? ours.of_holders * theirs.of_any : 0;
      // In point defence, all that counts is whether the attacker holds it.
      float prize = denies + takes;
      if (mission.victory.defender_holds_the_rest)
        prize = 2 * (SideOf(id) == mission.attacker ? takes : denies);
      if (Has(state.mission.taken[SideOf(id)], objective)) prize = 2 * denies;
      if (Has(state.mission.taken[Other(SideOf(id))], objective)) prize = 2 * takes;
      // With both armies making for it, no one unit seems to matter, yet some must go.
      if (mission.has_deployment && Has(scorers, id) && state.mission.taken == MissionState{}.taken)
        prize = std::max(prize, kLeastPrize / static_cast<float>(objectives_));
      if (Has(state.mission.removed, objective)) prize = 0;
      prizes_[id][objective] = kObjectiveWorth * prize / (1 - presence[id][objective]);
    }
    if (const std::optional<SpotId> spot = Whereabouts(id))
      stake_[id] = ClaimOf(id, races_now[id], *spot);
  }
}

Appraisal::Race Appraisal::RaceOf(const Piece& piece, int moves) const {
  const Length speed = RunningSpeed(piece);
  const auto per_inch = [&](int turns) {
    return kInch / static_cast<float>(std::max(1, speed * turns));
  };
  const float staying = Staying(piece);
  float lasts = 0.95F;
  for (int turn = 0; turn < std::min(moves, 6); ++turn) lasts *= staying;
  return {.lasts = {lasts * (1 - extra_turn_), lasts * extra_turn_ * staying},
          .per_inch = {per_inch(moves), per_inch(moves + 1)},
          .per_move = per_inch(1)};
}

float Appraisal::ExpectedLead() const {
  const Mission& mission = view_.game().mission();
  if (!errands_.empty()) return ExpectedLeadOnErrands();
  const float for_blue = mission.attacker == 0 ? 1 : -1;
  if (objectives_ == 0) {
    const auto [blue, red] = VictoryPoints(view_);
    auto lead = static_cast<float>(blue - red);
    for (const int id : Members(envelopers_)) {
      const std::optional<SpotId> spot = Whereabouts(id);
      if (spot && map_analysis_.InchesToZone(view_.game().unit(id).type, *spot) > 0)
        lead += for_blue * Claim(id, *spot) / kKillWorth;
    }
    return lead / static_cast<float>(WinningLead(view_.game()));
  }
  std::array<float, 2> held{};
  for (int objective = 0; objective < objectives_; ++objective) {
    for (const Side side : {0, 1}) held[side] += ChanceToHold(side, objective);
  }
  if (mission.victory.defender_holds_the_rest)
    return for_blue * (held[mission.attacker] - static_cast<float>(objectives_) / 3);
  return held[0] - held[1];
}

float Appraisal::OrderWorth(const Piece& piece) const {
  const float moving = 0.08F * Material(piece.id) * future() +
                       std::max(0.0F, Stake(piece.id) - Claim(piece.id, piece.now.spot));
  const float shedding = piece.now.pins > 0 ? PinCost(piece) : 0;
  const float shelling = piece.unit.ordnance != 0 ? 0.1F * Material(piece.id) : 0;
  return static_cast<float>(ChanceToObey(view_, piece, Order::kFire)) *
         (Opportunity(piece.id) + shedding + shelling +
          (objectives_ > 0 || Has(envelopers_ | on_errands_, piece.id) ? moving : 0.05F));
}

}  // namespace ortona
