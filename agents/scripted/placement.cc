#include "agents/scripted/placement.h"

#include <algorithm>

#include "env/rules/movement/transports.h"

namespace ortona {
namespace {

constexpr float kHasteWithPassengers = 6;

}  // namespace

Footings::Footings(const Appraisal& appraisal, const Piece& piece, bool minds_neighbours)
    : appraisal_(appraisal),
      piece_(piece),
      goal_(appraisal, piece),
      worth_(appraisal.Material(piece.id) * appraisal.future()) {
  const View& view = appraisal.view();
  const Unit& unit = piece.unit;
  if (minds_neighbours && view.rules().footprints) spacing_.emplace(appraisal, piece);
  haste_ = unit.CanCarry() && view.Passengers(piece.id) != 0 ? kHasteWithPassengers : 1;
  supports_ = unit.is_team || unit.is_spotter || unit.is_observer || unit.IsVehicle();
  if (unit.command.range == 0 && unit.auras.empty()) return;
  authority_ = static_cast<float>(std::max(1, unit.command.morale));
  range_ = unit.auras.empty() ? unit.command.range : unit.auras[0].range;
  for (const int id : Members(view.OnTable(piece.side()) & ~Only<UnitSet>(piece.id))) {
    const Piece led = view.piece(id);
    followers_.push_back({view.At(id), appraisal.PinCost(led) * (led.now.pins > 0 ? 1.0F : 0.4F)});
  }
}

template <typename Spots>
ORTONA_INLINE Footings::Footing<typename Spots::Floats> Footings::At(const Spots& spots) const {
  const MapAnalysis& map_analysis = appraisal_.map_analysis();
  Footing<typename Spots::Floats> footing{.objective = appraisal_.Claims(piece_.id, spots)};
  if (!piece_.unit.is_spotter) footing.approach = -haste_ * goal_.InchesFrom(spots) / 12;
  if (piece_.unit.IsTroops())
    footing.cover = worth_ * spots.Read(map_analysis.shelter(piece_.side()));
  if (supports_)
    footing.overwatch =
        worth_ * spots.Map([&](SpotId spot) { return map_analysis.Overwatch(piece_.id, spot); });
  const typename Spots::Floats none{};
  for (const auto& [at, worth] : followers_)
    footing.leadership +=
        map_analysis.SquaredDistances(spots, at) <= range_ * range_ ? none + worth : none;
  footing.leadership *= authority_;
  return footing;
}

ORTONA_WIDE void Footings::FactorsAt(const Sites& sites, SiteFactors& factors) const {
  for (SiteValues& values : factors.values) Fill(sites, 0, values);
  for (int first = 0; first < sites.size(); first += kPackSize) {
    const Footing<FloatPack> footing =
        At(ScatteredSpots{sites.spots() + first, static_cast<uint8_t>(sites.all() >> first)});
    Store(footing.objective, &factors[Factor::kObjective][first]);
    Store(footing.approach, &factors[Factor::kApproach][first]);
    Store(footing.cover, &factors[Factor::kCover][first]);
    Store(footing.overwatch, &factors[Factor::kOverwatch][first]);
    Store(footing.leadership, &factors[Factor::kLeadership][first]);
  }
  if (spacing_) spacing_->AddFactors(sites, factors);
}

Factors Footings::FactorsAt(SpotId spot) const {
  Sites sites(appraisal_.view());
  sites.Add(spot, piece_.now.facing);
  SiteFactors factors;
  FactorsAt(sites, factors);
  return factors.At(0);
}

ORTONA_WIDE void Footings::KeepBest(const Factors& weights, int count, const SpotSet& all,
                                    RankedSpots& spots) const {
  using enum Factor;
  std::array<float, InWholePacks(kMaxSpots)> scores;
  for (const SpotPack& pack : PacksOf(all)) {
    const Footing<FloatPack> footing = At(pack);
    Store(weights[kObjective] * footing.objective + weights[kApproach] * footing.approach +
              weights[kCover] * footing.cover + weights[kOverwatch] * footing.overwatch +
              weights[kLeadership] * footing.leadership,
          &scores[pack.first]);
  }
  for (RankedSpot& ranked : spots) ranked.score += scores[ranked.spot];
  ortona::KeepBest(spots, count);
}

ORTONA_WIDE void AddEnemyFactors(const Appraisal& appraisal, const Piece& piece, const Sites& sites,
                                 const ShotsWanted& wanted, SiteFactors& factors) {
  using enum Factor;
  SiteOutlook outlook;
  appraisal.Weigh(piece, sites, wanted, outlook);
  for (int first = 0; first < sites.size(); first += kPackSize) {
    factors.Add(kDangerNow, first, Load(&outlook.danger_now[first]));
    factors.Add(kDangerLater, first, Load(&outlook.danger_later[first]));
    factors.Add(kAssaultDanger, first, Load(&outlook.assault_danger[first]));
    factors.Add(kOpportunity, first,
                Load(&outlook.next_shot[first]) * appraisal.chance_of_next_turn());
    const GainOf<FloatPack> gain = outlook.volleys.Get(first);
    factors.Add(kDamage, first, gain.material);
    factors.Add(kMissionDamage, first, gain.mission);
    factors.Add(kPinning, first, gain.pinning);
  }
  for (int site = 0; piece.unit.CanCarry() && site < sites.size(); ++site) {
    if (IsCutOff(appraisal.view(), piece.As(sites.Put(piece.now, site))))
      factors[kDangerNow][site] += appraisal.GainFrom({.loss = 1}, piece).Total();
  }
}

void AddEnemyFactors(const Appraisal& appraisal, const Piece& piece, const ShotsWanted& wanted,
                     Factors& factors) {
  Sites sites(appraisal.view());
  sites.Add(piece.now.spot, piece.now.facing);
  SiteFactors site;
  for (int index = 0; index < SiteFactors::kSize; ++index)
    std::fill_n(site.values[index].begin(), kPackSize, factors.values[index]);
  AddEnemyFactors(appraisal, piece, sites, wanted, site);
  for (int index = 0; index < SiteFactors::kSize; ++index)
    factors.values[index] = site.values[index][0];
}

Point BearingOfEnemy(const View& view, Side side, Point from) {
  // Nearer enemies pull harder.
  Point pull = Direction(view.game().map().zones[Other(side)].edge) * 20;
  for (const int enemy : Members(view.OnTable(Other(side)))) {
    const Point toward = view.At(enemy) - from;
    const int squared_feet = 1 + Dot(toward, toward) / (Inches(12) * Inches(12));
    pull = pull + Point{toward.x / (8 * squared_feet), toward.y / (8 * squared_feet)};
  }
  return pull;
}

Facing FacingAfter(const View& view, const Piece& piece, Order order, SpotId spot) {
  if (!piece.unit.has_facing) return piece.now.facing;
  const Point there = view.board().At(spot);
  const bool drives_on = piece.unit.IsVehicle() && order == Order::kRun && view.IsOnTable(piece.id);
  return NearestFacing(drives_on ? there - view.At(piece)
                                 : BearingOfEnemy(view, piece.side(), there));
}

UnitState MovedTo(const View& view, const Piece& piece, Order order, SpotId spot) {
  UnitState moved = piece.now;
  moved.spot = spot;
  moved.order = order;
  moved.ranged_on = kNoUnit;
  moved.facing = FacingAfter(view, piece, order, spot);
  return moved;
}

}  // namespace ortona
