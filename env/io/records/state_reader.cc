#include <algorithm>

#include "absl/strings/str_cat.h"
#include "env/io/document/fields.h"
#include "env/io/document/formats.h"
#include "env/io/records/ruling.h"
#include "env/io/records/state_json.h"
#include "env/io/records/state_migrations.h"
#include "env/io/scenario/mission_progress.h"
#include "env/io/scenario/notation.h"
#include "env/io/scenario/position.h"
#include "env/io/scenario/read_place.h"
#include "env/io/scenario/statuses.h"
#include "env/io/scenario/table_state.h"
#include "env/play/step.h"
#include "env/rules/kernel/rulebook.h"

namespace ortona {
namespace {

// No task adds more than this many again, so the stack cannot overflow.
constexpr size_t kMostStoredTasks = kMaxPending / 2;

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

  State Read(const Node& document) {
    Fields fields(document);
    state_.turn = fields["turn"].AsInt(0, game_.mission().MostTurns());
    state_.phase = fields["phase"].As<Phase>();
    state_.activations = fields["activations"].AsInt(0, UINT16_MAX);
    state_.outcome = static_cast<int8_t>(
        fields["outcome"].AsInt(state_.is_over() ? -1 : 0, state_.is_over() ? 1 : 0));
    state_.rolls = ReadRolls(fields["rolls"]);
    state_.actor = UnitOrNone(fields["actor"]);
    state_.actions = fields["actions"].AsInt(0, 99);
    state_.dial = fields["dial"].AsInt(0, 9999);
    for (const Node& side : fields["may_set_up"].AsList())
      Insert(state_.may_set_up, side.AsOneOf(kSideNames));
    for (const Node& side : fields.List("acted", 2)) Insert(state_.acted, side.AsOneOf(kSideNames));
    ReadTableState(fields, game_, state_);
    ReadMissionProgress(fields, game_, state_);
    Section(fields, "impact", [&](Fields& impact) { ReadImpact(impact); });
    Section(fields, "move", [&](Fields& move) { ReadMove(move); });
    Section(fields, "shooting", [&](Fields& shooting) { ReadShooting(shooting); });
    for (const Node& ruling : fields.List("rulings", kMaxUnitsPerSide))
      ReadRuling(game_, ruling, state_.ruling);
    const size_t most_tasks = state_.is_over() ? 0 : kMostStoredTasks;
    for (const Node& task : fields["pending"].AsList(0, most_tasks))
      state_.pending[state_.depth++] = ReadTask(task);
    for (const Node& unit : fields["units"].AsList()) ReadUnit(unit);
    fields.Finish();
    if (read_ != game_.units()) {
      fields["units"].Fail(
          absl::StrCat(UnitName(game_, Lowest(game_.units() & ~read_)), " is missing"));
    }
    CheckPlaces(fields["units"]);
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

  UnitSet Units(const Node& list) const {
    UnitSet units = 0;
    for (const Node& unit : list.AsList()) Insert(units, Unit(unit));
    return units;
  }

  void ReadMove(Fields& fields) {
    Move& move = state_.move;
    move.unit = UnitOrNone(fields["unit"]);
    move.from = Spot(fields["from"]);
    move.to = Spot(fields["to"]);
    if (!fields["hole"].is_null())
      move.hole = static_cast<int16_t>(ReadName(fields["hole"], game_.map().openings, "opening"));
    for (const Node& spot : fields["route"].AsList(0, kMaxRouteSteps))
      move.route[move.steps++] = Spot(spot);
    move.step = static_cast<uint8_t>(fields["step"].AsInt(0, move.steps));
    move.check = fields["check"].As<Check>();
    move.asked = Units(fields["asked"]);
    std::ranges::transform(
        fields["passers"].AsList(move.steps, move.steps), move.passers.begin(),
        [](const Node& figures) { return ReadSet<FigureSet>(figures, UINT32_MAX); });
    for (const Node& entry : fields["ends"].AsList(0, kMaxFiguresPerUnit)) {
      const auto [figure, place] = ReadFigurePlace(entry);
      move.ends[figure] = place;
    }
  }

  // A figure, and 1 more than its spot.
  std::pair<int, SpotId> ReadFigurePlace(const Node& node) const {
    Fields fields(node);
    const std::pair entry(fields["figure"].AsInt(0, kMaxFiguresPerUnit - 1),
                          static_cast<SpotId>(Spot(fields["spot"]) + 1));
    fields.Finish();
    return entry;
  }

  void ReadShooting(Fields& fields) {
    Shooting& shooting = state_.shooting;
    std::ranges::transform(fields["targets"].AsList(0, kMaxArmsPerUnit), shooting.targets.begin(),
                           [&](const Node& unit) { return UnitOrNone(unit); });
    shooting.busy = ReadSet<FigureSet>(fields["busy"], UINT32_MAX);
    shooting.exposed = ReadSet<FigureSet>(fields["exposed"], UINT32_MAX);
    shooting.nearest = ReadSet<FigureSet>(fields["nearest"], UINT32_MAX);
    shooting.back_blasts = ReadSet<FigureSet>(fields["back_blasts"], UINT32_MAX);
    shooting.indirect = ReadSet<ArmSet>(fields["indirect"], UINT16_MAX);
    if (!fields["aimed_at"].is_null()) shooting.aimed_at = Spot(fields["aimed_at"]);
    shooting.has_fired = fields["has_fired"].AsBool() ? 1 : 0;
    if (const Node* splashed = fields.Optional("splashed")) shooting.splashed = Units(*splashed);
    shooting.scorched = fields["scorched"].AsBool();
    shooting.round = fields["round"].As<TokenKind>();
  }

  void ReadImpact(Fields& fields) {
    state_.impact = {.victims = Units(fields["victims"]),
                     .at = Mark::At(fields["at"].AsPoint()),
                     .direction = static_cast<uint8_t>(fields["direction"].AsInt(0, 10)),
                     .distance = static_cast<uint8_t>(fields["distance"].AsInt(0, 12)),
                     .radius = static_cast<uint8_t>(fields["radius"].AsInt(0, 48)),
                     .is_direct = fields["direct"].AsBool()};
  }

  Task ReadTask(const Node& node) const {
    Fields fields(node);
    Task task{.kind = fields["task"].As<TaskKind>(),
              .side = static_cast<uint8_t>(fields["side"].AsOneOf(kSideNames)),
              .unit = UnitOrNone(fields["unit"]),
              .target = UnitOrNone(fields["target"]),
              .spot = Spot(fields["spot"]),
              .amount = static_cast<uint8_t>(fields["amount"].AsInt(0, UINT8_MAX)),
              .strength = static_cast<uint8_t>(fields["strength"].AsInt(0, kMaxFiguresPerUnit))};
    const Choice& row = RowOf(task.kind);
    if ((row.operands >= Operands::kUnit) != (task.unit != kNoUnit) ||
        (row.operands >= Operands::kUnitAndTarget) != (task.target != kNoUnit)) {
      node.Fail(absl::StrCat("the task ", std::string(Name(task.kind)),
                             " names the wrong number of units"));
    }
    const UnitId firer = row.operands == Operands::kUnitAndFirer ? task.target : task.unit;
    task.arms = ReadSet<ArmSet>(fields["arms"], firer == kNoUnit ? 0 : game_.unit(firer).AllArms());
    if (row.has_weapons != nullptr && !row.has_weapons(game_.unit(firer), task))
      node.Fail("the unit has no weapon for this task");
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
    const UnitState now{
        .figures = ReadSet(fields["figures"], all),
        .spent = ReadSet(fields["spent"], all),
        .rolls = ReadRolls(fields["rolls"]),
        .spot = Spot(fields["spot"]),
        .facing = fields["facing"].As<Facing>(),
        .order = fields["order"].As<Order>(),
        .pins = static_cast<uint8_t>(fields["pins"].AsInt(0, 99)),
        .immobilised = fields["immobilised"].AsBool(),
        .ranged_on = UnitOrNone(fields["ranged_on"]),
        .ranging = static_cast<uint8_t>(fields["ranging"].AsInt(0, 7)),
        .carrier = UnitOrNone(fields["aboard"]),
        .aim = static_cast<uint8_t>(fields["aim"].AsInt(0, 9)),
        .officers_lost = static_cast<uint8_t>(fields["officers_lost"].AsInt(0, kMaxFiguresPerUnit)),
        .lost_this_turn =
            static_cast<uint8_t>(fields["lost_this_turn"].AsInt(0, kMaxFiguresPerUnit)),
        .statuses = ReadStatuses(fields, game_)};
    if (now.Is(Status::kWreck)) Insert(state_.wrecks, id);
    state_.uses[id] = static_cast<uint8_t>(fields.Int("uses", 0, 99, 0));
    for (const auto& [key, set] : {std::pair{"exited", &state_.exited},
                                   {"laid", &state_.laid},
                                   {"called", &state_.called},
                                   {"tested", &state_.tested}}) {
      if (fields[key].AsBool()) Insert(*set, id);
    }
    for (const Node& entry : fields["away"].AsList()) {
      const auto [figure, place] = ReadFigurePlace(entry);
      if (!Has(now.figures, figure)) entry.Fail(name + " has no such figure left");
      state_.places[game_.FirstFigure(id) + figure] = place;
      Insert(state_.split, id);
    }
    const bool on_table = fields["on_table"].AsBool();
    const bool waiting = fields["waiting"].AsBool();
    fields.Finish();
    if (now.figures == 0 && (on_table || waiting))
      node.Fail(name + " has no figures, so it cannot be in play");
    if (waiting && now.order != Order::kNone && state_.phase != Phase::kEndOfTurn) {
      node.Fail(name + " has an order, so its die cannot be in the bag");
    }
    if (now.carrier != kNoUnit &&
        (on_table || !game_.unit(now.carrier).CanCarry() || SideOf(now.carrier) != SideOf(id)))
      fields["aboard"].Fail(name + " cannot be aboard that");
    state_.units[id] = now;
    if (now.figures != 0) Insert(state_.in_play, id);
    if (on_table) Insert(state_.on_table, id);
    if (waiting) Insert(state_.waiting, id);
  }

  // A unit caught by an ambush may be anywhere on its route.
  void CheckPlaces(const Node& units) const {
    State settled = state_;
    if (state_.move.unit != kNoUnit) Erase(settled.on_table, state_.move.unit);
    const View view(game_, settled);
    for (const int id : Members(settled.on_table)) {
      if (const std::string why = WhyNotPlaced(view, view.piece(id)); !why.empty()) units.Fail(why);
    }
  }

  bool HasChoice() const {
    const Task& choice = state_.choice();
    if (state_.depth == 0 || !IsChoice(choice.kind)) return false;
    if (ConcernsTheLost(View(game_, state_), choice)) return false;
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
  const auto opens = [&](const Node& document) {
    return Guarded([&] { return StateReader(game).Read(document); }).ok();
  };
  return Guarded([&] {
    Node document = ParseJson(json);
    BringUpToDate(document, "state", StateMigrations(game, opens));
    return StateReader(game).Read(document);
  });
}

}  // namespace ortona
