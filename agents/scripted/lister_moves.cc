// The activations of a unit that moves.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "agents/features/hazards.h"
#include "agents/scripted/lister.h"
#include "agents/scripted/placement.h"
#include "agents/scripted/ranked_spots.h"
#include "agents/scripted/support.h"
#include "env/analysis/odds.h"
#include "env/rules/assault/assault.h"
#include "env/rules/kernel/arrivals.h"
#include "env/rules/morale/casualties.h"
#include "env/rules/movement/transports.h"
#include "env/rules/shooting/breaches.h"

namespace ortona {
namespace {

// Other things being equal, it keeps its men together.
constexpr float kBother = 0.005F;
// Troops ride while they are farther than this from where they are going.
constexpr float kInchesWorthRiding = 14;

}  // namespace

void Lister::ListMoving(Order order) {
  const MoveMode mode{order, is_tested_ ? view_.state().move.hole : -1};
  ListMoves(view_, mode, {.order = order});
  ListAssaults(view_, mode, {.order = order});
  if (mode.hole >= 0 || !view_.IsOnTable(piece_.id)) return;
  ListLeaving(order);
  if (order == Order::kAdvance) return ListSpreading();
  ListBoarding();
  ListHoling();
}

void Lister::ListMoves(const View& view, MoveMode mode, Plan plan) {
  const SpotSet reach = Destinations(view, piece_, mode);
  RankedSpots spots;
  reach.ForEach([&](SpotId spot) {
    // Turning in place is always worth a look.
    spots.push_back({spot == piece_.now.spot ? 100.0F : 0, spot});
  });
  footings_.KeepBest(weights_, plan.hole ? breadth_.kept + 1 : breadth_.spots, reach, spots);
  if (spots.empty()) return;
  MoveSpots best;
  for (const RankedSpot& ranked : spots) best.push_back(ranked.spot);
  const SpotId refuge = mode.hole < 0 && breadth_.seeks_refuge ? Refuge(reach) : kNoSpot;
  const bool is_varied = mode.hole < 0 && breadth_.is_varied;
  const int kept = plan.hole ? 1 : breadth_.kept;
  if (!is_varied && best.size() < kMaxSites)
    return AddBestMoves(view, mode, plan, best, kept, refuge);

  const size_t first = out_.size();
  AddMoves(view, mode, plan, best);
  is_varied ? KeepVariedMoves(mode, plan, reach, first) : KeepBest(out_, first, kept);
  if (refuge != kNoSpot) AddUnlessListed(mode, plan, refuge, first);
}

void Lister::AddMoves(const View& view, MoveMode mode, Plan plan, std::span<const SpotId> spots) {
  SiteFactors obeyed;
  for (size_t index = 0; index < spots.size(); ++index) {
    const auto site = static_cast<int>(index % kMaxSites);
    if (site == 0)
      WeighMoves(view, mode,
                 spots.subspan(index, std::min<size_t>(kMaxSites, spots.size() - index)), obeyed);
    plan.destination = SpotAction(spots[index]);
    Add(plan, obeyed.At(site));
  }
}

// It picks as `KeepBest` would from them all, but makes candidates only of those that it keeps.
void Lister::AddBestMoves(const View& view, MoveMode mode, Plan plan, MoveSpots spots, int kept,
                          SpotId refuge) {
  const int count = spots.size();
  const auto safest = static_cast<int>(std::ranges::find(spots, refuge) - spots.begin());
  if (refuge != kNoSpot && safest == count) spots.push_back(refuge);
  SiteFactors obeyed;
  WeighMoves(view, mode, spots, obeyed);
  SiteValues scores;
  ScoreMoves(plan, obeyed, count, scores);
  const auto add = [&](int site) {
    plan.destination = SpotAction(spots[site]);
    Add(plan, obeyed.At(site));
  };
  SiteNumbers sites;
  std::iota(sites.begin(), sites.begin() + count, 0);
  bool needs_refuge = refuge != kNoSpot;
  for (int place = 0; place < std::min(kept, count); ++place) {
    const auto best =
        std::max_element(scores.begin() + place, scores.begin() + count) - scores.begin();
    std::swap(scores[place], scores[best]);
    std::swap(sites[place], sites[best]);
    add(sites[place]);
    needs_refuge = needs_refuge && sites[place] != safest;
  }
  if (needs_refuge) add(safest);
}

void Lister::WeighMoves(const View& view, MoveMode mode, std::span<const SpotId> spots,
                        SiteFactors& obeyed) const {
  Sites sites(view_);
  for (const SpotId spot : spots) sites.Add(spot, FacingAfter(view_, piece_, mode.order, spot));
  UnitState now = obeying_;
  now.order = mode.order;
  now.ranged_on = kNoUnit;
  now.Set(Status::kHidden, false);
  footings_.FactorsAt(sites, obeyed);
  AddEnemyFactors(appraisal_, piece_.As(now), sites, ShotsAfter(mode.order, piece_.unit.IsTroops()),
                  obeyed);

  const SiteSet doorways = mode.order == Order::kRun ? sites.indoors() : 0;
  const bool lays_charges = HasPerk(piece_, Perk::kDemolitionCharge);
  const bool is_rare = lays_charges || view.board().HasTerrain(Terrain::kMines);
  for (const int site : Members(is_rare ? sites.all() : doorways)) {
    Factors factors = obeyed.At(site);
    if (Has(doorways, site)) AddStragglers(view, mode, spots[site], factors);
    if (MayMeetMines(view, piece_, mode, spots[site])) {
      const HazardCost cost = EstimateHazards(view, piece_, mode, spots[site]);
      factors[Factor::kLosses] += appraisal_.GainFrom(cost.damage, piece_).Total();
      for (const Factor ground : {Factor::kObjective, Factor::kApproach})
        factors[ground] += cost.stopped * (idle_[ground] - factors[ground]) / 2;
    }
    if (lays_charges)
      AddChargeFactors(appraisal_, piece_, piece_.As(sites.Put(now, site)), factors);
    obeyed.Set(site, factors);
  }
}

// Those who would not get through the door are as exposed as the doorstep is.
void Lister::AddStragglers(const View& view, MoveMode mode, SpotId room, Factors& factors) const {
  const bool is_near = Within(view.At(piece_), view.board().At(room), piece_.unit.mobility.advance);
  if (piece_.strength() <= 2 || view.rules().buildings != Buildings::kRooms ||
      (is_near && mode.hole < 0))
    return;
  const std::optional<Journey> journey = JourneyTo(view, piece_, mode, room);
  if (!journey) return;
  UnitState tail = obeying_;
  int outside = 0;
  for (const int figure : Members(piece_.now.figures)) {
    if (view.board().IsRoom(journey->placement.places[figure])) continue;
    tail.spot = journey->placement.places[figure];
    ++outside;
  }
  if (outside == 0) return;
  const float share =
      std::min(1.0F, 2 * static_cast<float>(outside) / static_cast<float>(piece_.strength()));
  const Danger danger = appraisal_.DangerTo(piece_.As(tail));
  factors[Factor::kDangerNow] += share * std::max(0.0F, danger.now - factors[Factor::kDangerNow]);
  factors[Factor::kDangerLater] +=
      share * std::max(0.0F, danger.later - factors[Factor::kDangerLater]) / 2;
}

void Lister::ListAssaults(const View& view, MoveMode mode, Plan plan) {
  for (const int id : Members(AssaultTargets(view, piece_, mode))) {
    const Piece defender = view.piece(id);
    const std::optional<Journey> charge = ChargeAt(view, piece_, mode, defender);
    if (!charge) continue;
    Melee melee = PlanMelee(view, piece_.As(obeying_), defender, mode, *charge);
    float shot_down = 0;
    if (MayFireDefensively(view, piece_, defender)) {
      const Situation situation = Survey(view, defender, piece_).value_or(Situation{});
      shot_down = EstimateDamage(view.rules(), defender, piece_, situation,
                                 {.arms = Bearing(defender, piece_, situation).direct})
                      .loss;
      const int fallen =
          static_cast<int>(std::lround(shot_down * static_cast<float>(piece_.strength())));
      melee.attackers.figures =
          Survivors(melee.attackers.figures, std::min(fallen, Count(melee.attackers.figures) - 1));
    }
    const AssaultEstimate estimate = EstimateAssault(
        view, piece_.As(melee.attackers), defender.As(melee.defenders), melee.initiative);
    const std::optional<int> nerve = ValueToAssault(view, piece_, defender);
    const float dares =
        nerve ? static_cast<float>(
                    OddsOfOrderTest(view, piece_, view.rules().assault.armour_test).Total())
              : 1;
    const float loss = shot_down + (1 - shot_down) * estimate.attacker_loss;

    const float engaged = static_cast<float>(Count(melee.defenders.figures)) /
                          static_cast<float>(defender.strength());
    Factors factors = footings_.FactorsAt(melee.attackers.spot);
    factors[Factor::kObjective] =
        idle_[Factor::kObjective] +
        estimate.defender_loss * (factors[Factor::kObjective] - idle_[Factor::kObjective]);
    const Danger danger = appraisal_.DangerTo(piece_.As(melee.attackers));
    factors[Factor::kDangerNow] = danger.now * (1 - estimate.defender_loss / 2);
    factors[Factor::kDangerLater] = danger.later * (1 - estimate.defender_loss / 2);
    factors[Factor::kOpportunity] = idle_[Factor::kOpportunity];
    AddGain(appraisal_.GainFrom({.loss = dares * estimate.defender_loss * engaged}, defender),
            factors);
    if (defender.id == appraisal_.wanted_alive())
      factors[Factor::kMissionDamage] = kFeatWorth * dares * estimate.defender_loss * engaged;
    factors[Factor::kLosses] = appraisal_.GainFrom({.loss = dares * loss}, piece_).Total();
    factors[Factor::kLosses] +=
        appraisal_.GainFrom(EstimateHazards(view, piece_, mode, defender.now.spot).damage, piece_)
            .Total();
    factors[Factor::kAssault] = 1;
    plan.target = defender.id;
    plan.destination = UnitAction(piece_.side(), id);
    Add(plan, factors);
  }
}

void Lister::ListHoling() {
  if (!piece_.unit.has_anti_tank_grenades) return;
  ActionList walls;
  ListMouseHoles(view_, piece_, walls);
  for (const Action wall : walls) {
    State holed = view_.state();
    const MoveMode mode{Order::kRun, ToOpening(view_.board(), wall)};
    holed.terrain.Breach(view_.game().map(), mode.hole);
    const View view(view_.game(), holed);
    ListMoves(view, mode, {.order = Order::kRun, .hole = wall});
    ListAssaults(view, mode, {.order = Order::kRun, .hole = wall});
  }
}

void Lister::ListSpreading() {
  if (!view_.IsInside(piece_) || piece_.strength() <= 2) return;
  const std::optional<Placement> spread = Occupancy(view_, piece_).Spread();
  if (!spread) return;
  State state = view_.state();
  state.units[piece_.id] = obeying_;
  Put(view_.game(), state, piece_.id, *spread);
  const Appraisal after = appraisal_.Of(state);
  const Piece moved = after.view().piece(piece_.id);
  Factors factors = footings_.FactorsAt(piece_.now.spot);
  AddEnemyFactors(after, moved, ShotsAfter(Order::kAdvance, false), factors);
  factors[Factor::kPreference] -= kBother;
  Add({.order = Order::kAdvance, .destination = Say(Word::kSpread)}, factors);
}

void Lister::ListBoarding() {
  if (InchesToGoal(appraisal_, piece_, piece_.now.spot) < 2 * kInchesWorthRiding) return;
  for (const int id : Members(TransportsToBoard(view_, piece_))) {
    const Piece transport = view_.piece(id);
    if (transport.now.immobilised ||
        InchesToGoal(appraisal_, piece_, transport.now.spot) < kInchesWorthRiding)
      continue;
    Factors factors = footings_.FactorsAt(transport.now.spot);
    factors[Factor::kDangerNow] = appraisal_.DangerTo(transport).now;
    factors[Factor::kPreference] = (view_.AwaitsOrder(id) ? 0.2F : 0.08F) *
                                   appraisal_.Material(piece_.id) * appraisal_.future();
    Add({.order = Order::kRun, .destination = UnitAction(piece_.side(), id)}, factors);
  }
}

void Lister::ListLeaving(Order order) {
  if (!WayOff(view_, piece_, order)) return;
  const auto units = static_cast<float>(1 + Count(view_.Passengers(piece_.id)));
  Factors factors;
  factors[Factor::kObjective] =
      units * kKillWorth *
      static_cast<float>(view_.game().mission().ScoringOf(piece_.side()).exit.value_or(0));
  // More than the claim of any place short of the edge.
  if (BearsMarker(view_, piece_)) factors[Factor::kObjective] = 4 * kFeatWorth;
  factors[Factor::kPreference] = units * kKillWorth / 2;
  Add({.order = order, .destination = Say(Word::kExit)}, factors);
}

// Passengers stay aboard while that gets them on faster, and is safe.
float Lister::EagernessToDismount() const {
  const Piece transport = view_.piece(piece_.now.carrier);
  const float inches = InchesToGoal(appraisal_, piece_, transport.now.spot);
  const bool is_stuck =
      transport.now.immobilised || transport.now.pins > 1 || appraisal_.future() < 0.6F;
  const bool is_exposed =
      appraisal_.DangerTo(transport).later > 0.15F * appraisal_.Material(transport.id);
  // A gun need go no further than where it has something to shoot at.
  UnitState unhitched = piece_.now;
  unhitched.spot = transport.now.spot;
  const bool has_shot = piece_.unit.type == UnitType::kGun &&
                        appraisal_.BestShot(piece_.As(unhitched), true, view_.Enemies(piece_)) > 0;
  const bool rides_on =
      !has_shot &&
      inches > (view_.AwaitsOrder(transport.id) ? kInchesWorthRiding / 2 : kInchesWorthRiding);
  return appraisal_.Material(piece_.id) * (rides_on && !is_stuck && !is_exposed ? -0.5F : 0.2F);
}

}  // namespace ortona
