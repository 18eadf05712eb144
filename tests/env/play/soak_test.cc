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
  std::string scenario = absl::StrCat("extend = 'generated:", number, "'\n");
  for (const auto& [key, values] : AllOptions()) {
    if (key != "map.spacing")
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
  const int tables = (games != nullptr ? std::stoi(games) : 1000) / kGamesOnATable;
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
