#include "agents/scripted/appraisal.h"

#include <algorithm>

#include "env/rules/mission.h"
#include "env/rules/morale.h"

namespace ortona {
namespace {

constexpr float kKillWorth = 1.0F;     // Of a unit's victory point, under attrition.
constexpr float kSpotterWorth = 0.3F;  // He costs nothing, but a mortar is blind without him.
constexpr float kPinShare = 0.07F;     // Of a unit's worth, for each pin.

// The chance that a unit comes through one more turn, fit to go on.
float Staying(const Piece& piece) {
  const float sturdiness =
      piece.unit.IsVehicle() ? 0.85F : 0.6F + 0.03F * static_cast<float>(piece.strength());
  return std::max(0.3F, std::min(0.9F, sturdiness) - 0.04F * static_cast<float>(piece.now.pins));
}

UnitState Ordered(UnitState now, Order order) {
  now.order = order;
  return now;
}

}  // namespace

Appraisal::Appraisal(const View& view, const Atlas& atlas, Estimator& estimator)
    : view_(view), atlas_(atlas), estimator_(estimator) {
  const Mission& mission = view.game().mission();
  const int turn = view.state().turn;
  const bool by_objectives = mission.victory == Victory::kObjectives;
  objectives_ = by_objectives ? static_cast<int>(view.game().map().objectives.size()) : 0;
  turns_after_ = std::max(0, mission.turns - turn);
  extra_turn_ = mission.extra_turn && turn <= mission.turns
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
    if (!by_objectives && !piece.unit.is_spotter) stake_[id] = kKillWorth;
  }
  if (by_objectives) AppraiseObjectives();
}

void Appraisal::AppraiseObjectives() {
  const State& state = view_.state();
  std::array<Race, kMaxUnits> races_now;
  std::array<std::array<float, kMaxObjectives>, kMaxUnits> presence;
  for (const int id : Members(state.in_play)) {
    const Piece piece = view_.piece(id);
    const bool is_to_act =
        state.phase == Phase::kOrders && (view_.AwaitsOrder(id) || state.choice().unit == id);
    races_[id] = RaceOf(piece, turns_after_);
    races_now[id] = is_to_act ? RaceOf(piece, turns_after_ + 1) : races_[id];
    presence[id] = {};
    if (!view_.IsOnTable(id) || piece.unit.is_spotter) continue;

    // A unit divides itself among the objectives, mostly toward the nearest.
    std::array<float, kMaxObjectives> pull{};
    float total_pull = 0;
    for (int objective = 0; objective < objectives_; ++objective) {
      const float nearness = 1 / (3 + atlas_.InchesTo(piece.unit.type, objective, piece.now.spot));
      total_pull += pull[objective] = nearness * nearness * nearness;
    }
    for (int objective = 0; objective < objectives_; ++objective) {
      const float inches = atlas_.InchesTo(piece.unit.type, objective, piece.now.spot);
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
      const float denies = unit.is_spotter ? 0 : ours.of_any * (1 - theirs.of_holders);
      const float takes = CanHoldObjectives(unit) ? ours.of_holders * theirs.of_any : 0;
      prizes_[id][objective] = kObjectiveWorth * (denies + takes) / (1 - presence[id][objective]);
    }
    if (view_.IsOnTable(id)) stake_[id] = ClaimOf(id, races_now[id], state.units[id].spot);
  }
}

Appraisal::Race Appraisal::RaceOf(const Piece& piece, int moves) const {
  const bool is_stuck = piece.now.immobilised || !piece.unit.can_move;
  const Length speed = is_stuck ? 0 : view_.rules().movement[piece.unit.type].run;
  const auto per_inch = [&](int turns) {
    return kInch / static_cast<float>(std::max(1, speed * turns));
  };
  const float staying = Staying(piece);
  float lasts = 0.95F;
  for (int turn = 0; turn < std::min(moves, 6); ++turn) lasts *= staying;
  return {.lasts = {lasts * (1 - extra_turn_), lasts * extra_turn_ * staying},
          .per_inch = {per_inch(moves), per_inch(moves + 1)}};
}

float Appraisal::ExpectedLead() const {
  if (objectives_ == 0) {
    const auto [blue, red] = VictoryPoints(view_);
    return static_cast<float>(blue - red) / static_cast<float>(WinningLead(view_.game()));
  }
  float lead = 0;
  for (int objective = 0; objective < objectives_; ++objective) {
    const Absence& blue = absence_[0][objective];
    const Absence& red = absence_[1][objective];
    lead += (1 - blue.of_holders) * red.of_any - (1 - red.of_holders) * blue.of_any;
  }
  return lead;
}

float Appraisal::PinCost(const Piece& piece) const {
  const float acts_again = view_.AwaitsOrder(piece.id) ? 0.6F : 0;
  return kPinShare * (material_[piece.id] * future_ + stake_[piece.id] / 2) *
         (chance_of_next_turn() + acts_again);
}

Gain Appraisal::GainFrom(Toll toll, const Piece& target) const {
  if (toll.loss == 0 && toll.pins == 0) return {};
  const int room = PinsToRout(view_.rules(), target.unit) - target.now.pins;
  if (room <= 1) toll.loss = std::max(toll.loss, std::min(1.0F, toll.pins));
  // Only a unit's end takes it out of the mission; losses short of that count for less.
  return {.material = toll.loss * material_[target.id] * future_,
          .mission = toll.loss * (0.6F + 0.4F * toll.loss) * stake_[target.id],
          .pinning = toll.pins * (1 - toll.loss) * PinCost(target)};
}

Gain Appraisal::Shoot(const Piece& firer, const Piece& target, ArmSet arms) const {
  const std::optional<Situation> situation = Survey(view_, firer, target);
  return situation
             ? GainFrom(estimator_.Shoot(view_.rules(), firer, target, *situation, arms), target)
             : Gain{};
}

float Appraisal::BestShot(const Piece& firer, bool may_turn) const {
  const UnitState firing = Ordered(firer.now, Order::kFire);
  float best = 0;
  for (const int id : Members(view_.Enemies(firer))) {
    const Piece target = view_.piece(id);
    std::optional<Situation> situation = Survey(view_, firer, target);
    if (!situation) continue;
    situation->is_ahead = situation->is_ahead || may_turn;
    const Toll toll =
        estimator_.Shoot(view_.rules(), firer.As(firing), target, *situation, firer.unit.AllArms());
    best = std::max(best, GainFrom(toll, target).Total());
  }
  return best;
}

float Appraisal::Opportunity(int unit) const {
  if (!Has(has_opportunity_, unit)) {
    opportunity_[unit] = view_.IsOnTable(unit) ? BestShot(view_.piece(unit), false) : 0;
    Insert(has_opportunity_, unit);
  }
  return opportunity_[unit];
}

float Appraisal::AssaultDanger(const Piece& enemy, const Piece& piece) const {
  if (enemy.unit.IsVehicle() || enemy.unit.type == UnitType::kGun || enemy.unit.is_spotter)
    return 0;
  if (!Within(view_.At(enemy), view_.At(piece), view_.rules().movement[enemy.unit.type].run))
    return 0;
  if (view_.board().spot(piece.now.spot).storey > 0 ||
      view_.board().spot(enemy.now.spot).storey > 0)
    return 0;
  const Clash clash = ClashOf(view_, enemy, piece, view_.IsInside(piece));
  const float profit = GainFrom({.loss = clash.defender_loss}, piece).Total() -
                       GainFrom({.loss = clash.attacker_loss}, enemy).Total();
  return std::max(0.0F, profit) * (view_.AwaitsOrder(enemy.id) ? 1 : chance_of_next_turn() / 2);
}

Danger Appraisal::DangerTo(const Piece& piece) const {
  const UnitState standing = Ordered(piece.now, Order::kNone);
  Danger danger;
  for (const int id : Members(view_.Enemies(piece))) {
    const UnitState firing = Ordered(view_.piece(id).now, Order::kFire);
    const Piece enemy = view_.piece(id).As(firing);
    danger.assault = std::max(danger.assault, AssaultDanger(enemy, piece));
    const std::optional<Situation> situation = Survey(view_, enemy, piece);
    if (!situation) continue;
    // An enemy that has better things to shoot at is less of a danger.
    const auto drawn_fire = [&](const Piece& target) {
      const Toll toll =
          estimator_.Shoot(view_.rules(), enemy, target, *situation, enemy.unit.AllArms());
      const float gain = GainFrom(toll, target).Total();
      return gain > 0 ? gain * gain / (gain + Opportunity(id)) : 0;
    };
    const float upright = drawn_fire(piece.As(standing));
    danger.later += upright * chance_of_next_turn();
    if (view_.AwaitsOrder(id)) danger.now += piece.IsDown() ? drawn_fire(piece) : upright;
    const bool moves = piece.now.order == Order::kAdvance || piece.now.order == Order::kRun;
    if (moves && view_.piece(id).now.order == Order::kAmbush) danger.now += upright;
  }
  return danger;
}

}  // namespace ortona
