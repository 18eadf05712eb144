#include "agents/arena/match.h"

#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "agents/core/patience.h"
#include "env/base/random.h"
#include "env/io/formats.h"
#include "env/io/load.h"
#include "env/io/replay.h"
#include "env/play/step.h"
#include "env/rules/mission.h"

namespace ortona {
namespace {

// By name, so that a new kind of event changes no other game's signature.
constexpr auto kEventHashes = [] {
  EnumArray<EventKind, uint64_t> hashes;
  for (int kind = 0; kind < kCount<EventKind>; ++kind)
    hashes.values[kind] = HashText(kNames<EventKind>[kind]);
  return hashes;
}();

class Scorer final : public EventSink {
 public:
  Scorer(GameResult& result, EventSink* next) : result_(result), next_(next) {}

  void Report(const Event& event) override {
    ++result_.events[event.kind];
    uint64_t hash = Combine(kEventHashes[event.kind], event.unit << 8 | event.target);
    for (const int value : event.values) hash = Combine(hash, static_cast<uint32_t>(value));
    result_.signature = Combine(result_.signature, hash);
    if (next_ != nullptr) next_->Report(event);
  }

 private:
  GameResult& result_;
  EventSink* next_;
};

std::shared_ptr<const Game> Loaded(const Library& library, const Node& scenario) {
  absl::StatusOr<std::shared_ptr<const Game>> game = LoadGame(library, scenario);
  if (!game.ok()) throw InputError(std::string(game.status().message()));
  return *std::move(game);
}

}  // namespace

GameSource Generated(Library library, Node scenario) {
  return [library = std::move(library), changes = std::move(scenario)](uint64_t seed) {
    Node document = changes;
    document.Set("extend", absl::StrCat("generated:", seed));
    return Loaded(library, document);
  };
}

GameSource SourceOf(const Library& library, const Node& scenario) {
  const Node* base = scenario.is_table() ? scenario.Find("extend") : &scenario;
  if (base == nullptr || !base->is_text() || base->AsName() != "generated")
    return Always(Loaded(library, scenario));
  return Generated(library, scenario.is_table() ? scenario : Node::Table());
}

GameResult PlayGame(const Game& game, const Entrant& a, const Entrant& b, Side side_of_a,
                    uint64_t seed, bool records, const std::atomic<bool>& stop) {
  const std::array players = side_of_a == 0 ? std::array{&a, &b} : std::array{&b, &a};
  // A seed goes with its agent, so that twins do not play one game twice. It is
  // hashed from the dice's, so the agent's own rolls are other ones.
  const std::array agents = {players[0]->maker.make(Combine(~seed, side_of_a)),
                             players[1]->maker.make(Combine(~seed, Other(side_of_a)))};
  const Patience patience([&] { return stop.load(); });
  GameResult result{.setup = game.hash(), .unmodelled = game.scenario().unmodelled};
  const auto recorder = records ? std::make_unique<ReplayRecorder>(game) : nullptr;
  Scorer scorer(result, recorder.get());
  State state = NewState(game);
  Dice dice = Dice::Seeded(seed);
  ActionList legal;
  ListLegalActions(game, state, legal);
  while (!state.is_over() && !stop) {
    const Side side = state.to_move();
    const Action action = agents[side]->Act(game, state, legal);
    if (records) recorder->Decide(side, action);
    if (Step(game, state, action, dice, legal, &scorer) != StepResult::kDone) {
      throw std::logic_error(
          absl::StrCat(players[side]->name, " chose the illegal action ", action));
    }
    if (records) recorder->Arrive(state);
  }
  result.outcome = state.outcome;
  result.points = VictoryPoints(View(game, state));
  if (records) result.replay = recorder->Json({players[0]->name, players[1]->name}, seed);
  return result;
}

std::vector<GameResult> PlayMatch(const GameSource& source, const Entrant& a, const Entrant& b,
                                  const MatchOptions& options, const Watcher& watcher) {
  std::vector<GameResult> results(options.games);
  std::atomic<int> finished = 0;
  const bool records = !options.replays.empty();
  const auto play_pair = [&](int pair, const std::atomic<bool>& stop) {
    const uint64_t seed = Combine(options.seed, options.first_pair + pair);
    const std::shared_ptr<const Game> game = source(Mix(seed));
    for (int index = 2 * pair; index < std::min(2 * pair + 2, options.games); ++index, ++finished) {
      results[index] = PlayGame(*game, a, b, index % 2, seed, records, stop);
      const std::string replay = std::exchange(results[index].replay, {});
      if (!records || stop) continue;
      WriteFile(options.replays /
                    absl::StrCat("game-", absl::Dec(options.first_replay + index, absl::kZeroPad4),
                                 ".json"),
                replay);
    }
  };
  RunInParallel((options.games + 1) / 2, options.threads, play_pair, [&](int) {
    if (watcher) watcher(finished);
  });
  return results;
}

double ScoreOf(const std::vector<GameResult>& results) {
  double total = 0;
  for (size_t index = 0; index < results.size(); ++index) {
    total += 0.5 + (index % 2 == 0 ? 0.5 : -0.5) * results[index].outcome;
  }
  return total / static_cast<double>(results.size());
}

}  // namespace ortona
