#include "agents/scripted/answers_support.h"

#include "agents/features/bombing.h"
#include "agents/scripted/placement.h"
#include "agents/scripted/support.h"
#include "env/rules/artillery/demolition.h"
#include "env/rules/kernel/tokens.h"

namespace ortona {
namespace {

// Loopholes that look straight at the enemy are worth this share of the unit.
constexpr float kLoopholesWorth = 0.05F;

Gain GainOfRetargeting(const Appraisal& appraisal, const Piece& observer, int target) {
  const View& view = appraisal.view();
  const std::optional<int> late = FindToken(view.state(), TokenKind::kAirStrike, observer.id);
  const UnitId old = late ? view.state().tokens[*late].target : kNoUnit;
  const Gain gain = GainOfAirStrike(appraisal, observer, target);
  if (old == kNoUnit || !view.IsOnTable(old)) return gain;
  return gain + GainOfAirStrike(appraisal, observer, old) * -1;
}

float WorthOfLoopholes(const Appraisal& appraisal, const Piece& piece, const Opening& wall) {
  const Point bearing = BearingOfEnemy(appraisal.view(), piece.side(), wall.at);
  const float ahead = static_cast<float>(Dot(Direction(wall.outward), bearing)) /
                      static_cast<float>(1 + Distance({}, bearing));
  return kLoopholesWorth * appraisal.Material(piece.id) * ahead;
}

}  // namespace

void AddSupport(const Appraisal& appraisal, const Task& task, Action action, Factors& factors) {
  using enum TaskKind;
  const View& view = appraisal.view();
  const Piece piece = view.piece(task.unit);
  const float sign = task.side == piece.side() ? 1 : -1;
  if (task.kind == kAirStrike) {
    AddGain(GainOfAirStrike(appraisal, piece, ToUnit(task.side, action)), factors);
  } else if (task.kind == kRetarget) {
    AddGain(GainOfRetargeting(appraisal, piece, ToUnit(task.side, action)), factors);
  } else if (task.kind == kStrayAircraft) {
    const UnitId target = ToUnit(task.side, action);
    AddGain(GainOfAirAttack(appraisal, piece, view.piece(target)) *
                (sign * ChanceToGetThrough(view, piece, target)),
            factors);
  } else if (task.kind == kApproach) {
    AddGain(GainOfAirAttack(appraisal, piece, view.piece(task.target)) *
                (sign * ChanceToGetThrough(view, piece, task.target, ToFacing(action))),
            factors);
  } else if (task.kind == kLayCharge) {
    factors = FactorsOfLayingCharge(appraisal, piece, ToSpot(action));
  } else if (task.kind == kDetonate) {
    if (const std::optional<SpotId> charge = PlaceOfCharge(view, piece.id))
      AddGain(GainOfCharge(appraisal, piece, *charge, false), factors);
    factors[Factor::kPreference] = -0.005F;  // A charge with nobody near is better kept.
  } else if (task.kind == kLoopholes) {
    factors[Factor::kPreference] =
        WorthOfLoopholes(appraisal, piece, view.board().opening(ToOpening(view.board(), action)));
  }
}

}  // namespace ortona
