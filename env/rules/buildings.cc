#include "env/rules/buildings.h"

#include "env/rules/casualties.h"
#include "env/rules/movement.h"

namespace ortona {
namespace {

UnitSet Garrison(const View& view, int building) {
  UnitSet inside = 0;
  for (const int id : Members(view.state().on_table)) {
    const Piece piece = view.piece(id);
    if (view.IsInside(piece) && view.board().spot(piece.now.spot).building == building)
      Insert(inside, id);
  }
  return inside;
}

}  // namespace

std::optional<SpotId> RollBurstStorey(Referee& referee, int firer, SpotId room) {
  const int building = referee.board().spot(room).building;
  for (int storey = referee.game().map().buildings[building].storeys - 1; storey >= 0; --storey) {
    if (referee.Die(Purpose::kBurst, firer) < referee.rules().building.burst) continue;
    const auto spot = static_cast<SpotId>(referee.board().GroundFloor(building) + storey);
    referee.Report(EventKind::kBurst, firer, kNoUnit, spot);
    return spot;
  }
  referee.Report(EventKind::kBurst, firer, kNoUnit, -1);
  return std::nullopt;
}

void Collapse(Referee& referee, int firer, int building) {
  referee.Report(EventKind::kCollapse, firer, kNoUnit, building);
  for (const int id : Members(Garrison(referee, building)))
    Destroy(referee, id, Fate::kBuried, firer);
  Insert(referee.edit().terrain.ruined, building);
  Erase(referee.edit().terrain.burning, building);
}

void RollToIgnite(Referee& referee, int firer, int building) {
  if (referee.Die(Purpose::kIgnition, firer) < referee.rules().flame.ignites) return;
  referee.Report(EventKind::kAblaze, firer, kNoUnit, building);
  Insert(referee.edit().terrain.burning, building);
  // They leave by the side away from the flames.
  const Point centre = referee.game().map().buildings[building].footprint.Centre();
  const Point away = centre + Direction(NearestFacing(centre - referee.At(firer))) * kInch;
  for (const int id : Members(Garrison(referee, building)))
    Displace(referee, id, away, Manner::kEvade);
}

}  // namespace ortona
