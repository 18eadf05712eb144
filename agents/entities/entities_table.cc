// Terrain, zones, buildings, objectives and tokens.

#include <algorithm>

#include "agents/entities/entities.h"
#include "env/rules/missions/objectives.h"

namespace ortona {

void Entities::WriteOutlines() const {
  const Map& map = view_.game().map();
  Rows outlines(*this, Entity::kOutlines);
  const auto outline = [&](std::span<const Point> points, bool is_closed, int terrain, int zone) {
    for (size_t end = 1; end < points.size() + (is_closed ? 1 : 0); ++end) {
      const Row<OutlineColumn> row(outlines.Next({terrain, zone}));
      compass_.Place(points[end - 1], row[OutlineColumn::kFromX]);
      compass_.Place(points[end % points.size()], row[OutlineColumn::kToX]);
    }
  };
  for (int index = 0; index < std::ssize(map.features); ++index)
    outline(map.features[index].points, IsArea(map.features[index].terrain), index, -1);
  for (const int index : {0, 1}) outline(map.zones[viewer_ ^ index].outline, true, -1, index);
}

void Entities::WriteTerrain() const {
  const Map& map = view_.game().map();
  const State& state = view_.state();
  Rows pieces(*this, Entity::kTerrain);
  for (int index = 0; index < std::ssize(map.features); ++index) {
    using enum TerrainColumn;
    const Feature& feature = map.features[index];
    float* const values = pieces.Next();
    const Row<TerrainColumn> row(values);
    compass_.Bounds(feature.bounds, row[kX]);
    row[kLineWidth] = Scaled(feature.width);
    row.Set(kCover, view_.board().FeatureLevel(index, state.terrain), 1.0F / 3);
    row.Set(kIsGone, view_.board().IsFeatureGone(index, state.terrain));
    values[kCount<TerrainColumn> + Index(feature.terrain)] = 1;
  }
}

void Entities::WriteZones() const {
  const Map& map = view_.game().map();
  const State& state = view_.state();
  std::fill_n(out_ + layout_.zones, 2 * kCount<ZoneColumn>, 0.0F);
  for (const int index : {0, 1}) {
    using enum ZoneColumn;
    const Side side = viewer_ ^ index;
    const Row<ZoneColumn> row(out_ + layout_.zones, index);
    compass_.Bounds(map.zones[side].area, row[kX]);
    compass_.Heading(map.zones[side].edge, row[kEdgeX]);
    for (const int edge : Members(state.mission.last_edge[side]))
      compass_.Heading(static_cast<Facing>(edge), row[kLastEdgeX]);
  }
}

void Entities::WriteBuildings() const {
  const Board& board = view_.board();
  const Map& map = board.map();
  const TerrainChanges& changes = view_.state().terrain;
  Rows buildings(*this, Entity::kBuildings);
  for (int index = 0; index < std::ssize(map.buildings); ++index) {
    using enum BuildingColumn;
    const Building& building = map.buildings[index];
    const Row<BuildingColumn> row(buildings.Next());
    compass_.Bounds(building.footprint, row[kX]);
    row.Set(kStoreys, building.storeys, 0.5F);
    row.Set(kCover, board.BuildingLevel(index, changes), 1.0F / 3);
    row.Set(kRuined, Has(changes.ruined, index));
    row.Set(kBurning, Has(changes.burning, index));
    row.Set(kBreached, Has(changes.breached, index));
    (&row[kTimber])[Index(building.material)] = 1;
  }

  using enum RoomColumn;
  Rows rooms(*this, Entity::kRooms);
  for (int index = 0; index < std::ssize(map.rooms); ++index) {
    const Room& room = map.rooms[index];
    const Row<RoomColumn> row(rooms.Next({room.building}));
    compass_.Bounds(room.floor, row[kX]);
    row.Set(kStorey, room.storey, 0.5F);
    row.Set(kFurniture, changes.FurnitureLeft(map, index), 1.0F / 3);
  }
}

void Entities::WriteOccupants() const {
  using enum RoomColumn;
  const Board& board = view_.board();
  const auto room = [&](SpotId spot) {
    return Row<RoomColumn>(Features(Entity::kRooms, board.spot(spot).room));
  };
  for (const SpotId spot : memory_.occupied) room(spot)[kMyFigures] = room(spot)[kTheirFigures] = 0;
  memory_.occupied.clear();
  for (const int id : Members(view_.Indoors())) {
    for (const auto& [spot, figures] : view_.GroupsOf(view_.piece(id))) {
      if (!board.IsRoom(spot)) continue;
      memory_.occupied.push_back(spot);
      room(spot)[SideOf(id) == viewer_ ? kMyFigures : kTheirFigures] +=
          kTenth * static_cast<float>(Count(figures));
    }
  }
}

void Entities::WriteOpenings() const {
  using enum OpeningColumn;
  const Map& map = view_.game().map();
  Rows rows(*this, Entity::kOpenings);
  for (const Opening& opening : map.openings) {
    const Row<OpeningColumn> row(rows.Next({opening.room, opening.beyond}));
    compass_.Place(opening.at, row[kX]);
    if (!opening.Climbs()) compass_.Heading(opening.outward, row[kOutwardX]);
    row.Set(kOpen, opening.kind != OpeningKind::kWall);
    (&row[kDoor])[Index(opening.kind)] = 1;
  }
  if (const int hole = view_.state().move.hole; hole >= 0) WriteWorks(hole);
}

void Entities::WriteWorks(int opening) const {
  using enum OpeningColumn;
  const Map& map = view_.game().map();
  const TerrainChanges& changes = view_.state().terrain;
  const Row<OpeningColumn> row(Features(Entity::kOpenings, opening));
  const bool has_loopholes = changes.HasLoopholes(map, opening);
  row.Set(kOpen, changes.IsOpen(map, opening));
  row.Set(kLoopholes, has_loopholes);
  row[kBarricade] = 0;
  if (!has_loopholes && changes.IsBarricaded(opening))
    row[kBarricade] = changes.Defends(map, opening, map.openings[opening].room) ? 1 : -1;
  row.Set(kIsBeingHoled, view_.state().move.hole == opening);
}

void Entities::WriteObjectives() const {
  const State& state = view_.state();
  const Map& map = view_.game().map();
  const std::array<ObjectiveSet, 2> held = HeldObjectives(view_);
  Rows objectives(*this, Entity::kObjectives);
  for (int index = 0; index < std::ssize(map.objectives); ++index) {
    using enum ObjectiveColumn;
    const Row<ObjectiveColumn> row(objectives.Next());
    if (Has(state.mission.removed, index)) continue;
    const Point at = map.objectives[index].at;
    compass_.Place(at, row[kX]);
    row.Set(kScores, view_.game().mission().HasObjectives());
    for (const int whose : {0, 1}) {
      const Side side = viewer_ ^ whose;
      (&row[kIsMine])[whose] = static_cast<float>(Has(held[side], index));
      (&row[kWasMine])[whose] = static_cast<float>(Has(state.mission.taken[side], index));
      (&row[kMyUnits])[whose] =
          0.5F * static_cast<float>(Count(memory_.garrisons[index] & AllOf(side)));
      (&row[kToMine])[whose] = Scaled(prospects_.Gap(at, view_.OnTable(side)));
    }
  }
}

void Entities::WriteTokens() const {
  const State& state = view_.state();
  Rows tokens(*this, Entity::kTokens);
  for (const Token& token : state.placed_tokens()) {
    using enum TokenColumn;
    const bool is_placed_by_unit = token.kind < TokenKind::kMarker;
    float* const values =
        tokens.Next({is_placed_by_unit ? RowOf(token.unit) : -1, RowOf(token.target)});
    const Row<TokenColumn> row(values);
    compass_.Place(token.at.point(), row[kX]);
    row[kRadius] = Scaled(token.radius());
    row.Set(kIsMine, SideOf(token.unit) == viewer_ && token.kind != TokenKind::kMarker);
    row.Set(kMarked, token.is_marked);
    values[kCount<TokenColumn> + Index(token.kind)] = 1;
  }
}

}  // namespace ortona
