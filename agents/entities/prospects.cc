#include "agents/entities/prospects.h"

#include <algorithm>

#include "env/rules/missions/objectives.h"

namespace ortona {
namespace {

constexpr Length kNearAnObjective = Inches(12);

// By adding tenths up, which is not quite the same as multiplying.
constexpr auto kTenths = [] {
  std::array<float, kMaxUnitsPerSide + 1> tenths{};
  for (size_t count = 1; count < tenths.size(); ++count) tenths[count] = tenths[count - 1] + kTenth;
  return tenths;
}();

void KeepBetterShot(const ExpectedDamage& damage, const Piece& target, ExpectedDamage& best) {
  best.loss = std::max(best.loss, damage.loss * Prospects::Worth(target));
  best.pins = std::max(best.pins, damage.pins);
}

// As `Prospects::Gap`.
ORTONA_INLINE IntPack Gaps(const View& view, const Sites& sites, int first, IntPack selves,
                           UnitSet units) {
  IntPack least = IntPack{} + kObservedLength * kObservedLength;
  for (const int id : Members(units))
    least = selves == id ? least : Min(least, sites.SquaredDistancesTo(view.At(id), first));
  return RootsRoundedUp(least + 1) - 1;
}

}  // namespace

Garrisons GarrisonsOf(const View& view) {
  Garrisons garrisons{};
  const Game& game = view.game();
  for (const int id : Members(view.state().on_table & Scorers(game))) {
    const Piece piece = view.piece(id);
    const ObjectiveSet close =
        view.IsSplit(piece) ? ObjectivesInPlay(view) : game.ObjectivesBy(piece.now.spot);
    for (const int objective : Members(static_cast<ObjectiveSet>(close & ObjectivesInPlay(view)))) {
      if (Reaches(view, piece, game.map().objectives[objective].at,
                  view.rules().mission.objective_range))
        Insert(garrisons[objective], id);
    }
  }
  return garrisons;
}

ExpectedDamage Prospects::BestShot(const Piece& firer, bool may_turn) const {
  ExpectedDamage best;
  for (const int id : Members(firer.unit.lobs ? view_.Enemies(firer) : crossfire_.SeenBy(firer.id)))
    KeepBetterShot(field_.Shot(firer, view_.piece(id), kEveryArm, may_turn), view_.piece(id), best);
  return best;
}

Length Prospects::Gap(Point point, UnitSet units) const {
  int least = kObservedLength * kObservedLength;
  for (const int id : Members(units)) least = std::min(least, SquaredDistance(view_.At(id), point));
  return Root(least);
}

void Prospects::WriteFire(int unit, Row<SiteColumn> row) const {
  using enum SiteColumn;
  ExpectedDamage best;
  float threat = 0;
  float threat_now = 0;
  for (const int enemy : Members(crossfire_.EngagedWith(unit))) {
    KeepBetterShot(crossfire_.Shot(unit, enemy), view_.piece(enemy), best);
    const float loss = crossfire_.Shot(enemy, unit).loss;
    threat += loss;
    threat_now += IsThreatNow(enemy) ? loss : 0;
  }
  row[kSeenBy] = kTenths[Count(crossfire_.SeenBy(unit))];
  row[kShot] = kDamageScale * best.loss;
  row[kShotPins] = best.pins;
  row[kThreat] = threat;
  row[kThreatNow] = threat_now;
}

ORTONA_WIDE void Prospects::WriteFire(Side side, UnitId unit, const Sites& sites,
                                      std::span<float* const> rows) const {
  using enum SiteColumn;
  SiteValues seen_by, shot, pins, threat, threat_now;
  for (SiteValues* values : {&seen_by, &shot, &pins, &threat, &threat_now}) Fill(sites, 0, *values);
  for (const int id : Members(view_.OnTable(Other(side)))) {
    const Piece enemy = view_.piece(id);
    SiteSet visible = 0;
    if (unit == kNoUnit) {
      visible = sites.Where(sites.all(),
                            [&](SpotId spot) { return view_.IsVisible(enemy.now.spot, spot); });
    } else {
      const Piece piece = view_.piece(unit);
      const Duel duel(field_, piece, sites, id, sites.all());
      visible = duel.visible();
      SiteDamage damage;
      if (duel.ShotsTaken(enemy.As(Ordered(enemy.now, Order::kFire)), piece, damage) != 0) {
        AddAll(sites, damage.loss, threat);
        if (IsThreatNow(id)) AddAll(sites, damage.loss, threat_now);
      }
      // After any other order, it is the next turn's shot that counts.
      const UnitState firing = piece.HasAdvanced() ? piece.now : Ordered(piece.now, Order::kFire);
      if (duel.ShotsGiven(piece.As(firing), enemy, kEveryArm, true, damage) != 0) {
        for (int first = 0; first < sites.size(); first += kPackSize) {
          Store(Max(Load(&shot[first]), Load(&damage.loss[first]) * Worth(enemy)), &shot[first]);
          Store(Max(Load(&pins[first]), Load(&damage.pins[first])), &pins[first]);
        }
      }
    }
    for (int first = 0; visible != 0 && first < sites.size(); first += kPackSize)
      Store(Load(&seen_by[first]) + (MaskOf(visible >> first) ? kTenth : 0), &seen_by[first]);
  }
  for (int site = 0; site < sites.size(); ++site) {
    const Row<SiteColumn> row(rows[site]);
    row[kSeenBy] = seen_by[site];
    row[kShot] = kDamageScale * shot[site];
    row[kShotPins] = pins[site];
    row[kThreat] = threat[site];
    row[kThreatNow] = threat_now[site];
  }
}

ORTONA_INLINE void Prospects::WriteObjectives(Side side, const Sites& sites,
                                              const SiteNumbers& selves,
                                              std::span<float* const> rows) const {
  using enum SiteColumn;
  const Game& game = view_.game();
  const ObjectiveSet scored = game.mission().HasObjectives() ? ObjectivesInPlay(view_) : 0;
  for (int first = 0; first < sites.size(); first += kPackSize) {
    const int count = std::min(kPackSize, sites.size() - first);
    if (scored == 0) {
      for (int lane = 0; lane < count; ++lane)
        std::fill(&rows[first + lane][Index(kToObjective)],
                  &rows[first + lane][Index(kToEnemyZone)], 0.0F);
      continue;
    }
    const IntPack self = Load(&selves[first]);
    // With the objective's number in the low bits, so that the first of equals wins.
    IntPack nearest = IntPack{} + INT32_MAX;
    IntPack to_free = nearest;
    for (const int objective : Members(scored)) {
      const IntPack gap =
          RootsRoundedUp(sites.SquaredDistancesTo(game.map().objectives[objective].at, first));
      nearest = Min(nearest, gap * kMaxObjectives + objective);
      const UnitSet friends = garrisons_[objective] & AllOf(side);
      if (friends == 0) to_free = Min(to_free, gap);
      if (Count(friends) == 1) to_free = self == Lowest(friends) ? Min(to_free, gap) : to_free;
    }
    for (int lane = 0; lane < count; ++lane) {
      const Row<SiteColumn> row(rows[first + lane]);
      const SpotId spot = sites.spot(first + lane);
      const Length gap = nearest[lane] / kMaxObjectives;
      UnitSet garrison = garrisons_[nearest[lane] % kMaxObjectives];
      Length reach = view_.rules().mission.objective_range;
      if (const int id = self[lane]; id != kNoUnit) {
        Erase(garrison, id);
        reach += RadiusOf(view_, view_.piece(id), {spot, view_.state().units[id].figures});
      }
      row[kToObjective] = Scaled(gap);
      row.Set(kNearObjective, std::max(0, kNearAnObjective - gap), 1.0F / kNearAnObjective);
      row.Set(kAtObjective, gap <= reach && !IsTooHighToHold(game, spot));
      row.Set(kFriendsAtObjective, Count(garrison & AllOf(side)), 0.5F);
      row.Set(kEnemiesAtObjective, Count(garrison & AllOf(Other(side))), 0.5F);
      row[kToFreeObjective] = Scaled(to_free[lane] == INT32_MAX ? gap : to_free[lane]);
    }
  }
}

ORTONA_WIDE void Prospects::WriteGround(Side side, const Sites& sites, const SiteNumbers& selves,
                                        std::span<float* const> rows) const {
  using enum SiteColumn;
  const Board& board = view_.board();
  const TerrainChanges& terrain = view_.state().terrain;
  const Zone& zone = board.map().zones[Other(side)];
  for (int first = 0; first < sites.size(); first += kPackSize) {
    const IntPack self = Load(&selves[first]);
    const IntPack to_enemy = Gaps(view_, sites, first, self, view_.OnTable(Other(side)));
    const IntPack to_friend = Gaps(view_, sites, first, self, view_.OnTable(side));
    const IntPack east =
        sites.x(first) - Min(Max(sites.x(first), zone.area.low.x), zone.area.high.x);
    const IntPack north =
        sites.y(first) - Min(Max(sites.y(first), zone.area.low.y), zone.area.high.y);
    const IntPack to_zone = RootsRoundedUp(east * east + north * north);
    for (int lane = 0; lane < std::min(kPackSize, sites.size() - first); ++lane) {
      const Row<SiteColumn> row(rows[first + lane]);
      const SpotId spot = sites.spot(first + lane);
      const Spot& place = board.spot(spot);
      compass_.Place(place.at, row[kX]);
      row.Set(kStorey, place.storey, 0.5F);
      row.Set(kIndoors, board.IsRoom(spot));
      row.Set(kCover, board.CoverAt(spot, terrain), 1.0F / 3);
      row.Set(kHigh, place.is_high);
      row.Set(SiteColumn::kRough,
              !board.IsRoom(spot) && (board.GroundAt(spot, terrain) & ortona::kRough) != 0);
      row[kToEnemyZone] = Scaled(to_zone[lane]);
      row.Set(kInEnemyZone, to_zone[lane] == 0 && zone.Contains(place.at));
      row[kToEnemy] = Scaled(to_enemy[lane]);
      row[kToFriend] = Scaled(to_friend[lane]);
    }
  }
  WriteObjectives(side, sites, selves, rows);
}

}  // namespace ortona
