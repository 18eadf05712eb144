#include "env/rules/buildings/buildings.h"

#include "env/rules/kernel/rulebook.h"
#include "env/rules/morale/casualties.h"
#include "env/rules/movement/movement.h"

namespace ortona {
namespace {

const NumberSetting kScoreToBurst("building.burst", {1, 7}, /*if_absent=*/4);
const NumberSetting kScoreToIgnite("flame.ignites", {1, 7}, /*if_absent=*/4);

// Just beyond the wall of the building around `room` that is farthest from `flames`.
Point FarSide(const View& view, SpotId room, Point flames) {
  const Spot& spot = view.board().spot(room);
  const Box& walls = view.game().map().buildings[spot.building].footprint;
  const Point away = (walls.Contains(flames) ? spot.at : walls.Nearest(flames)) - flames;
  if (away == Point{}) return spot.at;
  const Point way = Direction(NearestFacing(away));
  return walls.Nearest(spot.at + way * kMaxWidth) + way * kInch;
}

Burst BurstOn(const View& view, SpotId aim, int storey, UnitId target) {
  const Board& board = view.board();
  const auto is_on_storey = [&](SpotId spot) {
    return board.IsRoom(spot) && board.spot(spot).building == board.spot(aim).building &&
           board.spot(spot).storey == storey;
  };
  Burst burst{aim, kNoUnit};
  int least = INT32_MAX;
  const auto consider = [&](SpotId room, UnitId victim) {
    const int squared = SquaredDistance(board.At(room), board.At(aim));
    if (!is_on_storey(room) || squared >= least) return;
    least = squared;
    burst = {room, victim};
  };
  const UnitSet there = view.UnitsWhere(is_on_storey);
  for (const int id : Members(Has(there, target) ? Only<UnitSet>(target) : there)) {
    for (const Group& group : view.GroupsOf(view.piece(id)))
      consider(group.spot, static_cast<UnitId>(id));
  }
  for (int room = board.first_room(); there == 0 && room < board.num_spots(); ++room)
    consider(room, kNoUnit);
  return burst;
}

}  // namespace

std::optional<Burst> RollBurst(Referee& referee, int firer, SpotId room, UnitId target) {
  const int building = referee.board().spot(room).building;
  for (int storey = referee.game().map().buildings[building].storeys - 1; storey >= 0; --storey) {
    if (referee.Die(Purpose::kBurst, firer) < kScoreToBurst(referee.rules())) continue;
    const Burst burst = BurstOn(referee, room, storey, target);
    referee.Report(EventKind::kBurst, firer, kNoUnit, burst.room);
    return burst;
  }
  referee.Report(EventKind::kBurst, firer, kNoUnit, -1);
  return std::nullopt;
}

FigureSet FiguresIn(const View& view, const Piece& piece, BuildingSet buildings) {
  if (!view.IsOnTable(piece.id)) return 0;
  return view.FiguresWhere(piece, [&](SpotId spot) {
    return view.board().IsRoom(spot) && Has(buildings, view.board().spot(spot).building);
  });
}

void Collapse(Referee& referee, int firer, int building) {
  const BuildingSet joined = referee.board().JoinedWith(building, referee.state().terrain);
  for (const int each : Members(joined)) {
    referee.Report(EventKind::kCollapse, firer, kNoUnit, each);
    referee.edit().terrain.Demolish(referee.game().map(), each, false);
  }
  for (const int id : Members(referee.state().on_table)) {
    const FigureSet buried = FiguresIn(referee, referee.piece(id), joined);
    if (buried == 0) continue;
    if (buried == referee.piece(id).now.figures) {
      Destroy(referee, id, Fate::kBuried, firer);
    } else {
      LoseFigures(referee, id, buried, firer);
    }
  }
}

void RollToIgnite(Referee& referee, int firer, int building) {
  if (referee.Die(Purpose::kIgnition, firer) < kScoreToIgnite(referee.rules())) return;
  const BuildingSet joined = referee.board().JoinedWith(building, referee.state().terrain);
  for (const int each : Members(joined)) referee.Report(EventKind::kAblaze, firer, kNoUnit, each);
  referee.edit().terrain.burning |= joined;
  const Point flames = referee.At(firer);
  for (const int id : Members(referee.state().on_table)) {
    const Piece piece = referee.piece(id);
    const FigureSet inside = FiguresIn(referee, piece, joined);
    if (inside != 0)
      Displace(referee, id, FarSide(referee, referee.PlaceOf(piece, Lowest(inside)), flames),
               Manner::kEvade);
  }
}

const Rule kBuildingsRule(EventType{.kind = EventKind::kBurst,
                                    .fields = {{{"spot", FieldType::kSpot}}}},
                          EventType{.kind = EventKind::kCollapse,
                                    .fields = {{{"building", FieldType::kBuilding}}},
                                    .sentence = "{building} comes down."},
                          EventType{.kind = EventKind::kAblaze,
                                    .fields = {{{"building", FieldType::kBuilding}}},
                                    .sentence = "{building} catches fire."});

}  // namespace ortona
