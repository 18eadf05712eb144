#include "agents/scripted/answers.h"

#include "agents/scripted/placement.h"
#include "agents/scripted/support.h"
#include "env/rules/artillery/ordnance.h"
#include "env/rules/assault/assault.h"
#include "env/rules/buildings/barricades.h"
#include "env/rules/movement/steering.h"

namespace ortona {
namespace {

// A one-shot weapon is kept for a shot that is worth this much.
constexpr float kOneShotWorth = 0.12F;

// Beyond this, an enemy is no reason to use up the furniture.
constexpr float kInchesToFortify = 26;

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
  factors[Factor::kOrderLost] = appraisal.OrderWorth(piece);
  factors[Factor::kDown] = 1;
}

void AddKeepingOrder(const Appraisal& appraisal, const Piece& piece, Factors& factors) {
  factors[Factor::kOrderLost] = appraisal.OrderWorth(piece);
  if (piece.now.order == Order::kDown && piece.now.pins > 0)
    factors[Factor::kPinsShed] =
        appraisal.PinCost(piece) *
        std::min<float>(
            piece.now.pins,
            static_cast<float>(appraisal.view().rules().pins.shed_by_staying_down.TwiceMean()) / 2);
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
    AddGain(
        appraisal.GainFrom(
            EstimateDamage(view.rules(), firer, target, *situation, {task.arms, indirect}), target),
        factors);
  }
}

void AddShot(const Appraisal& appraisal, const Task& task, int target, ArmSet arms,
             Factors& factors) {
  const View& view = appraisal.view();
  const Piece firer = view.piece(task.unit);
  const Piece victim = view.piece(target);
  if (view.IsInside(firer) || view.IsSplit(firer) || view.IsSplit(victim)) {
    AddGain(appraisal.Shoot(firer, victim, arms), factors);
  } else if (const std::optional<Situation> surveyed = Survey(view, firer, victim)) {
    const Situation situation = Screened(view, firer, victim, *surveyed);
    AddGain(appraisal.GainFrom(appraisal.estimator().Shoot(firer, victim, situation, arms), victim),
            factors);
  }
  const bool is_reaction = task.kind == TaskKind::kAmbush || task.kind == TaskKind::kDefensiveFire;
  if (const ArmSet gun = is_reaction ? GunBearingOn(view, firer, victim.now.spot) : 0; gun != 0)
    AddGain(Gunnery(appraisal, firer, Lowest(gun), true, false).Landing(view.At(victim)), factors);
  if (task.kind == TaskKind::kTarget && firer.unit.arms[Lowest(arms)].weapon.one_shot) {
    factors[Factor::kPreference] = -kOneShotWorth * appraisal.future();
  }
}

// For the attack that waits on the answer, or else for whoever may walk into its ambush.
void AddLoading(const Appraisal& appraisal, const Piece& firer, bool is_he, Factors& factors) {
  const View& view = appraisal.view();
  UnitState loaded = firer.now;
  loaded.Set(is_he ? Status::kLoadedHe : Status::kLoadedSolidShot);
  for (const Task& task : std::span(view.state().pending).first(view.state().depth)) {
    if (task.kind == TaskKind::kAttack && task.unit == firer.id)
      return AddGain(appraisal.Shoot(firer.As(loaded), view.piece(task.target), task.arms),
                     factors);
  }
  for (const int id : Members(view.Enemies(firer))) {
    const Piece enemy = view.piece(id);
    const Situation open{
        .range = std::min(Distance(view.At(firer), view.At(enemy)), firer.unit.longest_range)};
    AddGain(appraisal.GainFrom(
                appraisal.estimator().Shoot(firer.As(loaded), enemy, open, firer.unit.AllArms()),
                enemy),
            factors);
  }
}

// What `piece` saves by being at `spot` when `attacker` arrives.
float SparedFromCharge(const Appraisal& appraisal, const Piece& attacker, const Piece& piece,
                       SpotId spot) {
  const View& view = appraisal.view();
  if (Within(view.At(attacker), view.board().At(spot), MoveLength(attacker.unit, Order::kRun)))
    return 0;
  const AssaultEstimate fight =
      EstimateAssault(view, attacker, piece, InitiativeAgainst(view.rules(), false));
  return appraisal.GainFrom({.loss = fight.defender_loss}, piece).Total() -
         appraisal.GainFrom({.loss = fight.attacker_loss}, attacker).Total();
}

void AddEscape(const Appraisal& appraisal, const Task& task, SpotId spot, Factors& factors) {
  const View& view = appraisal.view();
  const Piece piece = view.piece(task.unit);
  const Piece firer = view.piece(task.target);
  UnitState gone = piece.now;
  gone.spot = spot;
  gone.facing = Heading(view, piece, Order::kAdvance, spot);
  const float spared = task.arms == 0
                           ? SparedFromCharge(appraisal, firer, piece, spot)
                           : appraisal.Shoot(firer, piece, task.arms).Total() -
                                 appraisal.Shoot(firer, piece.As(gone), task.arms).Total();
  factors[Factor::kLosses] = -spared;
  factors[Factor::kOrderLost] = appraisal.OrderWorth(piece) / 2;
  factors[Factor::kObjective] =
      appraisal.Claim(piece.id, spot) - appraisal.Claim(piece.id, piece.now.spot);
  if (spared > 0)
    factors[Factor::kDangerNow] =
        appraisal.DangerTo(piece.As(gone)).now - appraisal.DangerTo(piece).now;
}

// The openings worth blocking are those by which enemy infantry would come.
float WorthOfBarricade(const Appraisal& appraisal, const Piece& piece, int opening) {
  const View& view = appraisal.view();
  const Board& board = view.board();
  const SpotId room = board.RoomSpot(RoomToBarricadeFrom(view, piece, opening).value_or(0));
  const SpotId beyond = board.Across(opening, room);
  if (beyond == kNoSpot ||
      view.FiguresWhere(piece, [&](SpotId spot) { return spot == beyond; }) != 0)
    return -1;
  float inches = kInchesToFortify + 1;
  for (const int id : Members(view.Enemies(piece))) {
    const Piece enemy = view.piece(id);
    if (enemy.unit.type != UnitType::kInfantry || enemy.unit.is_team || enemy.unit.is_spotter)
      continue;
    const int storeys = std::abs(board.spot(beyond).storey - board.spot(enemy.now.spot).storey);
    inches = std::min(
        inches,
        static_cast<float>(ToInches(Distance(view.At(enemy), board.At(beyond))) + 3 * storeys));
  }
  return appraisal.Material(piece.id) * (1 - inches / kInchesToFortify);
}

}  // namespace

Answerer::Answerer(const Appraisal& appraisal)
    : appraisal_(appraisal), view_(appraisal.view()), task_(view_.state().choice()) {
  PrepareGunnery();
}

Factors Answerer::FactorsOf(Action action) const {
  Factors factors;
  if (action == Say(Word::kHoldFire) && task_.amount == kMainGun) {
    const Piece firer = view_.piece(task_.unit);
    AddGain(appraisal_.BestGain(firer, CoaxialArms(firer.unit), view_.Enemies(firer)), factors);
  }
  if (action == Say(Word::kNo) || action == Say(Word::kHoldFire)) return factors;
  switch (task_.kind) {
    case TaskKind::kDeployUnit: {
      // Weapons that need a field of fire wait to see where the enemy stands.
      const Unit& unit = view_.game().unit(ToUnit(task_.side, action));
      factors[Factor::kPreference] =
          unit.has_facing || unit.is_team || unit.rank != Rank::kNone ? -0.2F : 0;
      break;
    }
    case TaskKind::kFacing:
      AddFacing(appraisal_, view_.piece(task_.unit), ToFacing(action), factors);
      break;
    case TaskKind::kAimAt:
      AddGain(appraisal_.ShootAt(view_.piece(task_.unit), view_.piece(task_.target), ToSpot(action),
                                 task_.arms),
              factors);
      break;
    case TaskKind::kEscape:
      AddEscape(appraisal_, task_, ToSpot(action), factors);
      break;
    case TaskKind::kBarricade:
      factors[Factor::kFortifying] =
          WorthOfBarricade(appraisal_, view_.piece(task_.unit), ToOpening(view_.board(), action));
      break;
    case TaskKind::kWall:
      return FactorsOfBreach(appraisal_, view_.piece(task_.unit), Lowest(task_.arms),
                             ToOpening(view_.board(), action));
    case TaskKind::kTarget:
      if (IsWord(action))
        return FactorsOfSpecialShot(appraisal_, view_.piece(task_.unit), task_.amount,
                                    static_cast<Word>(action));
      AddShot(appraisal_, task_, ToUnit(task_.side, action),
              view_.game().unit(task_.unit).weapon_groups[task_.amount], factors);
      break;
    case TaskKind::kFriendlyFire:
      AddShot(appraisal_, task_, ToUnit(task_.side, action),
              view_.game().unit(task_.unit).AllArms(), factors);
      break;
    case TaskKind::kAmbush:
    case TaskKind::kDefensiveFire:
      AddShot(appraisal_, task_, task_.target, view_.game().unit(task_.unit).AllArms(), factors);
      break;
    case TaskKind::kTrajectory:
      AddTrajectory(appraisal_, task_, action == Say(Word::kIndirect), factors);
      break;
    case TaskKind::kRound:
      AddLoading(appraisal_, view_.piece(task_.unit), action == Say(Word::kShell), factors);
      break;
    case TaskKind::kGoDown:
      AddGoingDown(appraisal_, task_, factors);
      break;
    case TaskKind::kKeepOrder:
      AddKeepingOrder(appraisal_, view_.piece(task_.unit), factors);
      break;
    case TaskKind::kCasualty: {
      constexpr EnumArray<Role, float> kPrize{{0.4F, 0.15F, 0.2F, 0.1F, 0}};
      factors[Factor::kPreference] = kPrize[ToRole(action)];
      break;
    }
    default:
      AddGunnery(action, factors);
      break;
  }
  return factors;
}

}  // namespace ortona
