#include "agents/features/bombing.h"

#include <algorithm>

#include "agents/features/gunnery.h"
#include "env/rules/artillery/air_strike.h"
#include "env/rules/artillery/demolition.h"
#include "env/rules/artillery/flak.h"
#include "env/rules/buildings/buildings.h"
#include "env/rules/buildings/collapse.h"

namespace ortona {
namespace {

ExpectedDamage DamageOfBomb(const View& view, const Piece& firer, Bomb bomb, const Piece& target,
                            Point from) {
  const bool is_overhead = bomb != Bomb::kCharge && view.IsInside(target);
  if (is_overhead && IsBunker(view, target.now.spot)) return {};
  const Salvo salvo = PlanBomb(view, firer, bomb, target, from);
  const DiceSum bullets = StrafingHits(view.rules());
  ExpectedDamage damage =
      EstimateShellDamage(view.rules(), target, salvo, is_overhead && bomb != Bomb::kStrafer);
  // Each further hit of a burst takes its share of what is left.
  const float each = damage.loss;
  for (int hit = 1; bomb == Bomb::kStrafer && 2 * hit < bullets.TwiceMean(); ++hit)
    damage.loss += (1 - damage.loss) * each;
  return damage;
}

float MeanFlakHits(const View& view, const Piece& piece, Point at) {
  const float hit =
      static_cast<float>(ChanceToHit({FlakScore(view.rules(), piece), false})) / kCertain;
  float hits = 0;
  for (const int index : Members(FlakBearingOn(view, piece, at))) {
    const Arm& arm = piece.unit.arms[index];
    const int twice_each = arm.weapon.shell ? arm.weapon.shell->hits.TwiceMean() : 2;
    hits += hit * static_cast<float>(FlakDice(piece, arm) * twice_each) / 2;
  }
  return hits;
}

// For a charge on `spot`, taking each total of its dice to be as likely as any other.
float ChanceToBringDown(const View& view, SpotId spot) {
  const std::optional<Shell>& shell = view.rules().demolition.charge.shell;
  if (!shell || !view.board().IsRoom(spot) || IsBunker(view, spot)) return 0;
  const int enough = shell->hits.Max() + 1 - HitsToCollapse(view.rules(), *shell);
  return std::clamp(static_cast<float>(enough) / static_cast<float>(shell->hits.Max() + 1), 0.0F,
                    1.0F);
}

// Harm to a friend counts against it.
float Enmity(const Piece& piece, const Piece& victim) {
  return victim.side() == piece.side() ? -1 : 1;
}

}  // namespace

Gain GainOfAirAttack(const Appraisal& appraisal, const Piece& observer, const Piece& target) {
  const View& view = appraisal.view();
  ExpectedDamage mean;
  for (int roll = 1; roll <= 6; ++roll) {
    const ExpectedDamage damage = DamageOfBomb(
        view, observer, AircraftOn(view.rules(), observer, roll), target, view.At(observer));
    mean = {mean.loss + damage.loss / 6, mean.pins + damage.pins / 6};
  }
  Gain gain = appraisal.GainFrom(mean, target) * Enmity(observer, target);
  const float pins = static_cast<float>(TwiceMeanAirStrikePins(view.rules())) / 2;
  for (const int id : Members(view.state().on_table)) {
    const Piece near = view.piece(id);
    if (Within(view.At(near), view.At(target), AirStrikeRadius(view.rules())))
      gain = gain + appraisal.GainFrom({.pins = pins}, near) * Enmity(observer, near);
  }
  return gain;
}

float ChanceToGetThrough(const View& view, const Piece& observer, int target, Facing from) {
  const Point at = ApproachPoint(view, target, from);
  float hits = 0;
  for (const int id : Members(view.state().on_table)) {
    const Piece piece = view.piece(id);
    const int fires =
        piece.side() == observer.side() ? std::max(0, ScoreToHoldFire(view.rules(), piece) - 1) : 6;
    hits += MeanFlakHits(view, piece, at) * static_cast<float>(fires) / 6;
  }
  // It is a little under a half where the mean is just enough.
  const float share = hits / (static_cast<float>(HitsToStop(view.rules(), false)) - 0.3F);
  return 1 / (1 + share * share * share);
}

float ChanceToGetThrough(const View& view, const Piece& observer, int target) {
  float best = 0;
  for (int way = 0; way < kCount<Facing> && best < 1; ++way)
    best = std::max(best, ChanceToGetThrough(view, observer, target, static_cast<Facing>(way)));
  return best;
}

Gain GainOfCharge(const Appraisal& appraisal, const Piece& layer, SpotId spot, bool later) {
  const View& view = appraisal.view();
  Gain gain;
  const float collapses = ChanceToBringDown(view, spot);
  for (const int id : Members(view.state().on_table)) {
    const Piece victim = id == layer.id ? layer : view.piece(id);
    if (later && id == layer.id) continue;
    ExpectedDamage damage;
    if (PlaceUnderCharge(view, victim, spot))
      damage = DamageOfBomb(view, layer, Bomb::kCharge, victim, view.board().At(spot));
    if (collapses > 0 && view.IsInside(victim) && FiguresBuried(view, victim, spot) != 0)
      damage.loss += (1 - damage.loss) * collapses;
    if (damage.loss == 0 && damage.pins == 0) continue;
    gain = gain + appraisal.GainFrom(damage, victim) *
                      (Enmity(layer, victim) * (later ? Lingering(appraisal, victim) : 1));
  }
  return gain;
}

Gain GainOfDetonating(const Appraisal& appraisal, const Piece& piece, SpotId to) {
  const View& view = appraisal.view();
  const std::optional<SpotId> charge = PlaceOfCharge(view, piece.id);
  if (!charge || !IsFarEnoughToDetonate(view, piece.now.spot, to)) return {};
  UnitState gone = piece.now;
  gone.spot = to;
  const Gain gain = GainOfCharge(appraisal, piece.As(gone), *charge, false);
  return gain.Total() > 0 ? gain : Gain{};
}

}  // namespace ortona
