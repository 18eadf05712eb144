#include "agents/scripted/position.h"

#include <algorithm>

namespace ortona {
namespace {

constexpr float kHasteWithPassengers = 6;

float Leadership(const Appraisal& appraisal, const Piece& officer, SpotId spot) {
  const View& view = appraisal.view();
  float led = 0;
  for (const int id : Members(view.OnTable(officer.side()) & ~Only<UnitSet>(officer.id))) {
    if (!Within(view.At(id), view.board().At(spot), view.rules().tests.officer_range)) continue;
    const Piece piece = view.piece(id);
    led += appraisal.PinCost(piece) * (piece.now.pins > 0 ? 1.0F : 0.4F);
  }
  return led * static_cast<float>(std::max(1, view.rules().tests.officer[officer.unit.rank]));
}

}  // namespace

float InchesToGoal(const Appraisal& appraisal, const Piece& piece, SpotId spot) {
  const View& view = appraisal.view();
  const Mission& mission = view.game().mission();
  if (mission.victory == Victory::kEnvelopment && piece.side() == mission.attacker) {
    const Map& map = view.game().map();
    const Point outward = Direction(map.zones[Other(piece.side())].edge);
    const Point at = view.board().At(spot);
    const Length to_edge = Distance(at, map.Bounds().Nearest(at + outward * kMaxWidth));
    return appraisal.atlas().InchesToZone(piece.unit.type, spot) +
           static_cast<float>(ToInches(to_edge));
  }
  float nearest = 200;
  if (mission.HasObjectives()) {
    for (int objective = 0; objective < std::ssize(view.game().map().objectives); ++objective) {
      nearest = std::min(nearest, appraisal.atlas().InchesTo(piece.unit.type, objective, spot));
    }
    return nearest;
  }
  for (const int enemy : Members(view.Enemies(piece))) {
    const Length beyond_short_range =
        Distance(view.board().At(spot), view.At(enemy)) - piece.unit.longest_range / 2;
    nearest = std::min(nearest, static_cast<float>(ToInches(std::max(0, beyond_short_range))));
  }
  return nearest;
}

Footing FootingAt(const Appraisal& appraisal, const Piece& piece, SpotId spot) {
  const Atlas& atlas = appraisal.atlas();
  const Unit& unit = piece.unit;
  const float worth = appraisal.Material(piece.id) * appraisal.future();
  const bool supports = unit.is_team || unit.is_spotter || unit.is_observer || unit.IsVehicle();
  const float haste =
      unit.capacity > 0 && appraisal.view().IsManned(piece) ? kHasteWithPassengers : 1;
  return {.objective = appraisal.Claim(piece.id, spot),
          .approach = unit.is_spotter ? 0 : -haste * InchesToGoal(appraisal, piece, spot) / 12,
          .cover = unit.IsVehicle() ? 0 : worth * atlas.Shelter(piece.side(), spot),
          .overwatch = supports ? worth * atlas.Overwatch(piece.id, spot) : 0,
          .leadership = unit.rank != Rank::kNone || !unit.auras.empty()
                            ? Leadership(appraisal, piece, spot)
                            : 0};
}

void AddEnemyFactors(const Appraisal& appraisal, const Piece& piece, bool may_turn,
                     Factors& factors) {
  const Danger danger = appraisal.DangerTo(piece);
  factors[Factor::kDangerNow] += danger.now;
  factors[Factor::kDangerLater] += danger.later;
  factors[Factor::kAssaultDanger] += danger.assault;
  factors[Factor::kOpportunity] +=
      appraisal.BestShot(piece, may_turn) * appraisal.chance_of_next_turn();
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
