// The rows of an observation that describe the table: markers, tokens, rooms,
// openings and terrain.

#include <algorithm>

#include "env/observe/observation.h"
#include "env/rules/kernel/view.h"

namespace ortona {
namespace {

constexpr float kThird = 1.0F / 3;

void WriteMarker(Row<MarkerFeature> row, MarkerFeature kind, Point at) {
  row[kind] = 1;
  row[MarkerFeature::kX] = Scaled(at.x);
  row[MarkerFeature::kY] = Scaled(at.y);
}

void WriteToken(const Token& token, Side viewer, Row<TokenFeature> row) {
  using enum TokenFeature;
  if (token.kind <= TokenKind::kBarrage)
    row[static_cast<TokenFeature>(Index(token.kind) - Index(TokenKind::kBlast))] = 1;
  row.Set(kIsMine, SideOf(token.unit) == viewer && token.kind != TokenKind::kMarker);
  row[kX] = Scaled(token.at.x);
  row[kY] = Scaled(token.at.y);
  row[kRadius] = Scaled(token.radius());
  row.Set(kMarked, token.is_marked);
}

}  // namespace

void Observer::WriteBlankTable(float* out) const {
  const Map& map = game_.map();
  int marker = 0;
  for (const Objective& objective : map.objectives)
    WriteMarker({out + markers_at(), marker++}, MarkerFeature::kIsObjective, objective.at);
  for (const Building& building : map.buildings) {
    const Row<MarkerFeature> row(out + markers_at(), marker++);
    WriteMarker(row, MarkerFeature::kIsBuilding, building.footprint.Centre());
    row.Set(MarkerFeature::kCover, building.cover, kThird);
  }
  for (int room = 0; room < std::ssize(map.rooms); ++room)
    Row<RoomFeature>(out + rooms_at(), room)
        .Set(RoomFeature::kFurniture, map.rooms[room].furniture, kThird);
  for (int opening = 0; opening < std::ssize(map.openings); ++opening)
    Row<OpeningFeature>(out + openings_at(), opening)
        .Set(OpeningFeature::kOpen, kUntouched.IsOpen(map, opening));
  for (int feature = 0; feature < std::ssize(map.features); ++feature)
    Row<TerrainFeature>(out + terrain_at(), feature)
        .Set(TerrainFeature::kCover, map.features[feature].cover, kThird);
}

void Observer::WriteHolders(const State& state, const Holdings& held, Side viewer,
                            float* out) const {
  for (int objective = 0; objective < std::ssize(game_.map().objectives); ++objective) {
    const Row<MarkerFeature> row(out + markers_at(), objective);
    row.Set(MarkerFeature::kIsMine, Has(held[viewer], objective));
    row.Set(MarkerFeature::kIsTheirs, Has(held[Other(viewer)], objective));
    if (Has(state.mission.removed, objective))
      std::fill_n(&row[MarkerFeature::kIsObjective], kCount<MarkerFeature>, 0.0F);
  }
}

void Observer::WriteTokens(const State& state, Side viewer, float* out) const {
  for (int index = 0; index < std::min<int>(state.num_tokens, shape_.tokens); ++index)
    WriteToken(state.tokens[index], viewer, {out + tokens_at(), index});
}

void Observer::WriteOccupants(const State& state, Side viewer, float* out) const {
  const View view(game_, state);
  const Board& board = game_.board();
  const auto room = [&](int index) { return Row<RoomFeature>(out + rooms_at(), index); };
  for (const int id : Members(view.Indoors())) {
    const RoomFeature whose =
        SideOf(id) == viewer ? RoomFeature::kMyFigures : RoomFeature::kTheirFigures;
    for (const Group& group : view.GroupsOf(view.piece(id))) {
      if (board.IsRoom(group.spot))
        room(board.spot(group.spot).room)[whose] += 0.1F * static_cast<float>(Count(group.figures));
    }
  }
}

void Observer::WriteWorks(const TerrainChanges& terrain, float* out) const {
  const Board& board = game_.board();
  const Map& map = game_.map();
  terrain.furniture_used.ForEach([&](int index) {
    Row<RoomFeature>(out + rooms_at(), index)
        .Set(RoomFeature::kFurniture, terrain.FurnitureLeft(map, index), kThird);
  });
  terrain.works.ForEach([&](int index) {
    constexpr std::array<float, 4> kSides = {0, 0, 1, -1};  // By `Works`.
    const Row<OpeningFeature> row(out + openings_at(), index);
    row.Set(OpeningFeature::kOpen, terrain.IsOpen(map, index));
    row[OpeningFeature::kBarricade] = kSides[terrain.works[index]];
  });

  const auto building = [&](int index) {
    return Row<MarkerFeature>(out + markers_at(), static_cast<int>(map.objectives.size()) + index);
  };
  const auto note_cover = [&](int index) {
    building(index).Set(MarkerFeature::kCover, board.BuildingLevel(index, terrain), kThird);
  };
  for (const int index : Members(terrain.burning)) building(index)[MarkerFeature::kBurning] = 1;
  for (const int index : Members(terrain.ruined)) {
    building(index)[MarkerFeature::kRuined] = 1;
    note_cover(index);
  }
  if (terrain.bombarded == 0) return;
  terrain.building_wear.ForEach(note_cover);
  terrain.feature_wear.ForEach([&](int index) {
    Row<TerrainFeature>(out + terrain_at(), index)
        .Set(TerrainFeature::kCover, board.FeatureLevel(index, terrain), kThird);
  });
}

}  // namespace ortona
