#include "agents/scripted/answers.h"

#include "agents/scripted/position.h"
#include "env/analysis/odds.h"

namespace ortona {
namespace {

// A one-shot weapon is kept for a shot that is worth this much.
constexpr float kOneShotWorth = 0.12F;

// What a unit would get from the order that it still has to come.
float OrderWorth(const Appraisal& appraisal, const Piece& piece) {
  const View& view = appraisal.view();
  const float moving =
      0.08F * appraisal.Material(piece.id) * appraisal.future() +
      std::max(0.0F, appraisal.Stake(piece.id) - appraisal.Claim(piece.id, piece.now.spot));
  const bool by_objectives = view.game().mission().victory == Victory::kObjectives;
  const float shedding = piece.now.pins > 0 ? appraisal.PinCost(piece) : 0;
  return static_cast<float>(ChanceToObey(view, piece, Order::kFire)) *
         (appraisal.Opportunity(piece.id) + shedding + (by_objectives ? moving : 0.05F));
}

void AddGoingDown(const Appraisal& appraisal, const Task& task, Factors& factors) {
  const View& view = appraisal.view();
  const Piece piece = view.piece(task.unit);
  UnitState down = piece.now;
  down.order = Order::kDown;
  const Piece firer = view.piece(task.target);
  factors[Factor::kLosses] = appraisal.Shoot(firer, piece.As(down), task.arms).Total() -
                             appraisal.Shoot(firer, piece, task.arms).Total();
  factors[Factor::kDangerNow] =
      appraisal.DangerTo(piece.As(down)).now - appraisal.DangerTo(piece).now;
  factors[Factor::kOrderLost] = OrderWorth(appraisal, piece);
  factors[Factor::kDown] = 1;
}

void AddKeepingOrder(const Appraisal& appraisal, const Piece& piece, Factors& factors) {
  factors[Factor::kOrderLost] = OrderWorth(appraisal, piece);
  if (piece.now.order == Order::kDown && piece.now.pins > 0)
    factors[Factor::kPinsShed] = appraisal.PinCost(piece);
  if (piece.now.order == Order::kAmbush)
    factors[Factor::kLyingInWait] = appraisal.Material(piece.id) * appraisal.future();
}

void AddFacing(const Appraisal& appraisal, const Piece& piece, Facing facing, Factors& factors) {
  const View& view = appraisal.view();
  UnitState turned = piece.now;
  turned.facing = facing;
  AddEnemyFactors(appraisal, piece.As(turned), false, factors);
  const int eighths = Index(
      Turned(facing, -Index(NearestFacing(BearingOfEnemy(view, piece.side(), view.At(piece))))));
  factors[Factor::kPreference] =
      -0.04F * appraisal.Material(piece.id) * static_cast<float>(std::min(eighths, 8 - eighths));
}

void AddTrajectory(const Appraisal& appraisal, const Task& task, bool indirect, Factors& factors) {
  const View& view = appraisal.view();
  const Piece firer = view.piece(task.unit);
  const Piece target = view.piece(task.target);
  if (const std::optional<Situation> situation = Survey(view, firer, target)) {
    AddGain(appraisal.GainFrom(
                TollOf(view.rules(), firer, target, *situation, {task.arms, indirect}), target),
            factors);
  }
}

void AddShot(const Appraisal& appraisal, const Task& task, int target, ArmSet arms,
             Factors& factors) {
  const View& view = appraisal.view();
  const Piece firer = view.piece(task.unit);
  const Piece victim = view.piece(target);
  if (const std::optional<Situation> surveyed = Survey(view, firer, victim)) {
    const Situation situation = Screened(view, firer, victim, *surveyed);
    AddGain(appraisal.GainFrom(
                appraisal.estimator().Shoot(view.rules(), firer, victim, situation, arms), victim),
            factors);
  }
  if (task.kind == TaskKind::kTarget && firer.unit.arms[Lowest(arms)].weapon.one_shot) {
    factors[Factor::kPreference] = -kOneShotWorth * appraisal.future();
  }
}

}  // namespace

Factors FactorsOfAnswer(const Appraisal& appraisal, Action action) {
  const View& view = appraisal.view();
  const Task& task = view.state().choice();
  Factors factors;
  if (action == Say(Word::kNo) || action == Say(Word::kHoldFire)) return factors;
  switch (task.kind) {
    case TaskKind::kDeployUnit: {
      // Weapons that need a field of fire wait to see where the enemy stands.
      const Unit& unit = view.game().unit(ToUnit(task.side, action));
      factors[Factor::kPreference] =
          unit.has_facing || unit.is_team || unit.rank != Rank::kNone ? -0.2F : 0;
      break;
    }
    case TaskKind::kFacing:
      AddFacing(appraisal, view.piece(task.unit), ToFacing(action), factors);
      break;
    case TaskKind::kTarget:
      AddShot(appraisal, task, ToUnit(task.side, action),
              view.game().unit(task.unit).volleys[task.amount], factors);
      break;
    case TaskKind::kFriendlyFire:
      AddShot(appraisal, task, ToUnit(task.side, action), view.game().unit(task.unit).AllArms(),
              factors);
      break;
    case TaskKind::kAmbush:
    case TaskKind::kDefensiveFire:
      AddShot(appraisal, task, task.target, view.game().unit(task.unit).AllArms(), factors);
      break;
    case TaskKind::kTrajectory:
      AddTrajectory(appraisal, task, action == Say(Word::kIndirect), factors);
      break;
    case TaskKind::kGoDown:
      AddGoingDown(appraisal, task, factors);
      break;
    case TaskKind::kKeepOrder:
      AddKeepingOrder(appraisal, view.piece(task.unit), factors);
      break;
    case TaskKind::kCasualty: {
      constexpr EnumArray<Role, float> kPrize{{0.4F, 0.15F, 0.2F, 0.1F, 0}};
      factors[Factor::kPreference] = kPrize[ToRole(action)];
      break;
    }
    default:
      break;
  }
  return factors;
}

}  // namespace ortona
