#include "agents/features/gunnery.h"

#include <algorithm>

#include "env/rules/artillery/bombard.h"
#include "env/rules/artillery/drift.h"
#include "env/rules/artillery/shelling.h"
#include "env/rules/buildings/buildings.h"
#include "env/rules/kernel/abilities.h"

namespace ortona {
namespace {

// How many times a cloud pins a unit that it lands on, if that stays put.
constexpr float kTurnsOfGas = 1.2F;
constexpr Length kLongDrift = Inches(4);

// The share of a unit that it can expect to lose as its cover is blown away (10.11).
float BailingOut(const View& view, const Piece& target, int bombard) {
  const int level = view.board().CoverAt(target.now.spot, view.state().terrain);
  if (bombard == 0 || level == 0 || target.unit.IsVehicle() || IsBunker(view, target.now.spot))
    return 0;
  const float each =
      std::clamp(static_cast<float>(11 - ScoreToBombard(view.rules(), bombard)) / 10, 0.0F, 1.0F);
  const int original = std::max<int>(level, view.board().spot(target.now.spot).cover);
  float share = static_cast<float>(view.rules().tokens.bail_out[original - 1]) / 10;
  // Each level but the last only brings that nearer.
  for (int left = level; left > 0; --left) share *= each;
  return share / static_cast<float>(level);
}

Gain Best(const Gain& a, const Gain& b) { return b.Total() > a.Total() ? b : a; }

}  // namespace

Length RadiusOfShell(const Ruleset& rules, const Piece& firer, int arm) {
  if (arm != kBarrageArm)
    return Inches(firer.unit.arms[arm].weapon.ordnance) + rules.tokens.unit_radius;
  // The better of two dice is about 1 more.
  return Inches(rules.barrage.radius.TwiceMean()) / 2 +
         (HasPerk(firer, Perk::kWideBarrage) ? kInch : 0);
}

float ChanceToLandOn(Point unit, Point token, Length radius) {
  const Length reach = radius + kLongDrift;
  if (!Within(unit, token, reach)) return 0;
  const float nearness = 1 - static_cast<float>(Distance(unit, token)) / static_cast<float>(reach);
  return std::min(0.9F, static_cast<float>(radius + kInch) / (kLongDrift + kInch)) * nearness;
}

float Lingering(const Appraisal& appraisal, const Piece& piece) {
  const View& view = appraisal.view();
  if (!piece.unit.can_move || piece.now.immobilised) return 1;
  const bool is_settled = piece.unit.is_team || view.IsInside(piece) ||
                          piece.now.order == Order::kDown ||
                          view.game().ObjectivesAt(piece.now.spot) != 0;
  return is_settled ? 0.8F : 0.4F;
}

Gain GainOfShell(const Appraisal& appraisal, const Piece& firer, int arm, const Piece& target,
                 bool is_direct) {
  const View& view = appraisal.view();
  const Ruleset& rules = view.rules();
  const Situation situation = UnderShell(view, firer, target);
  Salvo salvo = PlanShell(rules, firer, arm, target, situation, is_direct);
  if (arm == kBarrageArm) salvo.hit = {rules.barrage.hit, false};
  ExpectedDamage damage =
      EstimateShellDamage(rules, target, salvo, situation.target_inside && !is_direct);
  if (arm == kBarrageArm) damage.pins = static_cast<float>(rules.barrage.pins.TwiceMean()) / 2;
  damage.loss += (1 - damage.loss) * BailingOut(view, target, salvo.weapon->bombard);
  if (!is_direct && IsBunker(view, target.now.spot)) damage.loss = 0;
  return appraisal.GainFrom(damage, target);
}

Gunnery::Gunnery(const Appraisal& appraisal, const Piece& firer, int arm, bool is_direct,
                 bool later)
    : appraisal_(appraisal) {
  const View& view = appraisal.view();
  if (arm != kBarrageArm) ordnance_ = firer.unit.arms[arm].weapon.ordnance;
  radius_ = RadiusOfShell(view.rules(), firer, arm);
  for (const int id : Members(view.state().on_table)) {
    const Piece target = view.piece(id);
    float share = target.side() == firer.side() ? -1 : 1;
    if (later) share *= Lingering(appraisal, target);
    // One that can still react gives up its order instead, if that costs it less.
    if (!later && view.AwaitsOrder(id)) share *= 0.7F;
    targets_.push_back(
        {view.At(target), GainOfShell(appraisal, firer, arm, target, is_direct) * share});
  }
}

void Gunnery::LoadGas(const Piece& firer, int arm) {
  const View& view = appraisal_.view();
  radius_ = view.rules().tokens.unit_radius + Inches(firer.unit.arms[arm].weapon.smoke) / 2;
  targets_.clear();
  // The cloud drifts before each turn in which it may pin.
  const float turns = kTurnsOfGas * appraisal_.future() * appraisal_.chance_of_next_turn();
  for (const int id : Members(view.state().on_table)) {
    const Piece target = view.piece(id);
    if (target.unit.type != UnitType::kInfantry) continue;
    const float pins =
        turns * Lingering(appraisal_, target) * static_cast<float>(view.rules().tokens.gas_pins);
    targets_.push_back({view.At(target), appraisal_.GainFrom({.pins = pins}, target) *
                                             (target.side() == firer.side() ? -1.0F : 1.0F)});
  }
}

bool Gunnery::IsNearAnyone(Point at, Length margin) const {
  return std::ranges::any_of(
      targets_, [&](const Target& target) { return Within(target.at, at, radius_ + margin); });
}

Gain Gunnery::Landing(Point at) const {
  Gain gain;
  for (const Target& target : targets_) {
    if (Within(target.at, at, radius_)) gain = gain + target.gain;
  }
  return gain;
}

Gain Gunnery::AtToken(Point token) const {
  const Ruleset& rules = appraisal_.view().rules();
  const Map& map = appraisal_.view().game().map();
  const int sides = rules.tokens.most_drift;
  Gain gain;
  for (const Target& target : targets_) {
    if (!Within(target.at, token, radius_ + Inches(std::max(sides, ordnance_)))) continue;
    // It counts on one aim token to shorten the drift. A wild roll is taken to miss.
    int landings = Within(target.at, token, radius_) ? sides : 0;
    for (int roll = 1; roll <= sides; ++roll) {
      int inches = rules.drift == Drift::kOrdnance ? ordnance_ : roll;
      if (rules.drift == Drift::kD5Capped) inches = std::min(roll, ordnance_);
      for (int direction = kWildDrift + 1; direction < kNoDrift; ++direction)
        landings += static_cast<int>(
            Within(target.at, token + DriftOf(map, direction, inches - 1), radius_));
    }
    gain =
        gain + target.gain * (static_cast<float>(landings) / static_cast<float>(kNoDrift * sides));
  }
  return gain;
}

Gain Gunnery::NearToken(Point token) const {
  Gain gain;
  for (const Target& target : targets_) {
    if (const float chance = ChanceToLandOn(target.at, token, radius_); chance > 0)
      gain = gain + target.gain * chance;
  }
  return gain;
}

Gain Gunnery::InFlight(const Impact& impact, int aim) const {
  const Map& map = appraisal_.view().game().map();
  Gain best = Landing(LandingOf(map, impact));
  for (int way = 0; impact.direction == kWildDrift && way < kCount<Facing>; ++way) {
    const Gain blown = Landing(LandingOf(map, Blown(map, impact, static_cast<Facing>(way))));
    if (way == 0 || blown.Total() < best.Total()) best = blown;
  }
  if (aim == 0) return best;
  // A token that is kept has its uses too.
  constexpr float kAfterSpending = 0.95F;
  const auto consider = [&](Word word) {
    best = Best(best, InFlight(Aimed(impact, word), aim - 1) * kAfterSpending);
  };
  if (impact.direction > kWildDrift) consider(Word::kAimLeft);
  if (impact.direction < kNoDrift) consider(Word::kAimRight);
  if (impact.distance > 0) consider(Word::kAimShorter);
  if (impact.distance < appraisal_.view().rules().tokens.most_drift) consider(Word::kAimLonger);
  return best;
}

Gain Gunnery::Adjusted(Point token) const {
  const Board& board = appraisal_.view().board();
  const Length reach = appraisal_.view().rules().tokens.adjust;
  Gain best = AtToken(token);
  if (!IsNearAnyone(token, reach + Inches(appraisal_.view().rules().tokens.most_drift)))
    return best;
  for (int way = 0; way < kCount<Facing>; ++way) {
    const Point to = board.At(
        board.NearestLatticeSpot(token + Toward(static_cast<Facing>(way), reach - kInch / 2)));
    if (Within(to, token, reach)) best = Best(best, AtToken(to));
  }
  return best;
}

}  // namespace ortona
