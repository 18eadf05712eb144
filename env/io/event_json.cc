#include "env/io/event_json.h"

#include "env/io/notation.h"
#include "env/model/dice.h"

namespace ortona {
namespace {

using Convert = Node (*)(const Game&, const Event&, int);

Node Number(const Game&, const Event&, int value) { return value; }
Node Flag(const Game&, const Event&, int value) { return value != 0; }
Node Range(const Game&, const Event&, int value) { return ToInches(value); }
Node SideName(const Game&, const Event&, int value) { return kSideNames[value]; }
Node Place(const Game& game, const Event&, int value) {
  return value < 0 ? Node() : Node(SpotName(game.board(), value));
}
Node BuildingName(const Game& game, const Event&, int value) {
  return game.map().buildings[value].name;
}
Node Winner(const Game&, const Event&, int value) {
  return value == 0 ? Node() : Node(kSideNames[value > 0 ? 0 : 1]);
}
Node WeaponName(const Game& game, const Event& event, int value) {
  if (value < 0) return {};
  const Arm& arm = game.unit(event.unit).arms[value % kMaxArmsPerUnit];
  return value >= kMaxArmsPerUnit && arm.after_moving ? arm.after_moving->name : arm.weapon.name;
}
template <typename Enum>
Node Named(const Game&, const Event&, int value) {
  return kNames<Enum>[value];
}

struct Field {
  std::string_view name;
  Convert convert = Number;
};

constexpr EnumArray<EventKind, std::array<Field, 4>> kFields = [] {
  using enum EventKind;
  EnumArray<EventKind, std::array<Field, 4>> fields;
  fields[kRoll] = {{{"purpose", Named<Purpose>}, {"outcomes"}, {"result"}}};
  fields[kTurn] = {{{"turn"}}};
  fields[kDraw] = {{{"side", SideName}}};
  fields[kDeploy] = {{{"spot", Place}}};
  fields[kOrder] = {{{"order", Named<Order>}, {"reason", Named<Reason>}}};
  fields[kTest] = {{{"purpose", Named<Purpose>}, {"needed"}, {"rolled"}, {"passed", Flag}}};
  fields[kFubar] = {{{"blunder", Named<Blunder>}}};
  fields[kMove] = {{{"from", Place}, {"to", Place}, {"manner", Named<Manner>}}};
  fields[kFace] = {{{"facing", Named<Facing>}}};
  fields[kAttack] = {{{"range", Range}, {"cover", Named<Cover>}, {"indirect", Flag}}};
  fields[kSalvo] = {{{"weapon", WeaponName}, {"dice"}, {"needed"}, {"hits"}}};
  fields[kBlast] = {{{"rolled"}, {"hits"}}};
  fields[kBurst] = {{{"spot", Place}}};
  fields[kPins] = {{{"change"}, {"total"}}};
  fields[kExceptional] = {{{"role", Named<Role>}}};
  fields[kCasualties] = {{{"lost"}, {"left"}}};
  fields[kPenetration] = {{{"total"}, {"armour"}, {"pierced", Flag}}};
  fields[kVehicleDamage] = {{{"damage", Named<VehicleDamage>}}};
  fields[kDestroyed] = {{{"fate", Named<Fate>}}};
  fields[kAssault] = {{{"spot", Place}}};
  fields[kFight] = {{{"attackers_lost"}, {"defenders_lost"}}};
  fields[kCollapse] = {{{"building", BuildingName}}};
  fields[kAblaze] = {{{"building", BuildingName}}};
  fields[kScore] = {{{"blue"}, {"red"}}};
  fields[kEnd] = {{{"winner", Winner}}};
  return fields;
}();

}  // namespace

Node EventNode(const Game& game, const Event& event) {
  Node node = Node::Table({{"event", Name(event.kind)}});
  if (event.unit != kNoUnit) node.Set("unit", UnitName(game, event.unit));
  if (event.target != kNoUnit) node.Set("target", UnitName(game, event.target));
  for (size_t i = 0; i < event.values.size(); ++i) {
    const Field& field = kFields[event.kind][i];
    if (!field.name.empty()) node.Set(field.name, field.convert(game, event, event.values[i]));
  }
  return node;
}

}  // namespace ortona
