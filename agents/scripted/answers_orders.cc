#include "agents/scripted/answers_orders.h"

#include <algorithm>

#include "agents/features/goal.h"
#include "agents/scripted/lister.h"
#include "agents/scripted/placement.h"
#include "env/analysis/order_odds.h"
#include "env/rules/morale/morale.h"
#include "env/rules/orders/charges.h"
#include "env/rules/orders/extra_orders.h"
#include "env/rules/orders/orders.h"

namespace ortona {
namespace {

// An ability with few uses is kept for an order that is worth this much.
constexpr float kUseWorth = 0.03F;
// The share of their worth that horses are, while there is this far to go.
constexpr float kHorsesWorth = 0.1F;
constexpr float kInchesWorthAHorse = 24;

// The chance that an enemy who has yet to act comes out into the open. It is half that for one
// who is out of sight.
constexpr float kBreaksCover = 0.35F;

constexpr uint8_t kEveryOrder = 0b1111110;

void AddShare(const Factors& more, float share, Factors& factors) {
  for (int i = 0; i < kCount<Factor>; ++i) factors.values[i] += share * more.values[i];
}

Gain GainOfLateFire(const Appraisal& appraisal, const Piece& piece) {
  const View& view = appraisal.view();
  UnitState firing = piece.now;
  firing.order = Order::kFire;
  return appraisal.BestGain(piece.As(firing), piece.unit.AllArms(), view.Enemies(piece)) *
         (static_cast<float>(7 - ScoreToFireLate(view.rules())) / 6);
}

class OrderAnswerer {
 public:
  OrderAnswerer(const Appraisal& appraisal, const Factors& weights, Breadth breadth)
      : appraisal_(appraisal),
        view_(appraisal.view()),
        task_(view_.state().choice()),
        weights_(weights),
        breadth_{.spots = std::min(breadth.spots, 8), .kept = 1} {}

  Factors FactorsOf(Action action) const {
    const bool agrees = action != Say(Word::kNo);
    switch (task_.kind) {
      case TaskKind::kSnap:
        return agrees ? Best(appraisal_, ToUnit(task_.side, action), kEveryOrder) : Factors{};
      case TaskKind::kPlaceOrder:
        return Best(appraisal_, task_.unit, Only<uint8_t>(action));
      case TaskKind::kNextOrder:
        return OfGoingNext(view_.piece(ToUnit(task_.side, action)));
      case TaskKind::kExtraOrder:
        return agrees ? OfExtraOrder(ToOrder(action)) : OfKeepingOrder();
      case TaskKind::kLateFire:
        return agrees ? OfLateFire() : Factors{};
      case TaskKind::kDeclareCharge:
        return agrees ? OfCharge()
                      : Best(appraisal_, task_.unit, Only<uint8_t>(Index(Order::kRun)));
      case TaskKind::kFaceFear:
        return OfFiring(agrees);
      case TaskKind::kDismount:
        return OfAdvancing(agrees);
      default:
        return {};
    }
  }

 private:
  std::vector<Candidate> Activations(const Appraisal& appraisal, UnitId unit,
                                     uint8_t orders) const {
    std::vector<Candidate> candidates;
    Lister lister(appraisal, weights_, breadth_, unit, candidates);
    for (const int index : Members(orders)) {
      const auto order = static_cast<Order>(index);
      if (CanTakeOrder(appraisal.view(), appraisal.view().piece(unit), order)) lister.List(order);
    }
    return candidates;
  }

  // An order that can do nothing useful is worse than any that can.
  Factors Best(const Appraisal& appraisal, UnitId unit, uint8_t orders) const {
    const std::vector<Candidate> candidates = Activations(appraisal, unit, orders);
    if (!candidates.empty())
      return std::ranges::max_element(candidates, {}, &Candidate::score)->factors;
    Factors useless;
    useless[Factor::kPreference] = -1;
    return useless;
  }

  // As if `unit` had already passed any test for `order`.
  State Obeying(UnitId unit, Order order) const {
    State state = view_.state();
    state.move = {};
    state.shooting = {};
    state.units[unit].order = order;
    state.pending[state.depth - 1] = {
        .kind = TaskKind::kDestination, .side = task_.side, .unit = unit};
    return state;
  }

  // Fire pins the enemy for those who move, and a leader is of use until the last test is taken.
  static Factors OfGoingNext(const Piece& piece) {
    const Order order = piece.now.order;
    Factors factors;
    factors[Factor::kPreference] = order == Order::kRun ? 0.1F : 0.3F;
    if (order == Order::kAdvance) factors[Factor::kPreference] = 0.2F;
    if (piece.unit.command.morale > 0 && order != Order::kFire) factors[Factor::kPreference] = 0;
    return factors;
  }

  Factors OfExtraOrder(Order order) const {
    const State state = Obeying(task_.unit, order);
    Factors factors = Best(appraisal_.Of(state), task_.unit, Only<uint8_t>(Index(order)));
    if (Has(view_.game().with_uses(), task_.unit))
      factors[Factor::kPreference] -= kUseWorth * appraisal_.future();
    return factors;
  }

  Factors OfKeepingOrder() const {
    const Order order = view_.piece(task_.unit).now.order;
    if (order != Order::kDown && order != Order::kAmbush) return {};
    const State state = Obeying(task_.unit, order);
    return Best(appraisal_.Of(state), task_.unit, Only<uint8_t>(Index(order)));
  }

  Factors OfLateFire() const {
    Factors factors;
    AddGain(GainOfLateFire(appraisal_, view_.piece(task_.unit)), factors);
    return factors;
  }

  // For `unit`, once it has obeyed.
  Factors OfChargeBy(UnitId unit) const {
    State state = Obeying(unit, Order::kRun);
    state.units[unit].Set(Status::kCharging);
    const Appraisal appraisal = appraisal_.Of(state);
    const Piece piece = appraisal.view().piece(unit);
    ActionList options;
    ListCharges(appraisal.view(), piece, options);
    if (options.empty()) return {};
    std::vector<Candidate> charges =
        Activations(appraisal, unit, Only<uint8_t>(Index(Order::kRun)));
    std::erase_if(charges, [&](const Candidate& it) { return !Contains(options, it.plan.first); });
    if (!charges.empty()) return std::ranges::max_element(charges, {}, &Candidate::score)->factors;
    if (!IsSpot(view_.board(), options[0])) return {};
    const Footings footings(appraisal, piece);
    const auto standing_at = [&](SpotId spot) {
      Factors factors = footings.FactorsAt(spot);
      const UnitState moved = MovedTo(appraisal.view(), piece, Order::kRun, spot);
      AddEnemyFactors(appraisal, piece.As(moved), true, factors);
      return factors;
    };
    Factors factors = standing_at(ToSpot(options[0]));
    AddShare(standing_at(piece.now.spot), -1, factors);
    return factors;
  }

  // Those whom it takes along give up whatever else they might have done.
  Factors OfCharge() const {
    UnitState charging = view_.piece(task_.unit).now;
    charging.Set(Status::kCharging);
    const Piece leader = view_.piece(task_.unit).As(charging);
    Factors all = OfChargeBy(task_.unit);
    for (const int id : Members(FollowersInCharge(view_, leader))) {
      AddShare(OfChargeBy(static_cast<UnitId>(id)), 1, all);
      AddShare(Best(appraisal_, static_cast<UnitId>(id), kEveryOrder), -1, all);
    }
    Factors factors;
    AddShare(all, static_cast<float>(ChanceToObey(view_, leader, Order::kRun)), factors);
    return factors;
  }

  Factors OfFiring(bool faces_fear) const {
    const Piece piece = view_.piece(task_.unit);
    const UnitSet targets = faces_fear ? FearedBy(view_, piece) : view_.Enemies(piece);
    UnitState now = piece.now;
    now.Set(Status::kFacingFear, faces_fear);
    Factors factors;
    AddGain(appraisal_.BestGain(piece, piece.unit.AllArms(), targets) *
                static_cast<float>(ChanceToObey(view_, piece.As(now), Order::kFire)),
            factors);
    return factors;
  }

  Factors OfAdvancing(bool on_foot) const {
    State state = Obeying(task_.unit, Order::kAdvance);
    state.units[task_.unit].Set(Status::kOnFoot, on_foot);
    Factors factors = Best(appraisal_.Of(state), task_.unit, Only<uint8_t>(Index(Order::kAdvance)));
    if (on_foot) return factors;
    const Piece piece = view_.piece(task_.unit);
    const float inches = view_.IsOnTable(piece.id) ? InchesToGoal(appraisal_, piece, piece.now.spot)
                                                   : kInchesWorthAHorse;
    factors[Factor::kPreference] += kHorsesWorth * appraisal_.Material(piece.id) *
                                    appraisal_.future() *
                                    std::min(1.0F, inches / kInchesWorthAHorse);
    return factors;
  }

  const Appraisal& appraisal_;
  const View& view_;
  const Task& task_;
  const Factors& weights_;
  Breadth breadth_;
};

}  // namespace

Gain GainOfWaiting(const Appraisal& appraisal, const Piece& piece) {
  const View& view = appraisal.view();
  if (ScoreToFireLate(view.rules()) > 6) return {};
  UnitState firing = piece.now;
  firing.order = Order::kFire;
  const Piece firer = piece.As(firing);
  const Gain late = GainOfLateFire(appraisal, piece);
  Gain best = late;
  for (const int id : Members(view.Enemies(piece) & view.state().waiting)) {
    const Piece enemy = view.piece(id);
    const Point way = view.At(enemy) - view.At(piece);
    const bool is_outside_arc =
        piece.unit.has_facing && piece.unit.IsTroops() && QuartersOff(piece.now.facing, way) != 0;
    if (is_outside_arc || enemy.unit.is_team || view.IsInside(enemy)) continue;
    const Situation open{.range = Distance(view.At(piece), view.At(enemy))};
    const Gain sprung = appraisal.GainFrom(
        appraisal.estimator().Shoot(firer, enemy, open, firer.unit.AllArms()), enemy);
    const float chance =
        view.IsVisible(piece.now.spot, enemy.now.spot) ? kBreaksCover : kBreaksCover / 2;
    const Gain either = sprung * chance + late * (1 - chance);
    if (either.Total() > best.Total()) best = either;
  }
  return best;
}

void ListAnswersAboutOrders(const Appraisal& appraisal, const Factors& weights, Breadth breadth,
                            const ActionList& legal, std::vector<Candidate>& candidates) {
  const Task& task = appraisal.view().state().choice();
  const OrderAnswerer answerer(appraisal, weights, breadth);
  for (const Action action : legal) {
    const Factors factors = answerer.FactorsOf(action);
    const UnitId named = IsUnit(action) ? ToUnit(task.side, action) : task.target;
    candidates.push_back(
        {{.first = action, .unit = task.unit, .target = named}, factors, Score(weights, factors)});
  }
}

}  // namespace ortona
