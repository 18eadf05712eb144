#include "env/io/scenario/table_state.h"

#include "absl/strings/str_cat.h"
#include "env/io/scenario/notation.h"
#include "env/io/scenario/read_place.h"
#include "env/rules/artillery/air_strike.h"
#include "env/rules/artillery/barrage.h"

namespace ortona {
namespace {

void ReadBarricade(const Node& node, const Map& map, TerrainChanges& terrain) {
  std::optional<Fields> fields;
  if (node.is_table()) fields.emplace(node);
  const int index = ReadName(fields ? (*fields)["opening"] : node, map.openings, "opening");
  const Opening& opening = map.openings[index];
  const int room = fields ? ReadName((*fields)["room"], map.rooms, "room") : opening.room;
  if (fields) fields->Finish();
  if (room != opening.room && room != opening.beyond)
    node.Fail(absl::StrCat(opening.name, " is not an opening of ", map.rooms[room].name));
  if (terrain.HasLoopholes(map, index)) node.Fail(absl::StrCat(opening.name, " has loopholes"));
  if (!terrain.IsOpen(map, index))
    node.Fail(absl::StrCat(opening.name, " is whole; list it under breaches too"));
  if (terrain.IsBarricaded(index))
    node.Fail(absl::StrCat(opening.name, " has a barricade already"));
  if (terrain.FurnitureLeft(map, room) == 0)
    node.Fail(absl::StrCat(map.rooms[room].name, " has no furniture left for it"));
  terrain.Barricade(map, index, room);
}

void ReadWear(const Node& node, const Board& board, TerrainChanges& terrain) {
  const Map& map = board.map();
  Fields fields(node);
  if (const Node* name = fields.Optional("building")) {
    const int building = ReadName(*name, map.buildings, "building");
    terrain.WearBuilding(building, 0);
    const int whole = board.BuildingLevel(building, terrain);
    const int level = fields["level"].AsInt(0, whole);
    level == 0 ? terrain.Demolish(map, building, true)
               : terrain.WearBuilding(building, whole - level);
  } else {
    const int feature = fields["feature"].AsInt(1, static_cast<int>(map.features.size())) - 1;
    const int whole = map.features[feature].cover;
    const int level = fields["level"].AsInt(0, whole);
    level == 0 && IsHazard(map.features[feature].terrain)
        ? terrain.Remove(map, feature)
        : terrain.WearFeature(feature, whole - level);
  }
  fields.Finish();
}

// The other kinds mark a point.
bool NeedsSize(TokenKind kind) {
  return kind == TokenKind::kBlast || kind == TokenKind::kSmoke || kind == TokenKind::kGas;
}

int UsualAcross(const Game& game, const Token& token) {
  if (IsBarrage(token)) return BarrageAcross(game.rules(), token.kind);
  if (IsAirStrike(token)) return 2 * AirStrikeRadius(game.rules()) / kInch;
  if (token.kind == TokenKind::kCharge) return ChargeAcross(game.rules());
  if (token.kind == TokenKind::kMarker || token.kind == TokenKind::kBase)
    return 2 * game.mission().victory.reach / kInch;
  if (!NeedsSize(token.kind)) return 0;
  for (const Arm& arm : game.unit(token.unit).arms) {
    const int across = token.kind == TokenKind::kBlast ? 2 * arm.weapon.ordnance : arm.weapon.smoke;
    if (across > 0) return across;
  }
  return 0;
}

// These bring choices that only some games have.
void CheckOwner(Fields& fields, const Game& game, const Token& token) {
  const Unit& unit = game.unit(token.unit);
  if (IsAirStrike(token) && unit.calls != Calling::kAir)
    fields["unit"].Fail("only an air observer calls an air strike");
  if (token.kind == TokenKind::kCharge && unit.Find(Perk::kDemolitionCharge) == nullptr)
    fields["unit"].Fail("this unit has no demolition charge");
  if ((token.kind == TokenKind::kMarker && !game.mission().HasMarker()) ||
      (token.kind == TokenKind::kBase && !game.mission().HasBase(SideOf(token.unit))))
    fields["type"].Fail("this mission has no such thing");
  if (token.kind != TokenKind::kSmokeBarrage) return;
  if (unit.calls != Calling::kArtillery)
    fields["unit"].Fail("only an artillery observer calls for smoke");
  if (BarrageAcross(game.rules(), token.kind) == 0)
    fields["type"].Fail("a smoke barrage needs the rule barrage.smoke_radius");
}

Token ReadToken(const Node& node, const Game& game) {
  Fields fields(node);
  const Point at = fields["at"].AsPoint();
  if (!game.map().Bounds().Contains(at)) fields["at"].Fail("this token is off the table");
  const auto kind =
      static_cast<TokenKind>(1 + fields["type"].AsOneOf(std::span(kNames<TokenKind>).subspan(1)));
  const bool is_nobodys = kind == TokenKind::kMarker && fields.Optional("unit") == nullptr;
  Token token{.kind = kind,
              .unit = is_nobodys ? UnitOf(0, 0) : ReadUnitName(fields["unit"], game),
              .is_marked = fields.Flag("marked")};
  if (IsAirStrike(token)) token.target = ReadUnitName(fields["target"], game);
  CheckOwner(fields, game, token);
  const bool is_blast = token.kind == TokenKind::kBlast;
  token.at = Mark::At(is_blast ? game.board().At(game.board().NearestLatticeSpot(at)) : at);
  token.across = static_cast<uint8_t>(fields.Int("across", 0, 99, UsualAcross(game, token)));
  if (token.across == 0 && NeedsSize(token.kind)) {
    fields["unit"].Fail(
        is_blast ? R"(this unit has no ordnance, which needs the rule artillery = "tokens")"
                 : "this unit lays no smoke; say how far across the cloud is");
  }
  fields.Finish();
  return token;
}

}  // namespace

void ReadTableState(Fields& fields, const Game& game, State& state) {
  const Map& map = game.map();
  TerrainChanges& terrain = state.terrain;
  for (const Node& name : fields.List("breaches", kMaxOpenings)) {
    const int wall = ReadName(name, map.openings, "opening");
    if (map.openings[wall].kind != OpeningKind::kWall) name.Fail("only a wall can be breached");
    terrain.Breach(map, wall);
  }
  for (const Node& name : fields.List("loopholes", kMaxOpenings)) {
    const int wall = ReadName(name, map.openings, "opening");
    if (!map.openings[wall].IsOuter() || terrain.IsOpen(map, wall))
      name.Fail("only an outer wall that is whole can have loopholes");
    terrain.CutLoopholes(map, wall);
  }
  for (const Node& node : fields.List("barricades", kMaxOpenings))
    ReadBarricade(node, map, terrain);
  for (const Node& node : fields.List("furniture", kMaxRooms)) {
    Fields entry(node);
    const int room = ReadName(entry["room"], map.rooms, "room");
    terrain.furniture_used.Set(
        room, map.rooms[room].furniture - entry["left"].AsInt(0, map.rooms[room].furniture));
    entry.Finish();
  }
  for (const Node& name : fields.List("burning", kMaxBuildings))
    Insert(terrain.burning, ReadName(name, map.buildings, "building"));
  for (const Node& name : fields.List("ruined", kMaxBuildings))
    terrain.Demolish(map, ReadName(name, map.buildings, "building"), false);
  for (const Node& node : fields.List("worn", kMaxFeatures + kMaxBuildings))
    ReadWear(node, game.board(), terrain);
  for (const Node& node : fields.List("tokens", kMaxTokens))
    state.tokens[state.num_tokens++] = ReadToken(node, game);
}

void WriteTableState(const Game& game, const State& state, Node& table) {
  const Map& map = game.map();
  const TerrainChanges& terrain = state.terrain;
  for (const char* key :
       {"breaches", "loopholes", "barricades", "furniture", "burning", "ruined", "worn", "tokens"})
    table.Set(key, Node::List());
  const auto add = [&](std::string_view key, Node item) {
    table.Find(key)->Append(std::move(item));
  };
  terrain.works.ForEach([&](int index) {
    const Opening& opening = map.openings[index];
    if (terrain.HasLoopholes(map, index)) return add("loopholes", opening.name);
    if (opening.kind == OpeningKind::kWall) add("breaches", opening.name);
    if (!terrain.IsBarricaded(index)) return;
    const int room = terrain.Defends(map, index, opening.room) ? opening.room : opening.beyond;
    add("barricades", Node::Table({{"opening", opening.name}, {"room", map.rooms[room].name}}));
  });
  terrain.furniture_used.ForEach([&](int room) {
    add("furniture",
        Node::Table({{"room", map.rooms[room].name}, {"left", terrain.FurnitureLeft(map, room)}}));
  });
  for (const int index : Members(terrain.burning)) add("burning", map.buildings[index].name);
  for (const int index : Members(terrain.ruined)) add("ruined", map.buildings[index].name);
  terrain.feature_wear.ForEach([&](int index) {
    add("worn", Node::Table({{"feature", index + 1},
                             {"level", game.board().FeatureLevel(index, terrain)}}));
  });
  terrain.building_wear.ForEach([&](int index) {
    add("worn", Node::Table({{"building", map.buildings[index].name},
                             {"level", game.board().BuildingLevel(index, terrain)}}));
  });
  for (const Token& token : state.placed_tokens()) {
    Node entry = Node::Table({{"type", Name(token.kind)},
                              {"at", Node::List({ToInches(token.at.x), ToInches(token.at.y)})},
                              {"unit", UnitName(game, token.unit)},
                              {"across", token.across},
                              {"marked", token.is_marked}});
    if (token.target != kNoUnit) entry.Set("target", UnitName(game, token.target));
    add("tokens", std::move(entry));
  }
}

}  // namespace ortona
