#include "env/io/records/scene.h"

#include <utility>

#include "env/io/scenario/notation.h"
#include "env/io/scenario/table_state.h"
#include "env/rules/artillery/drift.h"
#include "env/rules/kernel/footprints.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/missions/mission.h"

namespace ortona {
namespace {

Node InchesOf(Point point) { return Node::List({ToInches(point.x), ToInches(point.y)}); }

Node InchesOf(const Box& box) {
  const Point size = box.high - box.low;
  return Node::List({ToInches(box.low.x), ToInches(box.low.y), ToInches(size.x), ToInches(size.y)});
}

template <typename Items, typename Describe>
Node Each(const Items& items, Describe describe) {
  Node list = Node::List();
  for (const auto& item : items) list.Append(describe(item));
  return list;
}

Node OnlyIf(bool holds, Node value) { return holds ? std::move(value) : Node(); }

Node MapNode(const Game& game) {
  const Map& map = game.map();
  const auto feature = [](const Feature& it) {
    return Node::Table({{"type", Name(it.terrain)},
                        {"points", Each(it.points, [](Point point) { return InchesOf(point); })},
                        {"width", ToInches(it.width)},
                        {"cover", it.cover}});
  };
  const auto building = [](const Building& it) {
    return Node::Table({{"name", it.name},
                        {"rect", InchesOf(it.footprint)},
                        {"storeys", it.storeys},
                        {"material", Name(it.material)},
                        {"cover", it.cover}});
  };
  const auto room = [](const Room& it) {
    return Node::Table({{"name", it.name},
                        {"building", it.building},
                        {"storey", it.storey + 1},
                        {"rect", InchesOf(it.floor)},
                        {"furniture", it.furniture}});
  };
  const auto opening = [](const Opening& it) {
    return Node::Table({{"name", it.name},
                        {"kind", Name(it.kind)},
                        {"room", it.room},
                        {"beyond", OnlyIf(!it.IsOuter(), it.beyond)},
                        {"at", InchesOf(it.at)},
                        {"outward", Name(it.outward)}});
  };
  const auto objective = [&](const Objective& it) {
    return Node::Table({{"name", it.name},
                        {"at", InchesOf(it.at)},
                        {"radius", ToInches(game.rules().mission.objective_range)}});
  };
  const auto zone = [](const Zone& it) {
    return Node::Table({{"rect", InchesOf(it.area)},
                        {"outline", Each(it.outline, [](Point point) { return InchesOf(point); })},
                        {"edge", Name(it.edge)}});
  };
  return Node::Table({{"name", map.name},
                      {"width", ToInches(map.width)},
                      {"depth", ToInches(map.depth)},
                      {"spacing", ToInches(map.spacing)},
                      {"terrain", Each(map.features, feature)},
                      {"buildings", Each(map.buildings, building)},
                      {"rooms", Each(map.rooms, room)},
                      {"openings", Each(map.openings, opening)},
                      {"objectives", Each(map.objectives, objective)},
                      {"zones", Each(map.zones, zone)},
                      {"north_corner", Name(map.north_corner)}});
}

// A shell in the air is shown where it would land.
void AddShell(const View& view, Node& table) {
  const Impact& shell = view.state().impact;
  const Task& choice = view.state().choice();
  const bool is_reaction = choice.kind == TaskKind::kReact || choice.kind == TaskKind::kFallBack;
  const UnitId firer = is_reaction ? choice.target : choice.unit;
  if (shell.radius == 0 || firer == kNoUnit) return;
  table.Find("tokens")->Append(Node::Table({{"type", Name(TokenKind::kBlast)},
                                            {"at", InchesOf(LandingOf(view.game().map(), shell))},
                                            {"aimed_at", InchesOf(shell.at.point())},
                                            {"unit", UnitName(view.game(), firer)},
                                            {"across", 2 * shell.radius}}));
}

// The labels of those that both players may see.
Node StatusesOf(const Piece& piece) {
  Node labels = Node::List();
  for (const int index : Members(piece.now.statuses)) {
    const StatusType& status = Rule::book().statuses.values[index];
    if (!status.label.empty() && !status.is_secret) labels.Append(status.label);
  }
  return labels;
}

std::string_view SymbolOfTeam(const Arm& arm) {
  if (arm.weapon.flame_hits) return "flamethrower";
  if (arm.weapon.indirect_from) return "mortar";
  if (arm.weapon.anti_tank) return "anti_tank";
  return arm.after_moving ? "sniper" : "machine_gun";
}

// What a player would call it at a glance.
std::string_view SymbolOf(const Unit& unit) {
  if (unit.IsVehicle()) {
    if (unit.capacity > 0 || unit.tow != Tow::kNone) return "transport";
    return unit.lobs ? "mobile_artillery" : unit.type == UnitType::kTracked ? "tank" : "car";
  }
  if (unit.is_spotter || unit.is_observer || unit.calls != Calling::kNone) return "observer";
  if (unit.rank != Rank::kNone) return "officer";
  if (unit.type == UnitType::kCavalry) return "cavalry";
  if (unit.type == UnitType::kGun) return unit.lobs ? "howitzer" : "gun";
  if (unit.is_team && !unit.arms.empty()) return SymbolOfTeam(unit.arms[0]);
  if (Has(unit.perks, Index(Perk::kNonCombatant)) ||
      (Count(unit.figures) < 5 && !unit.auras.empty()))
    return "medic";
  return Has(unit.perks, Index(Perk::kEngineers)) ? "engineers" : "squad";
}

}  // namespace

Node FactsOf(const Game& game) {
  return Node::Table(
      {{"name", game.scenario().name},
       {"description", game.scenario().description},
       {"armies", Node::List({game.army(0).name, game.army(1).name})},
       {"victory", game.mission().victory.name},
       {"aim", game.mission().victory.aim},
       {"has_attacker", game.mission().HasAttacker()},
       {"scores_quarters",
        game.mission().ScoringOf(0).SeeksQuarters() || game.mission().ScoringOf(1).SeeksQuarters()},
       {"seeks_far_zone", Node::List({game.mission().ScoringOf(0).SeeksFarZone(),
                                      game.mission().ScoringOf(1).SeeksFarZone()})},
       {"turns", game.mission().turns},
       {"attacker", game.mission().attacker},
       {"unmodelled", Each(game.scenario().unmodelled, [](const std::string& it) { return it; })},
       {"has_tokens", game.rules().artillery == Artillery::kTokens},
       {"map", MapNode(game)}});
}

Node UnitNode(const View& view, int unit) {
  const Piece piece = view.piece(unit);
  const bool on_table = view.IsOnTable(unit);
  Node weapons = Node::List();
  for (const Arm& arm : piece.unit.arms) {
    if (piece.Carriers(arm) != 0)
      weapons.Append(Node::List({arm.weapon.name, Count(piece.Carriers(arm))}));
  }
  const auto place = [&](const Group& group) {
    return Node::List({SpotName(view.board(), group.spot), Count(group.figures)});
  };
  const auto radius = [&](const Group& group) { return ToInches(RadiusOf(view, piece, group)); };
  return Node::Table(
      {{"id", UnitName(view.game(), unit)},
       {"name", piece.unit.name},
       {"side", piece.side()},
       {"type", Name(piece.unit.type)},
       {"symbol", SymbolOf(piece.unit)},
       {"quality", Name(piece.unit.quality)},
       {"points", piece.unit.points},
       {"unpriced", Each(piece.unit.unpriced, [](const std::string& it) { return it; })},
       {"has_die", !piece.unit.is_spotter},
       {"figures", piece.strength()},
       {"starting_figures", Count(piece.unit.figures)},
       {"weapons", weapons},
       {"pins", piece.now.pins},
       {"order", OnlyIf(piece.now.order != Order::kNone, Name(piece.now.order))},
       {"position", OnlyIf(on_table, InchesOf(view.At(piece)))},
       {"storey",
        OnlyIf(on_table && view.IsInside(piece), view.board().spot(piece.now.spot).storey + 1)},
       {"facing", OnlyIf(piece.unit.has_facing, Name(piece.now.facing))},
       {"immobilised", piece.now.immobilised},
       {"places", on_table ? Each(view.GroupsOf(piece), place) : Node::List()},
       {"aboard", view.IsAboard(unit) ? Node(UnitName(view.game(), piece.now.carrier)) : Node()},
       {"exited", Has(view.state().exited, unit)},
       {"aim", piece.now.aim},
       {"officers_lost", piece.now.officers_lost},
       {"statuses", view.IsInPlay(unit) ? StatusesOf(piece) : Node::List()},
       {"radius",
        ToInches(view.IsInPlay(unit) ? RadiusOf(view.rules(), piece.unit, piece.strength()) : 0)},
       {"radii", on_table ? Each(view.GroupsOf(piece), radius) : Node::List()},
       {"wreck", OnlyIf(Has(view.state().wrecks, unit), InchesOf(view.At(piece)))}});
}

Node SceneOf(const View& view) {
  const State& state = view.state();
  Node table = Node::Table();
  WriteTableState(view.game(), state, table);
  AddShell(view, table);
  const auto points = VictoryPoints(view);
  const UnitId actor = state.choice().unit;
  const auto indices = [](auto set) { return Each(Members(set), [](int index) { return index; }); };
  return Node::Table(
      {{"turn", state.turn},
       {"bag", Node::List({state.DiceInBag(0), state.DiceInBag(1)})},
       {"points", Node::List({points[0], points[1]})},
       {"outcome", OnlyIf(state.is_over(), state.Return(0))},
       {"actor", actor == kNoUnit ? Node() : Node(UnitName(view.game(), actor))},
       {"held", Each(HeldObjectives(view), indices)},
       {"left_out", indices(state.mission.removed)},
       {"table", table},
       {"units", Each(Members(view.game().units()), [&](int id) { return UnitNode(view, id); })}});
}

Node SceneChanges(const Node& before, const Node& after) {
  Node changes = Node::Table();
  for (const std::string& key : after.keys()) {
    const Node& was = *before.Find(key);
    const Node& is = *after.Find(key);
    if (was == is) continue;
    Node& change = changes.Set(key, key == "units" ? Node::List() : is);
    for (size_t i = 0; key == "units" && i < is.items().size(); ++i) {
      if (was.items()[i] != is.items()[i]) change.Append(is.items()[i]);
    }
  }
  return changes;
}

}  // namespace ortona
