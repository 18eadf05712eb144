// The factors of the choices that smoke, barrages and blast tokens bring.

#include <algorithm>

#include "agents/scripted/answers.h"
#include "agents/scripted/answers_support.h"
#include "agents/scripted/placement.h"
#include "agents/scripted/support.h"
#include "env/rules/artillery/barrage.h"
#include "env/rules/artillery/drift.h"
#include "env/rules/artillery/ordnance.h"
#include "env/rules/artillery/shelling.h"
#include "env/rules/kernel/tokens.h"
#include "env/rules/movement/destinations.h"

namespace ortona {
namespace {

// What an aim token that is kept may yet be worth.
constexpr float kAimWorth = 0.004F;

// A second token on one unit does less than the first.
float Crowding(const View& view, Side side, Point at) {
  float share = 1;
  for (const Token& token : view.state().placed_tokens()) {
    if (IsBlastTokenOf(token, side) && Within(token.at.point(), at, Inches(3))) share *= 0.8F;
  }
  return share;
}

}  // namespace

void Answerer::PrepareGunnery() {
  using enum TaskKind;
  if (task_.unit == kNoUnit) return;
  const Piece firer = view_.piece(task_.unit);
  if (task_.kind == kBarrage || task_.kind == kStrayBarrage || task_.kind == kMoveBarrage) {
    gunnery_.emplace(appraisal_, firer, kBarrageArm, false, task_.kind != kStrayBarrage);
  } else if (task_.kind == kGun) {
    const int arm = Lowest(task_.arms);
    gunnery_.emplace(appraisal_, firer, arm, !FiresIndirectly(view_, firer, firer.unit.arms[arm]),
                     false);
  } else if (firer.unit.ordnance != 0 &&
             (task_.kind == kPlaceToken || task_.kind == kAim || task_.kind == kDrift)) {
    gunnery_.emplace(appraisal_, firer, Lowest(firer.unit.ordnance), false,
                     task_.kind == kPlaceToken);
  }
  if (gunnery_ && firer.unit.ordnance != 0 && view_.state().shooting.round == TokenKind::kGas)
    gunnery_->LoadGas(firer, Lowest(firer.unit.ordnance));
}

void Answerer::AddRound(Point at, bool may_drift, Factors& factors) const {
  const TokenKind round = view_.state().shooting.round;
  if (round == TokenKind::kSmoke) {
    const int across = view_.game().unit(task_.unit).MainGun().weapon.smoke;
    factors[Factor::kScreening] += WorthOfSmoke(appraisal_, task_.side, at, across);
  } else if (gunnery_) {
    AddGain(may_drift ? gunnery_->AtToken(at) : gunnery_->Landing(at), factors);
  }
}

// For one that is moved, it is the gain over where it is.
void Answerer::AddBarrage(Point at, Factors& factors) const {
  const TokenKind kind = BarrageKind(task_);
  const auto add = [&](Point point, float share) {
    if (kind == TokenKind::kSmokeBarrage) {
      factors[Factor::kScreening] +=
          share * WorthOfSmoke(appraisal_, task_.side, point, BarrageAcross(view_.rules(), kind),
                               task_.kind != TaskKind::kStrayBarrage);
    } else if (gunnery_) {
      AddGain(gunnery_->Landing(point) * (task_.side == SideOf(task_.unit) ? share : -share),
              factors);
    }
  };
  add(at, 1);
  if (const std::optional<int> late = FindToken(view_.state(), kind, task_.unit);
      late && task_.kind == TaskKind::kMoveBarrage)
    add(view_.state().tokens[*late].at.point(), -1);
}

void Answerer::AddFallingBack(SpotId spot, Factors& factors) const {
  const Piece piece = view_.piece(task_.unit);
  const Impact& impact = view_.state().impact;
  const UnitState gone = MovedTo(view_, piece, Order::kNone, spot);
  if (IsUnder(view_, spot, impact.at.point(), Inches(impact.radius))) {
    factors[Factor::kLosses] = GainOfShell(appraisal_, view_.piece(task_.target),
                                           Lowest(task_.arms), piece.As(gone), impact.is_direct)
                                   .Total();
  }
  const Footings footings(appraisal_, piece);
  const Factors there = footings.FactorsAt(spot);
  const Factors here = footings.FactorsAt(piece.now.spot);
  for (int i = 0; i < kCount<Factor>; ++i) factors.values[i] += there.values[i] - here.values[i];
}

void Answerer::AddReaction(Action action, Factors& factors) const {
  const Piece piece = view_.piece(task_.unit);
  const Impact& impact = view_.state().impact;
  const auto harm = [&](const Piece& target) {
    return GainOfShell(appraisal_, view_.piece(task_.target), Lowest(task_.arms), target,
                       impact.is_direct)
        .Total();
  };
  UnitState down = piece.now;
  down.order = Order::kDown;
  float left = harm(piece.As(down));
  factors[Factor::kOrderLost] = appraisal_.OrderWorth(piece);
  if (action == Say(Word::kFallBack)) {
    left = harm(piece);
    SpotsAwayFromShell(view_, piece).ForEach([&](SpotId spot) {
      if (!IsUnder(view_, spot, impact.at.point(), Inches(impact.radius))) left = 0;
    });
    // It may yet end somewhere useful.
    factors[Factor::kOrderLost] *= 0.7F;
  }
  factors[Factor::kLosses] = left - harm(piece);
}

void Answerer::AddGunnery(Action action, Factors& factors) const {
  using enum TaskKind;
  if (task_.unit == kNoUnit) return;
  const Piece piece = view_.piece(task_.unit);
  const Map& map = view_.game().map();
  const Impact& impact = view_.state().impact;
  const Point at = IsSpot(view_.board(), action) ? view_.board().At(ToSpot(action)) : Point{};
  const bool is_own_gun = task_.arms != 0 && piece.unit.ordnance != 0 &&
                          FiresIndirectly(view_, piece, piece.unit.MainGun());
  switch (task_.kind) {
    case kBarrage:
    case kSmokeBarrage:
    case kStrayBarrage:
    case kMoveBarrage:
      return AddBarrage(at, factors);
    case kSmoke:
    case kStraySmoke:
      factors[Factor::kScreening] = WorthOfSmoke(appraisal_, task_.side, at,
                                                 piece.unit.arms[Lowest(task_.arms)].weapon.smoke);
      return;
    case kLaying:
      factors = FactorsOfLaying(appraisal_, piece, action == Say(Word::kIndirect));
      return;
    case kAdjust:
      return AddGain(GainOfAdjusting(appraisal_, piece, is_own_gun, ToSpot(action), std::nullopt),
                     factors);
    case kAdjustTo:
      return AddGain(GainOfAdjusting(appraisal_, piece, is_own_gun, task_.spot, at), factors);
    case kReact:
      return AddReaction(action, factors);
    case kFallBack:
      return AddFallingBack(ToSpot(action), factors);
    case kGun:
      return AddRound(at, FiresIndirectly(view_, piece, piece.unit.arms[Lowest(task_.arms)]),
                      factors);
    default:
      break;
  }
  if (!gunnery_) return AddSupport(appraisal_, task_, action, factors);
  if (task_.kind == kPlaceToken)
    AddGain(gunnery_->AtToken(at) * Crowding(view_, task_.side, at), factors);
  if (task_.kind == kDrift)
    AddGain(gunnery_->Landing(LandingOf(map, Blown(map, impact, ToFacing(action)))) * -1, factors);
  if (task_.kind != kAim) return;
  factors[Factor::kPreference] = -kAimWorth;
  const Impact aimed = Aimed(impact, static_cast<Word>(action));
  if (view_.state().shooting.round == TokenKind::kBlast) {
    AddGain(gunnery_->InFlight(aimed, std::min(3, piece.now.aim - 1)) +
                gunnery_->InFlight(impact, 0) * -1,
            factors);
    return;
  }
  Factors before;
  if (aimed.direction != kWildDrift) AddRound(LandingOf(map, aimed), false, factors);
  if (impact.direction != kWildDrift) AddRound(LandingOf(map, impact), false, before);
  for (int i = 0; i < kCount<Factor>; ++i) factors.values[i] -= before.values[i];
}

}  // namespace ortona
