// Many quick games, each held to the invariants alone.

#include <gtest/gtest.h>

#include <cstdlib>
#include <thread>

#include "absl/strings/str_cat.h"
#include "agents/arena/parallel.h"
#include "tests/env/play/battery.h"
#include "tests/support/games.h"
#include "tests/support/invariants.h"

namespace ortona {
namespace {

constexpr int kGamesOnATable = 250;
constexpr int kMostDecisions = 5000;

// Spacing 1 is left to the battery, since its games take some fifty times as long.
std::string ScenarioNumber(int number) {
  Random random(number);
  const std::string_view edition = kEditions[number % kEditions.size()];
  // One table in four is the crowded one, with every ability at once.
  const bool is_zoo = number % 4 == 1;
  const std::string base = is_zoo ? ZooOf(edition) : absl::StrCat("generated:", number);
  std::string scenario = absl::StrCat("extend = '", base, "'\n");
  if (!is_zoo) absl::StrAppend(&scenario, "rules.extend = '", edition, "'\n");
  const bool draws_mission = !is_zoo && edition != kEditions[0];
  for (const auto& [key, values] : AllOptions()) {
    if (key != "map.spacing" && !(key == "mission.victory" && draws_mission))
      absl::StrAppend(&scenario, key, " = ", values[random.Below(static_cast<int>(values.size()))],
                      "\n");
  }
  return scenario;
}

std::string FaultIn(const Game& game, int seed) {
  Random random(seed);
  Dice dice = Dice::Seeded(seed);
  State state = NewState(game);
  ActionList legal;
  ListLegalActions(game, state, legal);
  for (int decisions = 0; !state.is_over(); ++decisions) {
    if (decisions == kMostDecisions) return "the game does not end";
    const State before = state;
    const Action action =
        seed % 2 == 0 ? legal[random.Below(legal.size())] : PickBoldly(game, legal, random);
    if (Step(game, state, action, dice, legal) != StepResult::kDone) return "a step was refused";
    if (std::string fault = BrokenInvariant(game, before, state, legal); !fault.empty())
      return fault;
  }
  return "";
}

// Set ORTONA_SOAK_GAMES for a longer run.
TEST(Soak, RandomGamesOverGeneratedScenariosAndOptionsBreakNoInvariant) {
  const char* games = std::getenv("ORTONA_SOAK_GAMES");
  const int tables = (games != nullptr ? std::stoi(games) : 1500) / kGamesOnATable;
  const auto play = [](int table, const std::atomic<bool>&) {
    const std::string scenario = ScenarioNumber(table);
    const auto game = GameFrom(scenario);
    for (int seed = table * kGamesOnATable; seed < (table + 1) * kGamesOnATable; ++seed)
      ASSERT_EQ(FaultIn(*game, seed), "") << "seed " << seed << " of\n" << scenario;
  };
  RunInParallel(tables, static_cast<int>(std::thread::hardware_concurrency()), play, nullptr);
}

}  // namespace
}  // namespace ortona
