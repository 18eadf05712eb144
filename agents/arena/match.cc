#include "agents/arena/match.h"

#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "agents/api/lockstep.h"
#include "agents/api/stop_token.h"
#include "agents/arena/luck.h"
#include "agents/search/expectation.h"
#include "env/base/random.h"
#include "env/generate/generator.h"
#include "env/io/document/formats.h"
#include "env/io/load.h"
#include "env/io/records/replay.h"
#include "env/play/step.h"
#include "env/rules/missions/mission.h"

namespace ortona {
namespace {

constexpr int kOtherDice = 2;  // The agents have streams 0 and 1 of a game's seed.

// By name, so that a new kind of event changes no other game's signature.
constexpr auto kEventHashes = [] {
  EnumArray<EventKind, uint64_t> hashes;
  for (int kind = 0; kind < kCount<EventKind>; ++kind)
    hashes.values[kind] = HashText(kNames<EventKind>[kind]);
  return hashes;
}();

class Scorer final : public EventSink {
 public:
  Scorer(GameResult& result, std::array<EventSink*, 2> next) : result_(result), next_(next) {}

  void Report(const Event& event) override {
    ++result_.events[event.kind];
    uint64_t hash = Combine(kEventHashes[event.kind], event.unit << 8 | event.target);
    for (const int value : event.values) hash = Combine(hash, static_cast<uint32_t>(value));
    result_.signature = Combine(result_.signature, hash);
    for (EventSink* sink : next_) {
      if (sink != nullptr) sink->Report(event);
    }
  }

 private:
  GameResult& result_;
  std::array<EventSink*, 2> next_;
};

// The end of a chain of tables that extend each other.
template <typename AnyNode>
AnyNode& RootOf(AnyNode* scenario) {
  while (scenario->Find("extend") != nullptr) scenario = scenario->Find("extend");
  return *scenario;
}

}  // namespace

std::shared_ptr<const Game> GameOfPair(const GameSource& source, uint64_t seed, int pair) {
  return source(Mix(Combine(seed, pair)));
}

bool IsGenerated(const Node& scenario) {
  const Node& root = RootOf(&scenario);
  return root.is_text() && GeneratorNamed(root.AsName());
}

GameSource Generated(const Library& library, Node scenario) {
  GameSource source = [files = library.Remembering(),
                       changes = std::move(scenario)](uint64_t seed) {
    Node document = changes;
    Node& root = RootOf(&document);
    const Node name = absl::StrCat(root.is_text() ? root.AsName() : "generated", ":", seed);
    (root.is_table() ? root.Set("extend", {}) : root) = name;
    return ValueOrThrow(LoadGame(files, document));
  };
  source(0);  // Reads the user's files now, since the decoder may not run on a worker's thread.
  return source;
}

GameSource SourceOf(const Library& library, const Node& scenario) {
  return IsGenerated(scenario) ? Generated(library, scenario)
                               : Always(ValueOrThrow(LoadGame(library, scenario)));
}

GameResult PlayGame(const Game& game, const Entrant& a, const Entrant& b, Side side_of_a,
                    uint64_t seed, const Keeping& keeping, const std::atomic<bool>& stop) {
  const std::array players = side_of_a == 0 ? std::array{&a, &b} : std::array{&b, &a};
  // A seed goes with its agent, so that twins do not play one game twice. It is
  // hashed from the dice's, so the agent's own rolls are other ones.
  const std::array agents = {players[0]->maker.make(Combine(~seed, side_of_a)),
                             players[1]->maker.make(Combine(~seed, Other(side_of_a)))};
  const StopToken stop_token([&] { return stop.load(); });
  GameResult result{.setup = game.hash(),
                    .unmodelled = game.scenario().unmodelled,
                    .armies = {game.army(0).name, game.army(1).name}};
  const auto recorder = keeping.replay ? std::make_unique<ReplayRecorder>(game) : nullptr;
  const auto ledger = keeping.accounts ? std::make_unique<Ledger>(game) : nullptr;
  const std::unique_ptr<Evaluator> judge = keeping.luck_judge ? keeping.luck_judge() : nullptr;
  Random other_dice(Combine(~seed, kOtherDice));
  State before;
  Scorer scorer(result, {recorder.get(), ledger.get()});
  State state = NewState(game);
  Dice dice = Dice::Seeded(seed);
  ActionList legal;
  ListLegalActions(game, state, legal);
  while (!state.is_over() && !stop) {
    const Side side = state.to_move();
    const Action action = Ask(*agents[side], game, state, legal);
    if (recorder) recorder->Decide(side, action);
    if (judge) before = state;
    if (Step(game, state, action, dice, legal, &scorer) != StepResult::kDone) {
      throw std::logic_error(
          absl::StrCat(players[side]->name, " chose the illegal action ", action));
    }
    if (judge) result.luck += LuckOf(game, *judge, before, action, state, other_dice.Bits());
    if (recorder) recorder->Arrive(state);
    if (ledger) ledger->Arrive(state);
  }
  result.outcome = state.outcome;
  result.points = VictoryPoints(View(game, state));
  if (ledger) result.accounts = ledger->accounts();
  if (recorder) result.replay = recorder->Json({players[0]->name, players[1]->name}, seed);
  return result;
}

std::vector<GameResult> PlayMatch(const GameSource& source, const Entrant& a, const Entrant& b,
                                  const MatchOptions& options, const Watcher& watcher) {
  std::vector<GameResult> results(options.games);
  std::atomic<int> finished = 0;
  const bool records = !options.replays.empty();
  const auto play_pair = [&](int pair, const std::atomic<bool>& stop) {
    const int number = options.first_pair + pair;
    const uint64_t seed =
        options.counts_seeds ? options.seed + number : Combine(options.seed, number);
    const std::shared_ptr<const Game> game =
        options.counts_seeds ? source(seed) : GameOfPair(source, options.seed, number);
    for (int index = 2 * pair; index < std::min(2 * pair + 2, options.games); ++index, ++finished) {
      const bool is_second = index % 2 == 1;
      results[index] = PlayGame(*game, a, b, is_second && options.swaps ? 1 : 0,
                                is_second && !options.swaps ? Combine(seed, 1) : seed,
                                {records, options.keeps_accounts, options.luck_judge}, stop);
      const std::string replay = std::exchange(results[index].replay, {});
      if (!records || stop) continue;
      WriteFile(options.replays /
                    absl::StrCat("game-", absl::Dec(options.first_replay + index, absl::kZeroPad4),
                                 ".json"),
                replay);
    }
  };
  const int pairs = (options.games + 1) / 2;
  const auto watch = [&] {
    if (watcher) watcher(finished);
  };
  if (!a.maker.is_batched && !b.maker.is_batched) {
    RunInParallel(pairs, options.threads, play_pair, [&](int) { watch(); });
    return results;
  }
  const int members = std::min(pairs, options.pairs_at_once);
  const auto play_share = [&](int member, const std::atomic<bool>& stop) {
    for (int pair = member; pair < pairs && !stop; pair += members) play_pair(pair, stop);
  };
  RunInLockstep(members, options.threads, play_share, watch);
  watch();
  return results;
}

std::vector<float> OpeningValues(const GameSource& source, const EvaluatorMaker& judge,
                                 const MatchOptions& options) {
  std::vector<float> values((options.games + 1) / 2);
  const auto value_pair = [&](int pair, const std::atomic<bool>&) {
    const std::shared_ptr<const Game> game =
        GameOfPair(source, options.seed, options.first_pair + pair);
    Outcomes opening;
    opening.Add(NewState(*game));
    values[pair] = opening.Values(*game, *judge())[0];
  };
  RunInParallel(static_cast<int>(values.size()), options.threads, value_pair);
  return values;
}

double ScoreOf(const std::vector<GameResult>& results) {
  double total = 0;
  for (size_t index = 0; index < results.size(); ++index) {
    total += 0.5 + (index % 2 == 0 ? 0.5 : -0.5) * results[index].outcome;
  }
  return total / static_cast<double>(results.size());
}

}  // namespace ortona
