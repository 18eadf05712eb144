#include "env/rules/kernel/view.h"

#include <algorithm>

#include "env/model/setting.h"

namespace ortona {

namespace {

// Above 0, each further weapon needs a passenger. At 0, any passenger mans them all.
const NumberSetting kCrewWeapons("transport.crew_weapons", {0, kMaxArmsPerUnit}, /*if_absent=*/0);

}  // namespace

void View::SplitUp(const Piece& piece, Groups& groups) const {
  const SpotId* const away = &state_.places[game_.FirstFigure(piece.id)];
  Group* group = groups.begin();
  group->figures = 0;
  for (const int figure : Members(piece.now.figures)) {
    const auto spot = static_cast<SpotId>(away[figure] == 0 ? piece.now.spot : away[figure] - 1);
    if (spot != group->spot) group = std::ranges::find(groups, spot, &Group::spot);
    if (group == groups.end()) groups.push_back({spot, 0});
    Insert(group->figures, figure);
  }
}

UnitSet View::Passengers(int transport) const {
  UnitSet passengers = 0;
  for (const int id : Members(state_.in_play & ~state_.on_table & AllOf(SideOf(transport)))) {
    if (state_.units[id].carrier == transport) Insert(passengers, id);
  }
  return passengers;
}

ArmSet View::MannedArms(const Piece& transport) const {
  int men = 0;
  for (const int id : Members(Passengers(transport.id))) men += piece(id).strength();
  const int crew = kCrewWeapons(rules());
  return crew == 0 && men > 0 ? FirstN<ArmSet>(kMaxArmsPerUnit) : FirstN<ArmSet>(crew + men);
}

void View::KeepVisible(SpotId from, SpotSet& spots) const {
  spots.KeepVisible(board(), from, state_.terrain);
  for (const Token& cloud : state_.placed_tokens()) {
    const Point start = board().At(from);
    if (cloud.kind != TokenKind::kSmoke || Within(start, cloud.at.point(), cloud.radius()))
      continue;
    spots.ForEach([&](SpotId spot) {
      if (Segment{start, board().At(spot)}.PassesWithin(cloud.at.point(), cloud.radius()) &&
          !Look(from, spot).visible())
        spots.Erase(spot);
    });
  }
}

// Smoke can be seen into and out of, but not through (1.5 and 6.3).
Sight View::ThroughSmoke(Sight sight, const Segment& ray) const {
  if (!sight.visible() || sight.is_next_door) return sight;
  const Point along = ray.to - ray.from;
  const int64_t squared_length = Dot(along, along);
  for (const Token& cloud : state_.placed_tokens()) {
    if (cloud.kind != TokenKind::kSmoke) continue;
    // Most clouds are clear even of the ray's whole line.
    const int64_t offset = Cross(along, cloud.at.point() - ray.from);
    if (offset * offset > squared_length * cloud.radius() * cloud.radius()) continue;
    if (!ray.PassesWithin(cloud.at.point(), cloud.radius())) continue;
    const auto holds = [&](Point end) { return Within(end, cloud.at.point(), cloud.radius()); };
    if (!holds(ray.from) && !holds(ray.to)) return {};
    sight.cover = std::max(sight.cover, static_cast<CoverLevel>(rules().smoke.cover));
  }
  return sight;
}

}  // namespace ortona
