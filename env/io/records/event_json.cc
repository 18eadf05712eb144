#include "env/io/records/event_json.h"

#include "env/io/scenario/notation.h"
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
Node OpeningName(const Game& game, const Event&, int value) {
  return game.board().opening(value).name;
}
Node TerrainName(const Game& game, const Event& event, int value) {
  return value >= kMaxFeatures ? BuildingName(game, event, value - kMaxFeatures)
                               : Node(Name(game.map().features[value].terrain));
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
  fields[kAttack] = {
      {{"range", Range}, {"cover", Named<Cover>}, {"indirect", Flag}, {"spot", Place}}};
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
  fields[kGroup] = {{{"spot", Place}, {"figures"}}};
  fields[kRoomAssault] = {{{"spot", Place}, {"first", Named<Initiative>}}};
  for (const EventKind kind : {kBarricade, kBarricadeLost, kWallShot, kBreach, kMouseHole})
    fields[kind] = {{{"opening", OpeningName}}};
  fields[kBackBlast] = {{{"spot", Place}, {"lost"}}};
  fields[kLaying] = {{{"indirect", Flag}}};
  fields[kToken] = fields[kClear] = {{{"x", Range}, {"y", Range}, {"token", Named<TokenKind>}}};
  fields[kAdjust] = {{{"from", Place}, {"to", Place}}};
  fields[kGun] = {{{"spot", Place}, {"token", Named<TokenKind>}, {"indirect", Flag}}};
  fields[kAim] = {{{"direction"}, {"distance"}}};
  fields[kDrift] = {{{"x", Range}, {"y", Range}, {"token", Named<TokenKind>}, {"distance", Range}}};
  fields[kBarrage] = {{{"x", Range}, {"y", Range}, {"timing", Named<Timing>}}};
  fields[kImpact] = {{{"x", Range}, {"y", Range}, {"radius", Range}}};
  fields[kBombard] = {{{"terrain", TerrainName}, {"level"}, {"left"}}};
  fields[kBailOut] = {{{"lost"}}};
  fields[kVolley] = {{{"dice"}, {"faces"}}};
  fields[kOfficerLost] = {{{"total"}}};
  fields[kLossTest] = {{{"needed"}, {"rolled"}, {"passed", Flag}}};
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
  if (event.kind == EventKind::kBombard && event.values[0] < kMaxFeatures)
    node.Set("feature", event.values[0] + 1);
  if (event.to_damage != 0) node.Set("to_damage", event.to_damage);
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
