#include "env/rules/buildings/buildings.h"

#include "env/rules/kernel/rulebook.h"
#include "env/rules/morale/casualties.h"
#include "env/rules/movement/movement.h"

namespace ortona {
namespace {

const NumberSetting kScoreToBurst("building.burst", {1, 7}, /*if_absent=*/4);
const FlagSetting kGroundFloorBursts("building.ground_floor_bursts", /*if_absent=*/false);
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

BuildingSet WithoutBunkers(const View& view, BuildingSet buildings) {
  for (const int building : Members(buildings)) {
    if (view.game().map().buildings[building].material == Material::kConcrete)
      Erase(buildings, building);
  }
  return buildings;
}

std::optional<Burst> RollBurst(Referee& referee, int firer, SpotId room, UnitId target) {
  const Ruleset& rules = referee.rules();
  const int building = referee.board().spot(room).building;
  if (IsBunker(referee, room)) {
    referee.Report(EventKind::kProof, firer, kNoUnit, building);
    return std::nullopt;
  }
  for (int storey = referee.game().map().buildings[building].storeys - 1; storey >= 0; --storey) {
    const bool is_certain = storey == 0 && kGroundFloorBursts(rules);
    if (!is_certain && referee.Die(Purpose::kBurst, firer) < kScoreToBurst(rules)) continue;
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

void RollToIgnite(Referee& referee, int firer, int building) {
  const BuildingSet joined =
      WithoutBunkers(referee, referee.board().JoinedWith(building, referee.state().terrain));
  if (!Has(joined, building)) return;
  if (referee.Die(Purpose::kIgnition, firer) < kScoreToIgnite(referee.rules())) return;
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
                          EventType{.kind = EventKind::kProof,
                                    .fields = {{{"building", FieldType::kBuilding}}},
                                    .sentence = "The concrete roof of {building} holds."},
                          EventType{.kind = EventKind::kAblaze,
                                    .fields = {{{"building", FieldType::kBuilding}}},
                                    .sentence = "{building} catches fire."});

}  // namespace ortona
