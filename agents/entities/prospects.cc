#include "agents/entities/prospects.h"

#include <algorithm>

#include "env/rules/missions/objectives.h"

namespace ortona {
namespace {

constexpr Length kNearAnObjective = Inches(12);

void KeepBetterShot(const ExpectedDamage& damage, const Piece& target, ExpectedDamage& best) {
  best.loss = std::max(best.loss, damage.loss * Prospects::Worth(target));
  best.pins = std::max(best.pins, damage.pins);
}

void WriteShot(const ExpectedDamage& best, Row<SiteColumn> row) {
  row[SiteColumn::kShot] = kDamageScale * best.loss;
  row[SiteColumn::kShotPins] = best.pins;
}

}  // namespace

Prospects::Prospects(const View& view, const RangeBands& bands)
    : view_(view),
      estimator_(view.game(), bands),
      scored_(view.game().mission().HasObjectives() ? ObjectivesInPlay(view) : 0),
      standing_(view.state().units) {
  const UnitSet on_table = view.state().on_table;
  for (const int id : Members(on_table)) {
    standing_[id].order = Order::kFire;
    for (const int target : Members(view.OnTable(Other(SideOf(id)))))
      shots_[id][target % kMaxUnitsPerSide] = Shot(Standing(id), view.piece(target));
  }
  for (const int objective : Members(ObjectivesInPlay(view))) {
    for (const int id : Members(on_table & Scorers(view.game()))) {
      if (Reaches(view, view.piece(id), view.game().map().objectives[objective].at,
                  view.rules().mission.objective_range))
        Insert(at_objective_[objective], id);
    }
  }
}

ExpectedDamage Prospects::Shot(const Piece& firer, const Piece& target, ArmSet arms,
                               bool may_turn) const {
  std::optional<Situation> situation = Survey(view_, firer, target);
  if (!situation) return {};
  if (may_turn) situation->arcs = kAllRound;
  return estimator_.Shoot(firer, target, *situation, arms);
}

ExpectedDamage Prospects::BestShot(const Piece& firer, bool may_turn) const {
  ExpectedDamage best;
  for (const int id : Members(view_.Enemies(firer)))
    KeepBetterShot(Shot(firer, view_.piece(id), kEveryArm, may_turn), view_.piece(id), best);
  return best;
}

Length Prospects::Gap(Point point, UnitSet units) const {
  int least = kObservedLength * kObservedLength;
  for (const int id : Members(units)) least = std::min(least, SquaredDistance(view_.At(id), point));
  return Root(least);
}

void Prospects::WriteSite(int unit, const Compass& compass, Row<SiteColumn> row) const {
  const Piece piece = view_.piece(unit);
  WriteGround(piece.side(), piece.id, piece.now.spot, compass, row);
  ExpectedDamage best;
  for (const int enemy : Members(view_.Enemies(piece))) {
    KeepBetterShot(StandingShot(unit, enemy), view_.piece(enemy), best);
    AddThreat(enemy, StandingShot(enemy, unit), row);
  }
  WriteShot(best, row);
}

void Prospects::WriteSite(const Piece& moved, const Compass& compass, Row<SiteColumn> row) const {
  WriteGround(moved.side(), moved.id, moved.now.spot, compass, row);
  for (const int enemy : Members(view_.Enemies(moved)))
    AddThreat(enemy, Shot(Standing(enemy), moved), row);
  // After any other order, it is the next turn's shot that counts.
  UnitState firing = moved.now;
  if (!moved.HasAdvanced()) firing.order = Order::kFire;
  WriteShot(BestShot(moved.As(firing), true), row);
}

void Prospects::AddThreat(int firer, const ExpectedDamage& damage, Row<SiteColumn> row) const {
  row[SiteColumn::kThreat] += damage.loss;
  if (view_.AwaitsOrder(firer) || view_.state().units[firer].order == Order::kAmbush)
    row[SiteColumn::kThreatNow] += damage.loss;
}

void Prospects::WriteGround(Side side, UnitId self, SpotId spot, const Compass& compass,
                            Row<SiteColumn> row) const {
  using enum SiteColumn;
  const Board& board = view_.board();
  const Spot& place = board.spot(spot);
  const TerrainChanges& terrain = view_.state().terrain;
  const UnitSet enemies = view_.OnTable(Other(side));
  const UnitSet friends = view_.OnTable(side) & ~(self == kNoUnit ? 0 : Only<UnitSet>(self));
  compass.Place(place.at, row[kX]);
  row.Set(kStorey, place.storey, 0.5F);
  row.Set(kIndoors, board.IsRoom(spot));
  row.Set(kCover, board.CoverAt(spot, terrain), 1.0F / 3);
  row.Set(kHigh, place.is_high);
  row.Set(SiteColumn::kRough,
          !board.IsRoom(spot) && (board.GroundAt(spot, terrain) & ortona::kRough) != 0);
  const Zone& zone = board.map().zones[Other(side)];
  row[kToEnemyZone] = Scaled(Distance(place.at, zone.area.Nearest(place.at)));
  row.Set(kInEnemyZone, zone.Contains(place.at));
  row[kToEnemy] = Scaled(Gap(place.at, enemies));
  row[kToFriend] = Scaled(Gap(place.at, friends));
  for (const int enemy : Members(enemies))
    row[kSeenBy] += view_.IsVisible(view_.state().units[enemy].spot, spot) ? kTenth : 0;
  if (scored_ == 0) return;
  WriteObjectives(friends, enemies, place.at, row);
  Length reach = view_.rules().mission.objective_range;
  if (self != kNoUnit)
    reach += RadiusOf(view_, view_.piece(self), {spot, view_.state().units[self].figures});
  row.Set(kAtObjective, row[kToObjective] <= Scaled(reach) && !IsTooHighToHold(view_.game(), spot));
}

void Prospects::WriteObjectives(UnitSet friends, UnitSet enemies, Point at,
                                Row<SiteColumn> row) const {
  using enum SiteColumn;
  std::pair<Length, int> nearest{INT32_MAX, 0};
  std::optional<Length> to_free;
  for (const int objective : Members(scored_)) {
    const Length gap = Distance(at, view_.game().map().objectives[objective].at);
    nearest = std::min(nearest, {gap, objective});
    if ((at_objective_[objective] & friends) == 0) to_free = std::min(to_free.value_or(gap), gap);
  }
  const auto [gap, objective] = nearest;
  row[kToObjective] = Scaled(gap);
  row.Set(kNearObjective, std::max(0, kNearAnObjective - gap), 1.0F / kNearAnObjective);
  row.Set(kFriendsAtObjective, Count(at_objective_[objective] & friends), 0.5F);
  row.Set(kEnemiesAtObjective, Count(at_objective_[objective] & enemies), 0.5F);
  row[kToFreeObjective] = Scaled(to_free.value_or(gap));
}

}  // namespace ortona
