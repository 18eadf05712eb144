#include "agents/scripted/activations.h"

#include "agents/scripted/lister.h"
#include "agents/scripted/placement.h"
#include "agents/scripted/ranked_spots.h"
#include "env/rules/missions/hidden.h"
#include "env/rules/orders/orders.h"

namespace ortona {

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
  const bool may_hide = view.state().phase == Phase::kDeployment && MayHide(view.game(), piece.id);
  const auto hiding = [&](SpotId spot) {
    constexpr float kWorthOfHiding = 0.1F;  // As a share of the unit.
    return may_hide && IsHidingPlace(view, piece.side(), spot)
               ? kWorthOfHiding * appraisal.Material(piece.id)
               : 0;
  };
  RankedSpots spots;
  SpotSet all(view.board());
  for (const Action action : legal) {
    spots.push_back({weights[Factor::kPreference] * hiding(ToSpot(action)), ToSpot(action)});
    all.Insert(ToSpot(action));
  }
  const Footings footings(appraisal, piece, breadth.minds_neighbours);
  footings.KeepBest(weights, 2 * breadth.spots, all, spots);
  const Factors baseline = footings.FactorsAt(spots[0].spot);
  UnitState now = Ordered(piece.now, Order::kNone);
  now.ranged_on = kNoUnit;
  for (int first = 0; first < spots.size(); first += kMaxSites) {
    Sites sites(view);
    for (int index = first; index < spots.size() && !sites.full(); ++index)
      sites.Add(spots[index].spot, FacingAfter(view, piece, Order::kNone, spots[index].spot));
    SiteFactors at_sites;
    footings.FactorsAt(sites, at_sites);
    for (int i = 0; i < SiteFactors::kSize; ++i) {
      for (int site = 0; site < sites.size(); ++site)
        at_sites.values[i][site] -= baseline.values[i];
    }
    AddEnemyFactors(appraisal, piece.As(now), sites, {.next_turn = true, .may_turn = true},
                    at_sites);
    for (int site = 0; site < sites.size(); ++site) {
      Factors factors = at_sites.At(site);
      factors[Factor::kPreference] = hiding(sites.spot(site));
      candidates.push_back({{.first = SpotAction(sites.spot(site)), .unit = piece.id},
                            factors,
                            Score(weights, factors)});
    }
  }
  KeepBest(candidates, 0, 4 * static_cast<size_t>(breadth.kept));
}

}  // namespace ortona
