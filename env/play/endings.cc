#include "env/play/endings.h"

#include <cmath>
#include <optional>
#include <unordered_map>

#include "env/base/random.h"

namespace ortona {
namespace {

constexpr int kFairTries = 200;
constexpr int kMostTries = 4000;
constexpr int kTriesWithNothingNew = 400;

enum class Stage : uint8_t { kNone, kTest, kAttack, kAssault };

Stage StageOf(Purpose purpose) {
  using enum Purpose;
  if (purpose == kOrderTest || purpose == kMoraleTest) return Stage::kTest;
  if (purpose == kAssault) return Stage::kAssault;
  const bool is_attack = (purpose >= kHit && purpose <= kVehicleDamage) || purpose == kVolley ||
                         purpose == kCoverSave || purpose == kTurretJam;
  return is_attack ? Stage::kAttack : Stage::kNone;
}

bool BeginsAnother(EventKind kind) {
  using enum EventKind;
  return kind == kAttack || kind == kUnderFire || kind == kSplash || kind == kRoomAssault ||
         kind == kDraw || kind == kScore || kind == kEnd;
}

// Watches a whole step, and keeps the stage that follows the rolls that were given.
class StageWatcher final : public EventSink {
 public:
  StageWatcher(const State& state, size_t given, Stage stage)
      : state_(state), given_(given), stage_(stage) {}

  void Report(const Event& event) override {
    if (key_) return;
    if (event.kind != EventKind::kRoll) {
      if (ending_.rolls.empty()) return;
      if (BeginsAnother(event.kind)) return Close(0);
      ending_.events.push_back(event);
      has_tested_ = has_tested_ || event.kind == EventKind::kTest;
    } else if (given_ > 0) {
      --given_;
    } else if (has_tested_ || !Belongs(static_cast<Purpose>(event.values[0]))) {
      Close(1 + event.values[0]);
    } else {
      ending_.rolls.push_back(event.values[2]);
    }
  }

  // The key is the same for endings that make no difference to the game.
  std::pair<uint64_t, Ending> Result() {
    if (!key_) Close(0);
    return {key_.value_or(0), std::move(ending_)};
  }

 private:
  bool Belongs(Purpose purpose) const {
    const bool is_blow = purpose == Purpose::kSave || purpose == Purpose::kExceptional;
    return StageOf(purpose) == stage_ || (stage_ == Stage::kAssault && is_blow);
  }

  void Close(uint64_t next) {
    State state = state_;
    state.rolls = {};
    for (UnitState& unit : state.units) unit.rolls = {};
    for (const Task& task : std::span(state.pending).first(state.depth)) {
      if (task.kind == TaskKind::kCasualty) ending_.picked += task.amount;
      if (task.kind == TaskKind::kCasualty || task.kind == TaskKind::kAftermath)
        ending_.doomed += task.amount;
    }
    // A test's result may not have reached the state yet.
    for (const Event& event : ending_.events) {
      if (event.kind == EventKind::kTest) next = Combine(next, event.values[3]);
    }
    key_ = Combine(state.Hash(), next);
  }

  const State& state_;
  size_t given_;
  Stage stage_;
  bool has_tested_ = false;
  std::optional<uint64_t> key_;
  Ending ending_;
};

// In one try, all of a unit's dice for one purpose lean the same way.
int LoadedRoll(const Roll& roll, uint64_t attempt, Random& random) {
  const float lean =
      2 * Random(Combine(Combine(attempt, Index(roll.purpose)), roll.unit)).Fraction() - 1;
  if (attempt < kFairTries || random.Fraction() > 1.1F * std::abs(lean))
    return 1 + random.Below(roll.outcomes);
  return lean > 0 ? roll.outcomes : 1;
}

}  // namespace

std::vector<Ending> EndingsOf(const Game& game, const State& state, Action action,
                              const std::vector<int>& rolls) {
  Dice given = Dice::Given(rolls);
  if (State copy = state; Step(game, copy, action, given) != StepResult::kNeedsRoll) return {};
  const Stage stage = StageOf(given.wanted().value_or(Roll{}).purpose);
  std::vector<Ending> endings;
  std::unordered_map<uint64_t, size_t> places;
  Random random(0);
  for (int attempt = 0, last_new = kFairTries;
       stage != Stage::kNone && attempt < std::min(kMostTries, last_new + kTriesWithNothingNew);
       ++attempt) {
    State after = state;
    Dice dice = given;
    StageWatcher watcher(after, rolls.size(), stage);
    while (Step(game, after, action, dice, &watcher) == StepResult::kNeedsRoll)
      dice.Add(LoadedRoll(dice.wanted().value_or(Roll{}), attempt, random));
    auto [key, ending] = watcher.Result();
    const auto [place, is_new] = places.try_emplace(key, endings.size());
    if (is_new) {
      endings.push_back(std::move(ending));
      last_new = std::max(last_new, attempt);
    }
    endings[place->second].times += attempt < kFairTries ? 1 : 0;
  }
  return endings;
}

}  // namespace ortona
