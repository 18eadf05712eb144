#include "env/rules/view.h"

#include <algorithm>

namespace ortona {

Groups View::GroupsOf(const Piece& piece) const {
  Groups groups;
  groups.push_back({piece.now.spot, IsSplit(piece) ? 0 : piece.now.figures});
  if (!IsSplit(piece)) return groups;
  for (const int figure : Members(piece.now.figures)) {
    const SpotId spot = PlaceOf(piece, figure);
    Group* group = std::ranges::find(groups, spot, &Group::spot);
    if (group == groups.end()) groups.push_back({spot, 0});
    Insert(group->figures, figure);
  }
  return groups;
}

UnitSet View::Passengers(int transport) const {
  UnitSet passengers = 0;
  for (const int id : Members(state_.in_play & ~state_.on_table & AllOf(SideOf(transport)))) {
    if (state_.units[id].carrier == transport) Insert(passengers, id);
  }
  return passengers;
}

// Smoke can be seen into and out of, but not through (1.5 and 6.3).
Sight View::ThroughSmoke(Sight sight, const Segment& ray) const {
  if (!sight.visible() || sight.is_next_door) return sight;
  for (const Token& cloud : state_.placed_tokens()) {
    if (cloud.kind != TokenKind::kSmoke || !ray.PassesWithin(cloud.at.point(), cloud.radius()))
      continue;
    const auto holds = [&](Point end) { return Within(end, cloud.at.point(), cloud.radius()); };
    if (!holds(ray.from) && !holds(ray.to)) return {};
    sight.cover = std::max(sight.cover, static_cast<CoverLevel>(rules().smoke.cover));
  }
  return sight;
}

}  // namespace ortona
