#include "agents/scripted/activations.h"

#include <algorithm>

#include "agents/scripted/position.h"
#include "env/analysis/odds.h"
#include "env/rules/assault.h"
#include "env/rules/casualties.h"
#include "env/rules/destinations.h"
#include "env/rules/orders.h"

namespace ortona {
namespace {

struct RankedSpot {
  float score;
  SpotId spot;
};
using RankedSpots = FixedList<RankedSpot, kMaxSpots>;

void KeepBest(RankedSpots& spots, int count) {
  count = std::min(count, spots.size());
  std::partial_sort(spots.begin(), spots.begin() + count, spots.end(),
                    [](const RankedSpot& a, const RankedSpot& b) {
                      return a.score != b.score ? a.score > b.score : a.spot < b.spot;
                    });
  spots.resize(count);
}

// Keeps the best `count` of the candidates from `first` on.
void KeepBest(std::vector<Candidate>& candidates, size_t first, size_t count) {
  const size_t end = std::min(candidates.size(), first + count);
  for (size_t i = first; i < end; ++i) {
    const auto place = candidates.begin() + static_cast<std::ptrdiff_t>(i);
    std::iter_swap(place, std::ranges::max_element(place, candidates.end(), {}, &Candidate::score));
  }
  candidates.resize(end);
}

Gain BestGain(const Appraisal& appraisal, const Piece& firer, ArmSet volley) {
  Gain best;
  for (const int id : Members(appraisal.view().Enemies(firer))) {
    const Gain gain = appraisal.Shoot(firer, appraisal.view().piece(id), volley);
    if (gain.Total() > best.Total()) best = gain;
  }
  return best;
}

// What all volleys but the main one gain, each at its best target.
Gain SideVolleys(const Appraisal& appraisal, const Piece& firer) {
  Gain gain;
  for (int volley = 0; volley < std::ssize(firer.unit.volleys); ++volley) {
    const ArmSet arms = firer.unit.volleys[volley];
    if (volley == MainVolley(firer.unit) || firer.Carriers(firer.unit.arms[Lowest(arms)]) == 0)
      continue;
    gain = gain + BestGain(appraisal, firer, arms);
  }
  return gain;
}

// Lists the activations of one unit.
class Lister {
 public:
  Lister(const Appraisal& appraisal, const Factors& weights, Breadth breadth, UnitId unit,
         std::vector<Candidate>& out)
      : appraisal_(appraisal),
        view_(appraisal.view()),
        weights_(weights),
        breadth_(breadth),
        piece_(view_.piece(unit)),
        is_tested_(view_.state().choice().kind == TaskKind::kDestination),
        out_(out) {
    if (!view_.IsOnTable(unit)) return;
    idle_ = GroundFactors(appraisal, piece_, piece_.now.spot);
    UnitState still = piece_.now;
    still.order = Order::kNone;
    AddEnemyFactors(appraisal, piece_.As(still), false, idle_);
    down_ = idle_;
    still.order = Order::kDown;
    if (idle_[Factor::kDangerNow] > 0)
      down_[Factor::kDangerNow] = appraisal.DangerTo(piece_.As(still)).now;
  }

  void List(Order order) {
    obeys_ = is_tested_ ? 1 : static_cast<float>(ChanceToObey(view_, piece_, order));
    obeying_ = piece_.now;
    obeying_.order = order;
    if (!is_tested_ && order != Order::kDown) {
      obeying_.pins =
          static_cast<uint8_t>(std::max(0, obeying_.pins - view_.rules().pins.shed_by_obeying));
    }
    if (order == Order::kFire) return ListShots();
    if (order == Order::kAdvance || order == Order::kRun) ListMoves(order);
    if (order == Order::kRun) ListAssaults();
    if (order >= Order::kAmbush) Add({.order = order}, Standing(order));
  }

 private:
  Factors Standing(Order order) const {
    Factors factors = order == Order::kDown ? down_ : idle_;
    if (order == Order::kRally) {
      const float shed = static_cast<float>(view_.rules().pins.shed_by_rally.TwiceMean()) / 2;
      factors[Factor::kPinsShed] =
          appraisal_.PinCost(piece_) * std::min<float>(obeying_.pins, shed);
    }
    if (order == Order::kAmbush) {
      for (const int enemy : Members(view_.Enemies(piece_) & view_.state().waiting)) {
        if (Within(view_.At(enemy), view_.At(piece_), piece_.unit.longest_range)) {
          factors[Factor::kLyingInWait] = appraisal_.Material(piece_.id) * appraisal_.future();
        }
      }
    }
    return factors;
  }

  void ListShots() {
    const Piece firer = piece_.As(obeying_);
    const Gain others = SideVolleys(appraisal_, firer);
    const size_t first = out_.size();
    const auto add = [&](UnitId target, const Gain& gain) {
      Factors factors = idle_;
      AddGain(gain + others, factors);
      Add({.order = Order::kFire, .target = target}, factors);
    };
    for (const int id : Members(view_.Enemies(firer))) {
      const Gain gain =
          appraisal_.Shoot(firer, view_.piece(id), firer.unit.volleys[MainVolley(firer.unit)]);
      if (gain.Total() > 0) add(static_cast<UnitId>(id), gain);
    }
    if (out_.size() == first) add(kNoUnit, {});
    KeepBest(out_, first, breadth_.kept);
  }

  void ListMoves(Order order) {
    RankedSpots spots;
    Destinations(view_, piece_, order).ForEach([&](SpotId spot) {
      // Turning in place is always worth a look.
      const float bonus = spot == piece_.now.spot ? 100 : 0;
      spots.push_back({bonus + FootingAt(appraisal_, piece_, spot).Score(weights_), spot});
    });
    KeepBest(spots, breadth_.spots);
    const size_t first = out_.size();
    for (const RankedSpot& ranked : spots) {
      const UnitState now = MovedTo(view_, piece_.As(obeying_), order, ranked.spot);
      const Piece moved = piece_.As(now);
      Factors factors = GroundFactors(appraisal_, piece_, ranked.spot);
      AddEnemyFactors(appraisal_, moved, piece_.unit.IsTroops(), factors);
      Plan plan{.order = order, .destination = SpotAction(ranked.spot)};
      if (order == Order::kAdvance && !piece_.unit.arms.empty()) {
        const Gain main = BestGain(appraisal_, moved, piece_.unit.volleys[MainVolley(piece_.unit)]);
        AddGain(main + SideVolleys(appraisal_, moved), factors);
      }
      Add(plan, factors);
    }
    KeepBest(out_, first, breadth_.kept);
  }

  void ListAssaults() {
    for (const int id : Members(AssaultTargets(view_, piece_))) {
      const Piece defender = view_.piece(id);
      UnitState charging = obeying_;
      float shot_down = 0;
      if (MayFireDefensively(view_, piece_, defender)) {
        const Situation situation = Survey(view_, defender, piece_).value_or(Situation{});
        shot_down = TollOf(view_.rules(), defender, piece_, situation,
                           {.arms = Bearing(defender, piece_, situation).direct})
                        .loss;
        const int fallen =
            static_cast<int>(std::lround(shot_down * static_cast<float>(piece_.strength())));
        charging.figures = Survivors(charging.figures, std::min(fallen, piece_.strength() - 1));
      }
      const Clash clash =
          ClashOf(view_, piece_.As(charging), defender, IsDefended(view_, piece_, defender));
      const std::optional<int> nerve = ValueToAssault(view_, piece_, defender);
      const float dares = nerve ? static_cast<float>(ChanceToPass(*nerve)) : 1;
      const float loss = shot_down + (1 - shot_down) * clash.attacker_loss;

      charging.spot = defender.now.spot;
      Factors factors = GroundFactors(appraisal_, piece_, charging.spot);
      factors[Factor::kObjective] =
          idle_[Factor::kObjective] +
          clash.defender_loss * (factors[Factor::kObjective] - idle_[Factor::kObjective]);
      const Danger danger = appraisal_.DangerTo(piece_.As(charging));
      factors[Factor::kDangerNow] = danger.now * (1 - clash.defender_loss / 2);
      factors[Factor::kDangerLater] = danger.later * (1 - clash.defender_loss / 2);
      factors[Factor::kOpportunity] = idle_[Factor::kOpportunity];
      AddGain(appraisal_.GainFrom({.loss = dares * clash.defender_loss}, defender), factors);
      factors[Factor::kLosses] = appraisal_.GainFrom({.loss = dares * loss}, piece_).Total();
      factors[Factor::kAssault] = 1;
      Add({.order = Order::kRun,
           .target = defender.id,
           .destination = UnitAction(piece_.side(), id)},
          factors);
    }
  }

  // `obeyed` is how things stand if the unit does as it is told; if not it goes Down.
  void Add(Plan plan, Factors obeyed) {
    obeyed[Factor::kPinsShed] +=
        appraisal_.PinCost(piece_) * static_cast<float>(piece_.now.pins - obeying_.pins);
    Factors factors;
    for (int i = 0; i < kCount<Factor>; ++i) {
      factors.values[i] =
          obeys_ * obeyed.values[i] + (1 - obeys_) * down_.values[i] - idle_.values[i];
    }
    if (!view_.IsOnTable(piece_.id) && plan.order != Order::kDown) {
      factors[Factor::kApproach] = 0;
      factors[Factor::kPreference] = obeys_ * appraisal_.Material(piece_.id);
    }
    factors[Factor::kUrgency] = idle_[Factor::kDangerNow] + idle_[Factor::kAssaultDanger];
    factors[Factor::kObeys] = obeys_;
    factors.values[Index(Factor::kFire) + Index(plan.order) - Index(Order::kFire)] = 1;

    const TaskKind choice = view_.state().choice().kind;
    plan.unit = piece_.id;
    plan.activation = view_.state().activations;
    plan.first = choice == TaskKind::kUnit ? UnitAction(piece_.side(), piece_.id) : Say(plan.order);
    if (is_tested_) plan.first = plan.destination.value_or(0);
    out_.push_back({plan, factors, Score(weights_, factors)});
  }

  const Appraisal& appraisal_;
  const View& view_;
  const Factors& weights_;
  Breadth breadth_;
  Piece piece_;
  bool is_tested_;  // The order has been given and obeyed.
  std::vector<Candidate>& out_;
  Factors idle_;
  Factors down_;
  float obeys_ = 1;
  UnitState obeying_;
};

}  // namespace

void ListActivations(const Appraisal& appraisal, const Factors& weights, Breadth breadth,
                     UnitId unit, const ActionList& legal, std::vector<Candidate>& candidates) {
  const View& view = appraisal.view();
  const TaskKind choice = view.state().choice().kind;
  Lister lister(appraisal, weights, breadth, unit, candidates);
  if (choice == TaskKind::kDestination) return lister.List(view.piece(unit).now.order);
  for (int index = Index(Order::kFire); index < kCount<Order>; ++index) {
    const auto order = static_cast<Order>(index);
    if (choice == TaskKind::kOrder ? Contains(legal, Say(order))
                                   : CanTakeOrder(view, view.piece(unit), order)) {
      lister.List(order);
    }
  }
}

void ListPlacings(const Appraisal& appraisal, const Factors& weights, Breadth breadth,
                  const ActionList& legal, std::vector<Candidate>& candidates) {
  const View& view = appraisal.view();
  const Piece piece = view.piece(view.state().choice().unit);
  RankedSpots spots;
  for (const Action action : legal) {
    spots.push_back({FootingAt(appraisal, piece, ToSpot(action)).Score(weights), ToSpot(action)});
  }
  KeepBest(spots, 2 * breadth.spots);
  const Factors baseline = GroundFactors(appraisal, piece, spots[0].spot);
  for (const RankedSpot& ranked : spots) {
    const UnitState now = MovedTo(view, piece, Order::kNone, ranked.spot);
    Factors factors = GroundFactors(appraisal, piece, ranked.spot);
    for (int i = 0; i < kCount<Factor>; ++i) factors.values[i] -= baseline.values[i];
    AddEnemyFactors(appraisal, piece.As(now), true, factors);
    candidates.push_back(
        {{.first = SpotAction(ranked.spot), .unit = piece.id}, factors, Score(weights, factors)});
  }
  KeepBest(candidates, 0, 4 * static_cast<size_t>(breadth.kept));
}

}  // namespace ortona
