#include "agents/scripted/lister.h"

#include <algorithm>

#include "agents/scripted/answers_orders.h"
#include "agents/scripted/placement.h"
#include "agents/scripted/support.h"
#include "env/analysis/odds.h"
#include "env/rules/shooting/shooting.h"

namespace ortona {
namespace {

// Calls `visit(arms)` for each volley that fires beside the main one.
template <typename Visit>
void ForEachSideVolley(const Piece& firer, Visit visit) {
  for (int volley = 0; volley < std::ssize(firer.unit.weapon_groups); ++volley) {
    const ArmSet arms = firer.unit.weapon_groups[volley];
    const Arm& arm = firer.unit.arms[Lowest(arms)];
    if (volley != MainVolley(firer.unit) && !arm.coaxial && firer.Carriers(arm) != 0) visit(arms);
  }
}

// A charge that is declared may be spared its test.
float ChanceToCharge(const View& view, const Piece& piece) {
  UnitState charging = piece.now;
  charging.Set(Status::kCharging);
  return static_cast<float>(ChanceToObey(view, piece.As(charging), Order::kRun));
}

}  // namespace

Lister::Lister(const Appraisal& appraisal, const Factors& weights, Breadth breadth, UnitId unit,
               std::vector<Candidate>& out)
    : appraisal_(appraisal),
      view_(appraisal.view()),
      weights_(weights),
      breadth_(breadth),
      piece_(view_.piece(unit)),
      footings_(appraisal, piece_, breadth.minds_neighbours),
      is_tested_(view_.state().choice().kind == TaskKind::kDestination),
      out_(out) {
  if (view_.IsAboard(unit))
    down_ = idle_ = footings_.FactorsAt(view_.piece(piece_.now.carrier).now.spot);
  if (!view_.IsOnTable(unit)) return;
  const Factors footing = idle_ = footings_.FactorsAt(piece_.now.spot);
  UnitState still = piece_.now;
  still.order = Order::kNone;
  AddEnemyFactors(appraisal, piece_.As(still), false, idle_);
  down_ = idle_;
  still.order = Order::kDown;
  if (idle_[Factor::kDangerNow] > 0)
    down_[Factor::kDangerNow] =
        footing[Factor::kDangerNow] + appraisal.DangerTo(piece_.As(still)).now;
}

void Lister::List(Order order) {
  obeys_ = is_tested_ ? 1 : static_cast<float>(ChanceToObey(view_, piece_, order));
  obeying_ = piece_.now;
  obeying_.order = order;
  if (!is_tested_ && order != Order::kDown) {
    obeying_.pins =
        static_cast<uint8_t>(std::max(0, obeying_.pins - view_.rules().pins.shed_by_obeying));
  }
  if (order == Order::kFire) return ListShots();
  if (order == Order::kAdvance || order == Order::kRun) return ListMoving(order);
  Add({.order = order}, Standing(order));
}

Factors Lister::Standing(Order order) const {
  Factors factors = order == Order::kDown ? down_ : idle_;
  if (order == Order::kRally) {
    const float shed = static_cast<float>(view_.rules().pins.shed_by_rally.TwiceMean()) / 2;
    factors[Factor::kPinsShed] = appraisal_.PinCost(piece_) * std::min<float>(obeying_.pins, shed);
  }
  if (order == Order::kAmbush) AddGain(GainOfWaiting(appraisal_, piece_.As(obeying_)), factors);
  if (order == Order::kAmbush && piece_.unit.ordnance != 0) {
    const int aim = std::min(view_.rules().tokens.aim_for_ambush,
                             view_.rules().tokens.most_aim - piece_.now.aim);
    factors[Factor::kLyingInWait] =
        static_cast<float>(aim) * appraisal_.Material(piece_.id) * appraisal_.future();
  } else if (order == Order::kAmbush) {
    for (const int enemy : Members(view_.Enemies(piece_) & view_.state().waiting)) {
      if (Within(view_.At(enemy), view_.At(piece_), piece_.unit.longest_range)) {
        factors[Factor::kLyingInWait] = appraisal_.Material(piece_.id) * appraisal_.future();
      }
    }
  }
  return factors;
}

void Lister::ListShots() {
  const Piece firer = piece_.As(obeying_);
  const UnitSet targets = PossibleTargets(view_, firer);
  Gain others;
  ForEachSideVolley(
      firer, [&](ArmSet arms) { others = others + appraisal_.BestGain(firer, arms, targets); });
  const size_t first = out_.size();
  const auto add = [&](UnitId target, const Gain& gain) {
    Factors factors = idle_;
    AddGain(gain + others, factors);
    Add({.order = Order::kFire, .target = target}, factors);
  };
  // The main gun is no use unless it does more than the coaxial one would.
  const Gain coaxial = appraisal_.BestGain(firer, CoaxialArms(firer.unit), targets);
  for (const int id : Members(targets)) {
    const Gain gain =
        appraisal_.Shoot(firer, view_.piece(id), firer.unit.weapon_groups[MainVolley(firer.unit)]);
    if (gain.Total() > coaxial.Total()) add(static_cast<UnitId>(id), gain);
  }
  const bool is_forced = out_.size() == first && (coaxial + others).Total() > 0;
  KeepBest(out_, first, breadth_.kept);
  for (const int volley : {0, MainVolley(firer.unit)}) {
    for (const int word : Members(SpecialShots(view_, firer, volley))) {
      Factors factors = FactorsOfSpecialShot(appraisal_, firer, volley, static_cast<Word>(word));
      if (Score(weights_, factors) <= 0) continue;
      for (int i = 0; i < kCount<Factor>; ++i) factors.values[i] += idle_.values[i];
      if (!ReplacesShooting(word)) AddGain(others, factors);
      Add({.order = Order::kFire, .special = word}, factors);
    }
    if (volley == MainVolley(firer.unit)) break;
  }
  if (is_forced) add(kNoUnit, coaxial);
}

ShotsWanted Lister::ShotsAfter(Order order, bool may_turn) const {
  ShotsWanted wanted{.next_turn = true, .may_turn = may_turn};
  if (order != Order::kAdvance || piece_.unit.arms.empty()) return wanted;
  ForEachSideVolley(piece_, [&](ArmSet arms) { wanted.volleys.push_back(arms); });
  wanted.volleys.push_back(piece_.unit.weapon_groups[MainVolley(piece_.unit)] |
                           CoaxialArms(piece_.unit));
  return wanted;
}

Factors Lister::Expected(const Plan& plan, Factors obeyed) const {
  obeyed[Factor::kPinsShed] +=
      appraisal_.PinCost(piece_) * static_cast<float>(piece_.now.pins - obeying_.pins);
  const bool may_declare = obeys_ < 1 && piece_.unit.perks != 0 && obeyed[Factor::kAssault] > 0;
  const float obeys = may_declare ? ChanceToCharge(view_, piece_) : obeys_;
  Factors factors;
  for (int i = 0; i < kCount<Factor>; ++i) {
    factors.values[i] = obeys * obeyed.values[i] + (1 - obeys) * down_.values[i] - idle_.values[i];
  }
  if (view_.IsAboard(piece_.id) && plan.order != Order::kDown) {
    factors[Factor::kPreference] = obeys_ * EagernessToDismount();
  } else if (!view_.IsOnTable(piece_.id) && plan.order != Order::kDown) {
    factors[Factor::kApproach] = 0;
    factors[Factor::kPreference] = obeys_ * appraisal_.Material(piece_.id);
  }
  factors[Factor::kUrgency] = idle_[Factor::kDangerNow] + idle_[Factor::kAssaultDanger];
  factors[Factor::kObeys] = obeys;
  factors[Factor::kMouseHole] = plan.hole ? 1 : 0;
  factors.values[Index(Factor::kFire) + Index(plan.order) - Index(Order::kFire)] = 1;
  return factors;
}

ORTONA_WIDE void Lister::ScoreMoves(const Plan& plan, const SiteFactors& obeyed, int count,
                                    SiteValues& scores) const {
  const Factors shared = Expected(plan, {});
  const bool comes_on = !view_.IsOnTable(piece_.id) && !view_.IsAboard(piece_.id);
  for (int first = 0; first < count; first += kPackSize) {
    FloatPack score{};
    for (int i = 0; i < SiteFactors::kSize; ++i) {
      if (comes_on && i == Index(Factor::kApproach)) continue;
      score += weights_.values[i] * (obeys_ * Load(&obeyed.values[i][first]) +
                                     (1 - obeys_) * down_.values[i] - idle_.values[i]);
    }
    for (int i = SiteFactors::kSize; i < kCount<Factor>; ++i)
      score += weights_.values[i] * shared.values[i];
    Store(score, &scores[first]);
  }
}

void Lister::Add(Plan plan, const Factors& obeyed) {
  const Factors factors = Expected(plan, obeyed);
  const TaskKind choice = view_.state().choice().kind;
  plan.unit = piece_.id;
  plan.activation = view_.state().activations;
  plan.first = choice == TaskKind::kUnit ? UnitAction(piece_.side(), piece_.id) : Say(plan.order);
  if (is_tested_) plan.first = plan.hole.value_or(plan.destination.value_or(0));
  out_.push_back({plan, factors, Score(weights_, factors)});
}

}  // namespace ortona
