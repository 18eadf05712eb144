#include "env/io/formats.h"
#include "env/io/notation.h"
#include "env/io/state_json.h"

namespace ortona {
namespace {

template <typename Range, typename Convert>
Node ListOf(const Range& items, Convert convert) {
  Node list = Node::List();
  for (const auto& item : items) list.Append(convert(item));
  return list;
}

template <typename Range>
Node Numbers(const Range& items) {
  return ListOf(items, [](int number) { return Node(number); });
}

Node UnitOrNull(const Game& game, int unit) {
  return unit == kNoUnit ? Node() : Node(UnitName(game, unit));
}

Node UnitNode(const Game& game, const State& state, int id) {
  const UnitState& now = state.units[id];
  return Node::Table({{"name", UnitName(game, id)},
                      {"figures", Numbers(Members(now.figures))},
                      {"spent", Numbers(Members(now.spent))},
                      {"rolls", Numbers(now.rolls)},
                      {"on_table", Has(state.on_table, id)},
                      {"waiting", Has(state.waiting, id)},
                      {"spot", SpotName(game.board(), now.spot)},
                      {"facing", Name(now.facing)},
                      {"order", Name(now.order)},
                      {"pins", now.pins},
                      {"immobilised", now.immobilised},
                      {"ranged_on", UnitOrNull(game, now.ranged_on)},
                      {"ranging", now.ranging}});
}

Node TaskNode(const Game& game, const Task& task) {
  return Node::Table({{"task", Name(task.kind)},
                      {"side", kSideNames[task.side]},
                      {"unit", UnitOrNull(game, task.unit)},
                      {"target", UnitOrNull(game, task.target)},
                      {"arms", Numbers(Members(task.arms))},
                      {"amount", task.amount},
                      {"strength", task.strength}});
}

}  // namespace

std::string StateToJson(const Game& game, const State& state) {
  const auto unit = [&](int id) { return UnitOrNull(game, id); };
  const auto spot = [&](int id) { return Node(SpotName(game.board(), id)); };
  const auto building = [&](int index) { return Node(game.map().buildings[index].name); };
  const Move& move = state.move;
  const Shooting& shooting = state.shooting;
  return ToJson(Node::Table(
      {{"kind", "state"},
       {"version", kStateVersion},
       {"turn", state.turn},
       {"phase", Name(state.phase)},
       {"activations", state.activations},
       {"outcome", state.outcome},
       {"rolls", Numbers(state.rolls)},
       {"units", ListOf(Members(game.units()), [&](int id) { return UnitNode(game, state, id); })},
       {"ruined", ListOf(Members(state.terrain.ruined), building)},
       {"burning", ListOf(Members(state.terrain.burning), building)},
       {"move", Node::Table({{"from", spot(move.from)},
                             {"to", spot(move.to)},
                             {"route", ListOf(std::span(move.route).first(move.steps), spot)},
                             {"step", move.step},
                             {"asked", ListOf(Members(move.asked), unit)}})},
       {"shooting", Node::Table({{"targets", ListOf(shooting.targets, unit)},
                                 {"busy", Numbers(Members(shooting.busy))},
                                 {"indirect", Numbers(Members(shooting.indirect))},
                                 {"scorched", shooting.scorched != 0}})},
       {"pending", ListOf(std::span(state.pending).first(state.depth),
                          [&](const Task& task) { return TaskNode(game, task); })}}));
}

}  // namespace ortona
