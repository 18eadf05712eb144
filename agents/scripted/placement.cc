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

[[gnu::flatten]] Footing Footings::At(SpotId spot) const {
  const MapAnalysis& map_analysis = appraisal_.map_analysis();
  const View& view = appraisal_.view();
  const Unit& unit = piece_.unit;
  float led = 0;
  for (const auto& [at, worth] : followers_)
    led += worth * static_cast<float>(Within(at, view.board().At(spot), range_));
  return {.objective = appraisal_.Claim(piece_.id, spot),
          .approach = unit.is_spotter ? 0 : -haste_ * InchesToGoal(appraisal_, piece_, spot) / 12,
          .cover = unit.IsVehicle() ? 0 : worth_ * map_analysis.Shelter(piece_.side(), spot),
          .overwatch = supports_ ? worth_ * map_analysis.Overwatch(piece_.id, spot) : 0,
          .leadership = led * authority_};
}

Factors Footings::FactorsAt(SpotId spot) const {
  const Footing footing = At(spot);
  Factors factors;
  factors[Factor::kObjective] = footing.objective;
  factors[Factor::kApproach] = footing.approach;
  factors[Factor::kCover] = footing.cover;
  factors[Factor::kOverwatch] = footing.overwatch;
  factors[Factor::kLeadership] = footing.leadership;
  if (spacing_) spacing_->AddFactors(spot, factors);
  return factors;
}

[[gnu::flatten]] void Footings::KeepBest(const Factors& weights, int count,
                                         RankedSpots& spots) const {
  for (RankedSpot& ranked : spots) ranked.score += At(ranked.spot).Score(weights);
  ortona::KeepBest(spots, count);
}

UnitSet AddEnemyFactors(const Appraisal& appraisal, const Piece& piece, bool may_turn,
                        Factors& factors) {
  const Contacts contacts = appraisal.ContactsOf(piece);
  const Danger danger = appraisal.DangerTo(piece, contacts);
  factors[Factor::kDangerNow] += danger.now;
  factors[Factor::kDangerLater] += danger.later;
  factors[Factor::kAssaultDanger] += danger.assault;
  if (piece.unit.CanCarry() && IsCutOff(appraisal.view(), piece))
    factors[Factor::kDangerNow] += appraisal.GainFrom({.loss = 1}, piece).Total();
  factors[Factor::kOpportunity] +=
      appraisal.BestShot(piece, may_turn, contacts.targets) * appraisal.chance_of_next_turn();
  return contacts.targets;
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

UnitState MovedTo(const View& view, const Piece& piece, Order order, SpotId spot) {
  UnitState moved = piece.now;
  moved.spot = spot;
  moved.order = order;
  moved.ranged_on = kNoUnit;
  if (!piece.unit.has_facing) return moved;
  const Point there = view.board().At(spot);
  const bool drives_on = piece.unit.IsVehicle() && order == Order::kRun && view.IsOnTable(piece.id);
  moved.facing =
      NearestFacing(drives_on ? there - view.At(piece) : BearingOfEnemy(view, piece.side(), there));
  return moved;
}

}  // namespace ortona
