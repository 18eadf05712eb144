#include "agents/second/sallies.h"

#include <algorithm>
#include <limits>

#include "agents/features/appraisal.h"
#include "env/rules/movement/destinations.h"

namespace ortona {
namespace {

constexpr int kCompassPoints = 8;
constexpr Length kCloseBy = Inches(12);

// Roughly the steps on a die that a shot loses. Less is better.
int Hindrance(const Ruleset& rules, const Piece& firer, const Piece& target,
              const Situation& situation) {
  return Index(situation.cover) + (2 * situation.range > firer.unit.longest_range ? 1 : 0) -
         (situation.range <= rules.to_hit.point_blank_range ? 1 : 0) -
         (target.unit.has_facing || target.unit.has_shield ? Index(situation.aspect) : 0);
}

}  // namespace

ExpectedDamage ShotInSight(const Battlefield& field, const Piece& firer, const Piece& target,
                           Length range, Cover cover) {
  if (range > firer.unit.longest_range) return {};
  return field.estimator().Shoot(firer, target, {.range = range, .cover = cover}, kEveryArm);
}

bool IsWithinCharge(const View& view, const Piece& charger, SpotId spot) {
  const Board& board = view.board();
  const SpotId from = charger.now.spot;
  const Length reach = charger.unit.mobility.run -
                       kClimb * std::abs(board.spot(from).storey - board.spot(spot).storey);
  if (!CanCharge(charger.unit) || reach < 0 || !Within(board.At(from), board.At(spot), reach))
    return false;
  if (board.IsRoom(from) || board.IsRoom(spot)) return charger.unit.type == UnitType::kInfantry;
  return std::ranges::any_of(std::array{Pace::kCharge, Pace::kRoughCharge}, [&](Pace pace) {
    const std::span<const Stop> stops = view.game().routes(charger.unit, pace).From(from);
    const auto stop = std::ranges::lower_bound(stops, spot, {}, &Stop::spot);
    return stop != stops.end() && stop->spot == spot && stop->reached();
  });
}

// Outdoors, the furthest spot toward each point of the compass. Indoors, those beyond the openings.
Sallies::Posts Sallies::PostsOf(const View& view, const Piece& piece) {
  const Board& board = view.board();
  const SpotId own = piece.now.spot;
  Posts posts;
  posts.push_back(own);
  const auto add = [&](SpotId spot) {
    if (spot != kNoSpot && !posts.full() && std::ranges::count(posts, spot) == 0)
      posts.push_back(spot);
  };
  if (board.IsRoom(own)) {
    for (const int opening : board.RoomAt(own).openings) {
      if (board.opening(opening).kind != OpeningKind::kWall) add(board.Across(opening, own));
    }
    return posts;
  }
  std::array<std::pair<int, SpotId>, kCompassPoints> furthest;
  furthest.fill({0, own});
  for (const Stop& stop : view.game().routes(piece.unit, Pace::kAdvance).From(own)) {
    const Point step = board.At(stop.spot) - board.At(own);
    for (int point = 0; stop.reached() && point < kCompassPoints; ++point) {
      furthest[point] =
          std::max(furthest[point], {Dot(step, Direction(static_cast<Facing>(point))), stop.spot});
    }
  }
  for (const auto& [length, spot] : furthest) add(spot);
  return posts;
}

ExpectedDamage Sallies::BestShot(const Battlefield& field, const Piece& firer,
                                 const Piece& target) const {
  const View& view = field.view();
  const Point to = view.At(target);
  const Length range = firer.unit.longest_range;
  if (!Within(view.At(firer), to, range + firer.unit.mobility.advance)) return {};
  Situation best;
  std::pair<int, Length> least{std::numeric_limits<int>::max(), 0};
  for (const SpotId post : posts_[firer.id]) {
    const Point from = view.board().At(post);
    if (post == target.now.spot || !Within(from, to, range)) continue;
    const Sight sight = view.Look(post, target.now.spot);
    if (!sight.visible()) continue;
    const Situation situation{
        .range = Distance(from, to),
        .cover = CoverOfLevel(view.rules(), sight.cover),
        .aspect = static_cast<Aspect>(QuartersOff(target.now.facing, from - to)),
        .openings = view.board().IsRoom(post) ? sight.views : 0,
        .is_next_door = sight.is_next_door,
        .target_inside = view.IsInside(target)};
    const std::pair rank{Hindrance(view.rules(), firer, target, situation), situation.range};
    if (rank >= least) continue;
    least = rank;
    best = situation;
  }
  return best.range == 0 ? ExpectedDamage{}
                         : field.estimator().Shoot(firer, target, best, kEveryArm);
}

void Sallies::Update(const Battlefield& field, UnitSet changed) {
  const View& view = field.view();
  for (const int id : Members(view.state().on_table)) {
    const Piece piece = view.piece(id);
    if (Has(changed, id) && (posts_[id].empty() || posts_[id][0] != piece.now.spot))
      posts_[id] = PostsOf(view, piece);
    const UnitState advanced = Ordered(piece.now, Order::kAdvance);
    const UnitState firing = Ordered(piece.now, Order::kFire);
    const bool moves = CanMoveItself(view.rules(), piece);
    for (const int enemy :
         Members(view.Enemies(piece) & (Has(changed, id) ? ~UnitSet{} : changed))) {
      const Piece target = view.piece(enemy);
      const UnitState upright = Ordered(target.now, Order::kNone);
      Sally& sally = sallies_[id][enemy % kMaxUnitsPerSide];
      sally.at_will = ShotInSight(field, piece.As(firing), target.As(upright),
                                  piece.unit.lobs ? piece.unit.longest_range / 2
                                                  : std::min(kCloseBy, piece.unit.longest_range),
                                  Cover::kNone);
      sally.shot = moves ? BestShot(field, piece.As(advanced), target) : ExpectedDamage{};
      sally.may_charge = IsWithinCharge(view, piece, target.now.spot);
    }
  }
}

}  // namespace ortona
