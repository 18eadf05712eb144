#include "env/io/records/event_json.h"

#include "env/io/scenario/notation.h"
#include "env/rules/kernel/rulebook.h"

namespace ortona {
namespace {

Node WeaponName(const Unit& unit, int value) {
  if (value < 0) return {};
  const Arm& arm = unit.arms[value % kMaxArmsPerUnit];
  return value >= kMaxArmsPerUnit && arm.after_moving ? arm.after_moving->name : arm.weapon.name;
}

Node FieldNode(const Game& game, const Event& event, const EventField& field, int value) {
  const Map& map = game.map();
  switch (field.type) {
    case FieldType::kNumber:
      break;
    case FieldType::kFlag:
      return value != 0;
    case FieldType::kLength:
      return ToInches(value);
    case FieldType::kName:
      return field.names[value];
    case FieldType::kSide:
      return kSideNames[value];
    case FieldType::kWinner:
      return value == 0 ? Node() : Node(kSideNames[value > 0 ? 0 : 1]);
    case FieldType::kSpot:
      return value < 0 ? Node() : Node(SpotName(game.board(), value));
    case FieldType::kOpening:
      return map.openings[value].name;
    case FieldType::kBuilding:
      return map.buildings[value].name;
    case FieldType::kTerrain:
      return value >= kMaxFeatures ? Node(map.buildings[value - kMaxFeatures].name)
                                   : Node(Name(map.features[value].terrain));
    case FieldType::kWeapon:
      return WeaponName(game.unit(event.unit), value);
  }
  return value;
}

}  // namespace

Node EventNode(const Game& game, const Event& event) {
  Node node = Node::Table({{"event", Name(event.kind)}});
  if (event.unit != kNoUnit) node.Set("unit", UnitName(game, event.unit));
  if (event.target != kNoUnit) node.Set("target", UnitName(game, event.target));
  for (size_t i = 0; i < event.values.size(); ++i) {
    const EventField& field = Rule::book().events[event.kind].fields[i];
    if (!field.name.empty()) node.Set(field.name, FieldNode(game, event, field, event.values[i]));
  }
  if (event.kind == EventKind::kBombard && event.values[0] < kMaxFeatures)
    node.Set("feature", event.values[0] + 1);
  if (event.to_damage != 0) node.Set("to_damage", event.to_damage);
  if (event.to_save != 0) node.Set("to_save", event.to_save);
  if (event.breakdown.base == 0) return node;
  node.Set("base", event.breakdown.base);
  Node& modifiers = node.Set("modifiers", Node::Table());
  for (int why = 0; why < kCount<Modifier>; ++why) {
    if (const int amount = event.breakdown.modifiers.values[why]; amount != 0)
      modifiers.Set(kNames<Modifier>[why], amount);
  }
  return node;
}

}  // namespace ortona
