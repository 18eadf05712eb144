#include <algorithm>

#include "absl/strings/str_cat.h"
#include "env/io/fields.h"
#include "env/io/formats.h"
#include "env/io/notation.h"
#include "env/io/state_json.h"
#include "env/play/step.h"

namespace ortona {
namespace {

// No task adds more than this many again, so the stack cannot overflow.
constexpr size_t kMostStoredTasks = kMaxPending / 2;

bool NeedsUnit(TaskKind kind) {
  using enum TaskKind;
  return kind != kBegin && kind != kDeployUnit && kind != kUnit && kind != kNextTurn;
}

bool NeedsTarget(TaskKind kind) {
  using enum TaskKind;
  constexpr std::array kKinds = {kTrajectory, kAmbush, kGoDown,    kDefensiveFire,
                                 kCasualty,   kAttack, kAftermath, kFight};
  return std::ranges::find(kKinds, kind) != kKinds.end();
}

template <typename Set>
Set ReadSet(const Node& list, Set allowed) {
  Set set = 0;
  for (const Node& item : list.AsList()) {
    const int member = item.AsInt(0, 8 * sizeof(Set) - 1);
    if (!Has(allowed, member)) item.Fail(absl::StrCat("this unit has no number ", member));
    Insert(set, member);
  }
  return set;
}

RollCounts ReadRolls(const Node& list) {
  RollCounts rolls{};
  for (size_t i = 0; i < rolls.size(); ++i) {
    rolls[i] =
        static_cast<uint16_t>(list.AsList(rolls.size(), rolls.size())[i].AsInt(0, UINT16_MAX));
  }
  return rolls;
}

class StateReader {
 public:
  explicit StateReader(const Game& game) : game_(game) {}

  State Read(Node document) {
    TakeHeader(document, "state", kStateVersion);
    Fields fields(document);
    state_.turn = fields["turn"].AsInt(0, game_.mission().MostTurns());
    state_.phase = fields["phase"].As<Phase>();
    state_.activations = fields["activations"].AsInt(0, UINT16_MAX);
    state_.outcome = static_cast<int8_t>(
        fields["outcome"].AsInt(state_.is_over() ? -1 : 0, state_.is_over() ? 1 : 0));
    state_.rolls = ReadRolls(fields["rolls"]);
    state_.terrain = {Buildings(fields["ruined"]), Buildings(fields["burning"])};
    Section(fields, "move", [&](Fields& move) { ReadMove(move); });
    Section(fields, "shooting", [&](Fields& shooting) { ReadShooting(shooting); });
    const size_t most_tasks = state_.is_over() ? 0 : kMostStoredTasks;
    for (const Node& task : fields["pending"].AsList(0, most_tasks))
      state_.pending[state_.depth++] = ReadTask(task);
    for (const Node& unit : fields["units"].AsList()) ReadUnit(unit);
    fields.Finish();
    if (read_ != game_.units()) {
      fields["units"].Fail(
          absl::StrCat(UnitName(game_, Lowest(game_.units() & ~read_)), " is missing"));
    }
    if (!state_.is_over() && !HasChoice())
      fields["pending"].Fail("the last task must be a choice that can be made");
    return state_;
  }

 private:
  UnitId Unit(const Node& name) const {
    const std::optional<UnitId> unit = FindUnit(game_, name.AsText());
    if (!unit) name.Fail(absl::StrCat("this game has no unit ", name.AsText()));
    return *unit;
  }
  UnitId UnitOrNone(const Node& name) const { return name.is_null() ? kNoUnit : Unit(name); }

  SpotId Spot(const Node& name) const {
    const std::optional<SpotId> spot = FindSpot(game_.board(), name.AsText());
    if (!spot) name.Fail(absl::StrCat("this map has no spot ", name.AsText()));
    return *spot;
  }

  BuildingSet Buildings(const Node& list) const {
    const std::vector<Building>& all = game_.map().buildings;
    BuildingSet set = 0;
    for (const Node& name : list.AsList()) {
      const auto found = std::ranges::find(all, name.AsText(), &Building::name);
      if (found == all.end()) name.Fail(absl::StrCat("this map has no building ", name.AsText()));
      Insert(set, static_cast<int>(found - all.begin()));
    }
    return set;
  }

  void ReadMove(Fields& fields) {
    Move& move = state_.move;
    move.from = Spot(fields["from"]);
    move.to = Spot(fields["to"]);
    for (const Node& spot : fields["route"].AsList(0, kMaxRouteSteps))
      move.route[move.steps++] = Spot(spot);
    move.step = fields["step"].AsInt(0, move.steps);
    for (const Node& unit : fields["asked"].AsList()) Insert(move.asked, Unit(unit));
  }

  void ReadShooting(Fields& fields) {
    Shooting& shooting = state_.shooting;
    std::ranges::transform(fields["targets"].AsList(0, kMaxArmsPerUnit), shooting.targets.begin(),
                           [&](const Node& unit) { return UnitOrNone(unit); });
    shooting.busy = ReadSet<FigureSet>(fields["busy"], UINT32_MAX);
    shooting.indirect = ReadSet<ArmSet>(fields["indirect"], UINT16_MAX);
    shooting.scorched = fields["scorched"].AsBool() ? 1 : 0;
  }

  Task ReadTask(const Node& node) const {
    Fields fields(node);
    Task task{.kind = fields["task"].As<TaskKind>(),
              .side = static_cast<uint8_t>(fields["side"].AsOneOf(kSideNames)),
              .unit = UnitOrNone(fields["unit"]),
              .target = UnitOrNone(fields["target"]),
              .amount = static_cast<uint8_t>(fields["amount"].AsInt(0, UINT8_MAX)),
              .strength = static_cast<uint8_t>(fields["strength"].AsInt(0, kMaxFiguresPerUnit))};
    if (NeedsUnit(task.kind) != (task.unit != kNoUnit) ||
        NeedsTarget(task.kind) != (task.target != kNoUnit)) {
      node.Fail(absl::StrCat("the task ", std::string(Name(task.kind)),
                             " names the wrong number of units"));
    }
    const UnitId firer = task.kind == TaskKind::kGoDown ? task.target : task.unit;
    task.arms = ReadSet<ArmSet>(fields["arms"], firer == kNoUnit ? 0 : game_.unit(firer).AllArms());
    if (task.kind == TaskKind::kTarget && task.amount >= game_.unit(task.unit).volleys.size()) {
      fields["amount"].Fail("the unit has no such volley");
    }
    fields.Finish();
    return task;
  }

  void ReadUnit(const Node& node) {
    Fields fields(node);
    const UnitId id = Unit(fields["name"]);
    const std::string name = UnitName(game_, id);
    if (Has(read_, id)) node.Fail(name + " is listed twice");
    Insert(read_, id);
    const FigureSet all = game_.unit(id).figures;
    const UnitState now{.figures = ReadSet(fields["figures"], all),
                        .spent = ReadSet(fields["spent"], all),
                        .rolls = ReadRolls(fields["rolls"]),
                        .spot = Spot(fields["spot"]),
                        .facing = fields["facing"].As<Facing>(),
                        .order = fields["order"].As<Order>(),
                        .pins = static_cast<uint8_t>(fields["pins"].AsInt(0, 99)),
                        .immobilised = fields["immobilised"].AsBool(),
                        .ranged_on = UnitOrNone(fields["ranged_on"]),
                        .ranging = static_cast<uint8_t>(fields["ranging"].AsInt(0, 7))};
    const bool on_table = fields["on_table"].AsBool();
    const bool waiting = fields["waiting"].AsBool();
    fields.Finish();
    if (now.figures == 0 && (on_table || waiting))
      node.Fail(name + " has no figures, so it cannot be in play");
    if (waiting && now.order != Order::kNone && state_.phase != Phase::kEndOfTurn) {
      node.Fail(name + " has an order, so its die cannot be in the bag");
    }
    if (on_table && !IsMoving(id)) CheckPlace(fields["spot"], id, now.spot);
    state_.units[id] = now;
    if (now.figures != 0) Insert(state_.in_play, id);
    if (on_table) Insert(state_.on_table, id);
    if (waiting) Insert(state_.waiting, id);
  }

  // A unit caught by an ambush may be anywhere on its route.
  bool IsMoving(int id) const {
    return std::ranges::any_of(state_.pending, [&](const Task& task) {
      return task.kind == TaskKind::kMove && task.unit == id;
    });
  }

  void CheckPlace(const Node& node, int id, SpotId spot) const {
    if (!CanStandOn(game_.rules(), game_.board(), state_.terrain, game_.unit(id), spot)) {
      node.Fail(absl::StrCat(UnitName(game_, id), " cannot stand at ", node.AsText()));
    }
    for (const int other : Members(state_.on_table)) {
      if (state_.units[other].spot != spot || IsMoving(other)) continue;
      node.Fail(absl::StrCat(UnitName(game_, id), " and ", UnitName(game_, other), " are both at ",
                             node.AsText()));
    }
  }

  bool HasChoice() const {
    const Task& choice = state_.choice();
    if (state_.depth == 0 || !IsChoice(choice.kind)) return false;
    for (const UnitId unit : {choice.unit, choice.target}) {
      if (unit != kNoUnit && !Has(state_.in_play, unit)) return false;
    }
    ActionList legal;
    ListLegalActions(game_, state_, legal);
    return !legal.empty();
  }

  const Game& game_;
  State state_;
  UnitSet read_ = 0;
};

}  // namespace

absl::StatusOr<State> StateFromJson(const Game& game, std::string_view json) {
  return Guarded([&] { return StateReader(game).Read(ParseJson(json)); });
}

}  // namespace ortona
