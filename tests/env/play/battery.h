// The scenarios that the random-play battery runs on, and how it plays them.

#ifndef ORTONA_TESTS_ENV_PLAY_BATTERY_H_
#define ORTONA_TESTS_ENV_PLAY_BATTERY_H_

#include <array>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "env/base/random.h"
#include "env/play/step.h"

namespace ortona {

struct Trial {
  std::string name;
  std::string scenario;
  int thinning = 1;  // It gets this many times less play than a shipped scenario.
};
inline void PrintTo(const Trial& trial, std::ostream* out) { *out << trial.scenario; }

inline constexpr std::array<std::string_view, 3> kEditions = {"first_edition", "second_edition",
                                                              "third_edition"};

// The path of a scenario whose armies have every ability of `edition`.
std::string ZooOf(std::string_view edition);

// Each shipped scenario and mission, generated scenarios of each edition, and under `PairwiseCover`
// a crowded table with every ability of each edition.
std::vector<Trial> Trials();

// The values of each option, as TOML.
using Options = std::vector<std::pair<std::string, std::vector<std::string>>>;
const Options& AllOptions();

// Settings, one value for each option, among which any two values of two options meet.
std::vector<std::vector<int>> PairwiseCover(const Options& options);

// Assaults, rooms and walls are a few options among hundreds. So this picks a
// sort of action first, and leans toward the middle of the table.
Action PickBoldly(const Game& game, const ActionList& legal, Random& random);

}  // namespace ortona

#endif  // ORTONA_TESTS_ENV_PLAY_BATTERY_H_
