// The part of an `Appraisal` that finds the lanes of fire.

#include <algorithm>
#include <utility>

#include "agents/features/appraisal.h"
#include "env/rules/shooting/shooting.h"

namespace ortona {
namespace {

UnitSet BlockersOf(const View& view, UnitSet troops, SpotId from, Point to) {
  UnitSet blockers = 0;
  for (UnitId id = 0; (id = TroopsInTheWay(view, troops & ~blockers, from, to)) != kNoUnit;)
    Insert(blockers, id);
  return blockers;
}

}  // namespace

const FireLanes& Appraisal::LanesOf(Side side) const {
  FireLanes& all = lanes_;
  if (std::exchange(side_of_lanes_, side) == side) return all;
  all.clear();
  const UnitSet troops = view_.OnTable(side) & ~view_.game().vehicles();
  State bare = view_.state();
  bare.on_table &= ~troops;
  const View clear(view_.game(), bare);

  for (const int id : Members(view_.OnTable(side))) {
    UnitState firing = view_.piece(id).now;
    firing.order = Order::kFire;
    const Piece firer = view_.piece(id).As(firing);
    if (firer.unit.lobs || view_.board().spot(firing.spot).is_high) continue;
    LanesOfFire own{.firer = firer.id};
    for (const int enemy : Members(PossibleTargets(view_, firer))) {
      const Piece target = view_.piece(enemy);
      const std::optional<Situation> situation = Survey(clear, firer, target);
      if (!situation) continue;
      const float worth =
          GainFrom(estimator().Shoot(firer, target, *situation, firer.unit.AllArms()), target)
              .Total();
      if (worth == 0) continue;
      // Nothing blocks a shot at those high up, as if it had no length.
      const bool is_over = view_.board().spot(target.now.spot).is_high || situation->is_next_door;
      const Segment ray{view_.At(firer), view_.At(is_over ? firer : target)};
      own.lanes.push_back({ray, Distance(ray.from, ray.to), worth});
      for (int i = own.lanes.size() - 1; i > 0 && own.lanes[i].worth > own.lanes[i - 1].worth; --i)
        std::swap(own.lanes[i], own.lanes[i - 1]);
      own.lanes.resize(std::min(own.lanes.size(), LanesOfFire::kKept));
    }
    for (Lane& lane : own.lanes)
      lane.blockers = BlockersOf(view_, troops & ~Only<UnitSet>(id), firing.spot, lane.ray.to);
    if (!own.lanes.empty()) all.push_back(own);
  }
  return all;
}

}  // namespace ortona
