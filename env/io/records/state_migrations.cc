#include "env/io/records/state_migrations.h"

#include <algorithm>

#include "env/io/document/fields.h"
#include "env/io/scenario/notation.h"

namespace ortona {
namespace {

Node& Member(Node& table, std::string_view key) {
  Fields{table}[key];
  return *table.Find(key);
}

// The catalogue's observer had two men, and now has one.
void DropAssistant(const Game& game, Node& unit) {
  const std::optional<UnitId> id = FindUnit(game, Member(unit, "name").AsText());
  if (!id || !game.unit(*id).is_observer || game.unit(*id).figures != 1) return;
  if (!Member(unit, "figures").AsList(0, 2).empty()) Member(unit, "figures") = Node::List({0});
  Member(unit, "away") = Node::List();
}

// In version 1 only a mover's leading figures are on its route. The others are where they will end.
void AddPassers(Node& state) {
  Node& move = Member(state, "move");
  Node leading = Node::List();
  Node ends = Node::List();
  for (Node& unit : Member(state, "units").items()) {
    if (Member(unit, "name") != Member(move, "unit")) continue;
    ends = Member(unit, "away");
    for (const Node& figure : Member(unit, "figures").AsList()) {
      const auto is_it = [&](Node& end) { return Member(end, "figure") == figure; };
      if (std::ranges::none_of(ends.items(), is_it)) leading.Append(figure);
    }
  }
  Node passers = Node::List();
  while (passers.items().size() < Member(move, "route").AsList(0, kMaxRouteSteps).size())
    passers.Append(leading);
  move.Set("passers", std::move(passers));
  move.Set("ends", std::move(ends));
}

}  // namespace

std::array<Migration, kStateVersion - 1> StateMigrations(const Game& game,
                                                         std::function<bool(const Node&)> opens) {
  return {[&game, opens = std::move(opens)](Node& state) {
    for (Node& unit : Member(state, "units").items()) DropAssistant(game, unit);
    AddPassers(state);
    // A unit may have chosen to fall back, and now have nowhere to go. It is asked again.
    Node& pending = Member(state, "pending");
    if (pending.AsList().empty()) return;
    Node& choice = Member(pending.items().back(), "task");
    if (choice == Node("fall_back") && !opens(state)) choice = "react";
  }};
}

}  // namespace ortona
