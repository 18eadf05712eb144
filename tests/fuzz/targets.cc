#include "tests/fuzz/targets.h"

#include <array>
#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "agents/arena/roster.h"
#include "agents/inference/network_agent.h"
#include "agents/inference/weights.h"
#include "agents/scripted/planner.h"
#include "agents/second/weights.h"
#include "env/io/document/fields.h"
#include "env/io/document/formats.h"
#include "env/io/load.h"
#include "env/io/records/replay.h"
#include "env/io/records/scene.h"
#include "env/io/records/state_json.h"
#include "env/io/scenario/notation.h"
#include "env/io/scenario/position.h"
#include "env/observe/observation.h"
#include "tests/env/play/battery.h"
#include "tests/support/games.h"
#include "tests/support/invariants.h"

namespace ortona {
namespace {

template <typename T>
T OrRefused(absl::StatusOr<T> result) {
  if (!result.ok()) throw InputError(std::string(result.status().message()));
  return *std::move(result);
}

void Require(bool holds, const std::string& fault) {
  if (!holds) throw std::logic_error(fault);
}

std::string TextOf(std::string_view file) { return ReadFile(SourceFile(file), kMaxFileBytes); }

// A small table with every kind of unit, under two sets of options that between them use all.
const Game& Zoo(size_t which) {
  const auto with = [](const char* rules) {
    return GameFrom(
        absl::StrCat("extend = '", SourceFile("tests/data/zoo.toml").string(), "'\n", rules));
  };
  static const std::array kZoos = {
      with("rules = { artillery = 'tokens', morale = 'sixths' }"),
      with("rules = { artillery = 'ranging', buildings = 'storeys', morale = 'tenths' }")};
  return *kZoos[which % kZoos.size()];
}

// Does with a state what a user would: draws it, observes it, asks an agent, and plays on.
void PlayOn(const Game& game, State state, int decisions, bool is_lawful) {
  const Observer observer(game);
  std::vector<float> observation(observer.size());
  Planner planner(game, TacticianWeights());
  Random random(1);
  Dice dice = Dice::Seeded(1);
  ActionList legal;
  ListLegalActions(game, state, legal);
  SceneOf(View(game, state));
  for (int made = 0; made < decisions && !state.is_over(); ++made) {
    Require(!legal.empty(), "there is no legal action");
    observer.Write(state, observation);
    const State before = state;
    const Action action = made % 8 == 0 ? planner.Best(state, legal, {.spots = 2, .units = 2}).first
                                        : PickBoldly(game, legal, random);
    Require(Step(game, state, action, dice, legal) == StepResult::kDone, "a step was refused");
    const std::string fault = is_lawful ? BrokenInvariant(game, before, state, legal) : "";
    Require(fault.empty(), fault);
  }
}

// A scenario, or one of its parts.
void RunScenario(const std::string& input) {
  const bool is_sheet = !input.starts_with("kind");
  const std::string file = is_sheet ? "input.csv" : "input.toml";
  Node scenario = Node::Table({{"extend", "skirmish"}});
  const std::string_view head = std::string_view(input).substr(0, input.find('\n'));
  const auto is = [&](std::string_view kind) { return head.find(kind) != std::string_view::npos; };
  scenario.Set(is_sheet || is("army") ? "blue"
               : is("map")            ? "map"
               : is("ruleset")        ? "rules"
                                      : "extend",
               file);
  const auto game = OrRefused(LoadGame(Library(Shipped().root(), {{file, input}}), scenario));
  FactsOf(*game);
  PlayOn(*game, NewState(*game), 120, true);
}

std::vector<std::string> ScenarioSeeds() {
  std::vector<std::string> seeds;
  for (const char* file :
       {"tests/data/zoo.toml", "tests/data/house_rules.toml", "tests/data/formats/army.csv",
        "tests/data/formats/map.toml", "configs/maps/farmstead.toml",
        "configs/armies/canadian.toml", "configs/rulesets/first_edition.toml",
        "configs/rulesets/horse_and_musket.toml"}) {
    const std::string text = TextOf(file);
    seeds.push_back(
        text.substr(std::string_view(file).ends_with(".csv") ? 0 : text.find("kind =")));
  }
  return seeds;
}

void RunPosition(const std::string& input) {
  const Game& game = Zoo(0);
  PlayOn(game, ReadPosition(game, ParseToml(input, "input.toml")), 40, true);
}

std::vector<std::string> PositionSeeds() { return {TextOf("tests/fuzz/position.toml")}; }

// What the engine is given of a replay or a saved game: a scenario, states, actions and rolls.
void RunReplay(const std::string& input) {
  const Node replay = ParseJson(input);
  Fields fields(replay);
  const Node& scenario = fields["scenario"];
  const auto own = scenario.is_table() ? OrRefused(RestoreGame(ToJson(scenario))) : nullptr;
  const Game& game = own ? *own : Zoo(scenario.AsInt(0, 1));
  State state = NewState(game);
  for (const Node& step : fields.List("steps", 1000)) {
    if (const Node* stored = step.Find("state")) {
      state = OrRefused(StateFromJson(game, ToJson(*stored)));
      continue;
    }
    Fields parts(step);
    Dice dice = Dice::Given({});
    for (const Node& roll : parts.List("rolls", 1000)) dice.Add(roll.AsInt(-99, 99));
    const std::optional<Action> action =
        FindAction(game, state.to_move(), parts["action"].AsText());
    if (!action || Step(game, state, *action, dice) != StepResult::kDone)
      throw InputError("it does not play as recorded");
  }
  PlayOn(game, state, 20, false);
}

// One whole replay's start, and a state at each kind of choice.
std::vector<std::string> ReplaySeeds() {
  std::vector<std::string> seeds;
  std::array<bool, 256> has_met{};
  for (int seed = 0; seed < 8; ++seed) {
    const Game& game = Zoo(seed);
    ReplayRecorder recorder(game);
    Random random(seed);
    Dice dice = Dice::Seeded(seed);
    State state = NewState(game);
    ActionList legal;
    ListLegalActions(game, state, legal);
    for (int made = 0; !state.is_over(); ++made) {
      const Action action = PickBoldly(game, legal, random);
      const bool records = seed == 0 && made < 80;
      if (records) recorder.Decide(state.to_move(), action);
      Step(game, state, action, dice, legal, records ? &recorder : nullptr);
      if (std::exchange(has_met[static_cast<size_t>(state.choice().kind)], true)) continue;
      seeds.push_back(absl::StrCat(R"({"scenario":)", seed % 2, R"(,"steps":[{"state":)",
                                   StateToJson(game, state), "}]}"));
    }
    if (seed > 0) continue;
    Node replay = ParseJson(recorder.Json({"", ""}, 0));
    for (const char* key : {"facts", "scene"}) replay.Take(key);
    for (Node& step : replay.Find("steps")->items()) step.Take("events");
    seeds.push_back(ToJson(replay));
  }
  return seeds;
}

void RunWeights(const std::string& input) {
  const Judge network = JudgeOfWeights(FromBytes(input, "input"), "input");
  const Game& game = Zoo(1);
  static const State kChoosing = [&] {
    State state = NewState(game);
    Dice dice = Dice::Seeded(1);
    ActionList legal;
    ListLegalActions(game, state, legal);
    while (state.choice().kind != TaskKind::kOrder) Step(game, state, legal[0], dice, legal);
    return state;
  }();
  ActionList legal;
  ListLegalActions(game, kChoosing, legal);
  const Action action = AgentWith("zero:sims=4", network).make(1)->Act(game, kChoosing, legal);
  Require(Contains(legal, action), "the network chose an illegal action");
}

std::vector<std::string> WeightsSeeds() {
  return {ToBytes(Describe(Network(2, 1), "weights")), ToBytes(NewSecondWeights({2, 1}, 1))};
}

// The first byte picks the rules and dice. Then each two pick a legal action, or any id at all.
void RunActions(const std::string& input) {
  const auto byte = [&](size_t at) {
    return at < input.size() ? static_cast<uint8_t>(input[at]) : 0;
  };
  const Game& game = Zoo(byte(0));
  Dice dice = Dice::Seeded(byte(0));
  State state = NewState(game);
  ActionList legal;
  ListLegalActions(game, state, legal);
  for (size_t at = 1; at < input.size() && !state.is_over(); at += 2) {
    const int number = byte(at) << 8 | byte(at + 1);
    const Action action =
        number >= 0xF000 ? static_cast<Action>(number - 0xF000) : legal[number % legal.size()];
    const bool is_legal = Contains(legal, action);
    const State before = state;
    Require((Step(game, state, action, dice, legal) == StepResult::kDone) == is_legal,
            "the step and the list disagree");
    Require(is_legal || state == before, "an illegal action changed the state");
    const std::string fault = is_legal ? BrokenInvariant(game, before, state, legal) : "";
    Require(fault.empty(), fault);
  }
  const absl::StatusOr<State> read = StateFromJson(game, StateToJson(game, state));
  Require(read.ok() && *read == state, "the state does not survive JSON");
}

std::vector<std::string> ActionSeeds() {
  std::vector<std::string> seeds(4, std::string(1200, '\0'));
  Random random(1);
  for (std::string& seed : seeds) {
    for (char& letter : seed) letter = static_cast<char>(random.Bits());
  }
  return seeds;
}

constexpr std::array<FuzzTarget, 5> kTargets = {{{"scenario", RunScenario, ScenarioSeeds},
                                                 {"position", RunPosition, PositionSeeds},
                                                 {"replay", RunReplay, ReplaySeeds},
                                                 {"weights", RunWeights, WeightsSeeds},
                                                 {"actions", RunActions, ActionSeeds}}};

}  // namespace

std::span<const FuzzTarget> FuzzTargets() { return kTargets; }

}  // namespace ortona
