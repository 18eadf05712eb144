#include "env/io/document/formats.h"
#include "env/io/records/ruling.h"
#include "env/io/records/state_json.h"
#include "env/io/scenario/mission_progress.h"
#include "env/io/scenario/notation.h"
#include "env/io/scenario/statuses.h"
#include "env/io/scenario/table_state.h"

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

// Each of `places` is 0, which is left out, or 1 more than a spot.
Node PlacesNode(const Game& game, std::span<const SpotId> places) {
  Node list = Node::List();
  for (int figure = 0; figure < std::ssize(places); ++figure) {
    if (places[figure] != 0)
      list.Append(
          Node::Table({{"figure", figure}, {"spot", SpotName(game.board(), places[figure] - 1)}}));
  }
  return list;
}

Node UnitNode(const Game& game, const State& state, int id) {
  const UnitState& now = state.units[id];
  const auto places =
      std::span(state.places).subspan(game.FirstFigure(id), Count(game.unit(id).figures));

  Node unit = Node::Table({{"name", UnitName(game, id)},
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
                           {"ranging", now.ranging},
                           {"away", PlacesNode(game, places)},
                           {"aboard", UnitOrNull(game, now.carrier)},
                           {"aim", now.aim},
                           {"officers_lost", now.officers_lost},
                           {"lost_this_turn", now.lost_this_turn},
                           {"exited", Has(state.exited, id)},
                           {"laid", Has(state.laid, id)},
                           {"called", Has(state.called, id)},
                           {"tested", Has(state.tested, id)}});
  if (state.uses[id] != 0) unit.Set("uses", state.uses[id]);
  if (now.statuses != 0) unit.Set("statuses", StatusesNode(now.statuses));
  return unit;
}

Node TaskNode(const Game& game, const Task& task) {
  return Node::Table({{"task", Name(task.kind)},
                      {"side", kSideNames[task.side]},
                      {"unit", UnitOrNull(game, task.unit)},
                      {"target", UnitOrNull(game, task.target)},
                      {"arms", Numbers(Members(task.arms))},
                      {"spot", SpotName(game.board(), task.spot)},
                      {"amount", task.amount},
                      {"strength", task.strength}});
}

Node UnitsNode(const Game& game, UnitSet units) {
  return ListOf(Members(units), [&](int id) { return UnitOrNull(game, id); });
}

Node MoveNode(const Game& game, const Move& move) {
  const auto spot = [&](int id) { return Node(SpotName(game.board(), id)); };
  return Node::Table(
      {{"unit", UnitOrNull(game, move.unit)},
       {"from", spot(move.from)},
       {"to", spot(move.to)},
       {"hole", move.hole < 0 ? Node() : Node(game.board().opening(move.hole).name)},
       {"route", ListOf(std::span(move.route).first(move.steps), spot)},
       {"passers", ListOf(std::span(move.passers).first(move.steps),
                          [](FigureSet figures) { return Numbers(Members(figures)); })},
       {"ends", PlacesNode(game, move.ends)},
       {"step", move.step},
       {"check", Name(move.check)},
       {"asked", UnitsNode(game, move.asked)}});
}

Node ShootingNode(const Game& game, const Shooting& shooting) {
  return Node::Table(
      {{"targets", ListOf(shooting.targets, [&](int id) { return UnitOrNull(game, id); })},
       {"busy", Numbers(Members(shooting.busy))},
       {"exposed", Numbers(Members(shooting.exposed))},
       {"nearest", Numbers(Members(shooting.nearest))},
       {"back_blasts", Numbers(Members(shooting.back_blasts))},
       {"indirect", Numbers(Members(shooting.indirect))},
       {"aimed_at",
        shooting.aimed_at == kNoSpot ? Node() : Node(SpotName(game.board(), shooting.aimed_at))},
       {"has_fired", shooting.has_fired != 0},
       {"scorched", shooting.scorched},
       {"round", Name(shooting.round)}});
}

Node ImpactNode(const Game& game, const Impact& impact) {
  return Node::Table({{"victims", UnitsNode(game, impact.victims)},
                      {"at", Node::List({ToInches(impact.at.x), ToInches(impact.at.y)})},
                      {"direction", impact.direction},
                      {"distance", impact.distance},
                      {"radius", impact.radius},
                      {"direct", impact.is_direct}});
}

}  // namespace

std::string StateToJson(const Game& game, const State& state) {
  Node document = Node::Table(
      {{"kind", "state"},
       {"version", kStateVersion},
       {"turn", state.turn},
       {"phase", Name(state.phase)},
       {"activations", state.activations},
       {"outcome", state.outcome},
       {"rolls", Numbers(state.rolls)},
       {"actor", UnitOrNull(game, state.actor)},
       {"actions", state.actions},
       {"dial", state.dial},
       {"may_set_up",
        ListOf(Members(state.may_set_up), [](int side) { return Node(kSideNames[side]); })},
       {"units", ListOf(Members(game.units()), [&](int id) { return UnitNode(game, state, id); })},
       {"move", MoveNode(game, state.move)},
       {"shooting", ShootingNode(game, state.shooting)},
       {"impact", ImpactNode(game, state.impact)},
       {"pending", ListOf(std::span(state.pending).first(state.depth),
                          [&](const Task& task) { return TaskNode(game, task); })}});
  WriteTableState(game, state, document);
  WriteMissionProgress(game, state, document);
  if (state.acted != 0)
    document.Set("acted",
                 ListOf(Members(state.acted), [](int side) { return Node(kSideNames[side]); }));
  if (state.shooting.splashed != 0)
    document.Find("shooting")->Set("splashed", UnitsNode(game, state.shooting.splashed));
  if (state.ruling.firer != kNoUnit) document.Set("rulings", RulingNode(game, state.ruling));
  return ToJson(document);
}

}  // namespace ortona
