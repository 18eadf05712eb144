#include "tests/support/table.h"

#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "env/io/scenario/notation.h"
#include "tests/support/games.h"

namespace ortona {
namespace {

std::string ArmyOf(const std::vector<Entry>& entries, bool spares) {
  std::string units;
  char name = 'A';
  for (const Entry& entry : entries)
    absl::StrAppend(&units, "{name = '", std::string(1, name++), "', ", entry.toml, "},\n");
  if (spares)
    absl::StrAppend(&units, "{", Rifles(1).toml,
                    ", name = 'Spare', count = 2, arrives = 'reserve'}");
  return absl::StrCat("[[armies]]\nunits = [", units, "]\n");
}

}  // namespace

Rolls operator+(Rolls a, const Rolls& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

Entry Entry::At(double x, double y) const { return With(absl::StrCat("at = [", x, ", ", y, "]")); }

Entry Men(int count, const std::string& weapon) {
  return {absl::StrCat("figures = [{count = ", count, ", weapon = '", weapon, "'}]")};
}

Entry Squad(int count) {
  return {absl::StrCat("figures = [{role = 'nco', weapon = 'rifle'}, {count = ", count - 1,
                       ", weapon = 'rifle'}]")};
}

Entry Team(const std::string& weapon, int crew) {
  return {absl::StrCat("weapon = '", weapon, "', crew = ", crew)};
}

Entry Vehicle(const std::string& type, int armour, const std::string& weapon) {
  return {
      absl::StrCat("type = '", type, "'", armour > 0 ? absl::StrCat(", armour = ", armour) : "",
                   weapon.empty() ? "" : absl::StrCat(", weapons = [{weapon = '", weapon, "'}]"))};
}

std::shared_ptr<const Game> GameOf(const Layout& layout) {
  return GameFrom(absl::StrCat(
      "[map]\nwidth = 96\ndepth = 72\n", layout.map, "\n[mission]\n", layout.mission, "\n[rules]\n",
      layout.rules, "\n", ArmyOf(layout.blue, layout.spares), ArmyOf(layout.red, layout.spares)));
}

Table::Table(const Layout& layout) : game_(GameOf(layout)) {
  state = NewState(*game_);
  state.turn = 1;
  state.phase = Phase::kOrders;
  state.waiting = game_->combatants();
  state.pending[0] = {.kind = TaskKind::kUnit};
  for (const int id : Members(view().OnTable(1) & game_->combatants())) {
    now(id).order = Order::kFire;
    Erase(state.waiting, id);
  }
}

std::string Table::Where(int unit) const {
  return SpotName(game_->board(), state.units[unit].spot);
}

Places Table::PlacesOf(int unit) const {
  Places places;
  for (const Group& group : view().GroupsOf(view().piece(unit)))
    places[SpotName(game_->board(), group.spot)] = Count(group.figures);
  return places;
}

Table& Table::Ready(int unit) {
  now(unit).order = Order::kNone;
  Insert(state.waiting, unit);
  return *this;
}

Table& Table::Activate(int unit) {
  Erase(state.waiting, unit);
  state.pending = {{{.kind = TaskKind::kOrder,
                     .side = static_cast<uint8_t>(SideOf(unit)),
                     .unit = static_cast<UnitId>(unit)}}};
  state.depth = 1;
  return *this;
}

Action Table::Find(const std::string& name) const {
  const std::optional<Action> action = FindAction(*game_, state.to_move(), name);
  const Script options = Options();
  if (!action || std::ranges::find(options, name) == options.end()) {
    throw std::runtime_error(absl::StrCat(name, " is not legal for ", Choice(), ": ",
                                          absl::StrJoin(options, " ").substr(0, 200)));
  }
  return *action;
}

Table& Table::Play(const Script& script, const Rolls& rolls) {
  log_.events.clear();
  Dice dice = Dice::Given(rolls);
  for (const std::string& name : script) {
    const Action action = Find(name);
    while (Step(*game_, state, action, dice, &log_) != StepResult::kDone) {
      const Purpose purpose = dice.wanted().value_or(Roll{}).purpose;
      if (purpose != Purpose::kBag || !dice.ran_out()) {
        throw std::runtime_error(
            absl::StrCat("after ", name, ", no fit roll for ", std::string(Name(purpose))));
      }
      dice.Add(1);
    }
  }
  Rolls used;
  for (const Event& roll : Events(EventKind::kRoll)) {
    if (roll.values[0] != Index(Purpose::kBag)) used.push_back(roll.values[2]);
  }
  EXPECT_EQ(used, rolls) << "some rolls were not wanted";
  return *this;
}

Script Table::Options() const {
  ActionList legal;
  ListLegalActions(*game_, state, legal);
  Script names;
  for (const Action action : legal)
    names.push_back(ActionName(*game_, state.to_move(), action).value_or("?"));
  return names;
}

Script Table::Moves(int unit, const std::string& order) const {
  Table copy = *this;
  copy.Activate(unit).state.pending[0].kind = TaskKind::kDestination;
  copy.now(unit).order = ToOrder(FindAction(*game_, 0, order).value_or(0));
  return copy.Options();
}

Script Table::Targets(int unit) const {
  Table copy = *this;
  copy.Activate(unit).state.pending[0].kind = TaskKind::kTarget;
  copy.now(unit).order = Order::kFire;
  Script names = copy.Options();
  std::erase_if(names, [&](const std::string& name) { return !FindUnit(*game_, name); });
  return names;
}

std::vector<Event> Table::Events(EventKind kind) const {
  std::vector<Event> events;
  std::ranges::copy_if(log_.events, std::back_inserter(events),
                       [&](const Event& event) { return event.kind == kind; });
  return events;
}

// Every roll is a 1, so tests are passed and shots miss.
std::vector<Event> Table::Salvos(int unit, const Script& script) const {
  Table copy = *this;
  copy.Ready(unit).Activate(unit).log_.events.clear();
  for (const std::string& name : script) {
    Dice dice = Dice::Given(Times(200, 1));
    Step(*game_, copy.state, copy.Find(name), dice, &copy.log_);
  }
  return copy.Events(EventKind::kSalvo);
}

int Table::Needed(int unit, const Script& script) const {
  return Salvos(unit, script).at(0).values[2];
}

std::vector<int> Table::Shots(int unit, const Script& script) const {
  std::vector<int> shots;
  for (const Event& salvo : Salvos(unit, script)) shots.push_back(salvo.values[1]);
  return shots;
}

}  // namespace ortona
