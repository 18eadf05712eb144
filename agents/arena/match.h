// Games between two agents.
//
// A match is played in pairs. Both games of a pair have the same dice, and the
// agents swap sides. Each game depends only on the seed and its number, so
// results are the same at any number of threads.

#ifndef ORTONA_AGENTS_ARENA_MATCH_H_
#define ORTONA_AGENTS_ARENA_MATCH_H_

#include <array>
#include <atomic>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "agents/api/agent.h"
#include "agents/arena/ledger.h"
#include "agents/arena/parallel.h"
#include "env/io/scenario/library.h"
#include "env/model/event.h"

namespace ortona {

struct Entrant {
  std::string name;
  AgentMaker maker;
};

struct GameResult {
  int outcome = 0;  // For blue.
  double luck = 0;  // The part of that which the dice gave, if it was measured: see luck.h.
  std::array<int, 2> points{};
  EnumArray<EventKind, int> events;
  uint64_t setup = 0;                   // `Game::hash`.
  uint64_t signature = 0;               // A hash of every event, in order.
  std::vector<std::string> unmodelled;  // As the scenario lists it.
  std::array<std::string, 2> armies;    // Their names.
  std::string replay;                   // As JSON, if asked for.
  Accounts accounts;                    // Likewise.
};

// What to keep of a game, besides its result.
struct Keeping {
  bool replay = false;
  bool accounts = false;
  EvaluatorMaker luck_judge;
};

GameResult PlayGame(const Game& game, const Entrant& a, const Entrant& b, Side side_of_a,
                    uint64_t seed, const Keeping& keeping, const std::atomic<bool>& stop);

struct MatchOptions {
  int games = 2;
  uint64_t seed = 0;
  int threads = 1;
  int first_pair = 0;             // To play a later part of a longer match.
  std::filesystem::path replays;  // A folder to write each game to, or empty.
  int first_replay = 1;           // The number in the name of the first.
  bool swaps = true;  // If not, `a` is always blue, and a pair's two games have different dice.
  bool keeps_accounts = false;
  // Each pair's table and dice then have the seed itself, counted up, as a benchmark's do.
  bool counts_seeds = false;
  int pairs_at_once = 32;     // Where an agent `is_batched`.
  EvaluatorMaker luck_judge;  // If set, each game's luck is measured by it.
};

// Gives the game for a pair, from a seed of the pair's own. Threads call it at once.
using GameSource = std::function<std::shared_ptr<const Game>(uint64_t seed)>;

inline GameSource Always(std::shared_ptr<const Game> game) {
  return [game = std::move(game)](uint64_t) { return game; };
}

// The game that a match with this seed plays in a pair.
std::shared_ptr<const Game> GameOfPair(const GameSource& source, uint64_t seed, int pair);

// Whether it is "generated", or a table that extends that, by way of any others.
bool IsGenerated(const Node& scenario);
// `scenario` is such a table, and each call gives it a seed.
GameSource Generated(const Library& library, Node scenario);
// That where it can be, and else `Always`. Throws `InputError`.
GameSource SourceOf(const Library& library, const Node& scenario);

// `a` is blue in games 0, 2, 4 and so on. The watcher is told of games, not pairs.
std::vector<GameResult> PlayMatch(const GameSource& source, const Entrant& a, const Entrant& b,
                                  const MatchOptions& options, const Watcher& watcher = nullptr);

// The judge's value for blue before anything is done, on each table of such a match.
std::vector<float> OpeningValues(const GameSource& source, const EvaluatorMaker& judge,
                                 const MatchOptions& options);

// The share of the points that `a` won, with a draw as half.
double ScoreOf(const std::vector<GameResult>& results);

}  // namespace ortona

#endif  // ORTONA_AGENTS_ARENA_MATCH_H_
