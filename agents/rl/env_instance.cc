#include "agents/rl/env_instance.h"

#include <algorithm>
#include <utility>

#include "agents/rl/potential.h"
#include "env/io/load.h"
#include "env/io/records/state_json.h"
#include "env/play/step.h"

namespace ortona {
namespace {

constexpr int kMostEmptyEpisodes = 100;

}  // namespace

void EnvInstance::Seed(uint64_t seed, uint64_t run_seed) {
  seed_ = seed;
  run_seed_ = run_seed;
  episodes_ = 0;
}

void EnvInstance::SetUp(const Episode& episode, std::shared_ptr<const PreparedGame> prepared) {
  const uint64_t seed = episode.seed;
  scenario_ = prepared ? -1 : scenarios_.IndexFor(episode);
  if (!prepared) prepared = scenarios_.For(episode);
  if (prepared != prepared_) is_shown_ = false;
  if (!options_.opponents.empty()) {
    opponent_index_ = DrawByWeight(options_.weights, Combine(Mix(seed), 2));
    const std::optional<AgentMaker>& maker = options_.opponents[opponent_index_];
    opponent_ = maker ? maker->make(Combine(~seed, 0)) : nullptr;
  }
  if (const int rows = scenarios_.encoder().options().shortlist; rows > 0)
    shortlister_ = std::make_unique<Shortlister>(*prepared->game, rows, seed);
  prepared_ = std::move(prepared);
  episode_ = episode;
  dice_ = Dice::Seeded(seed);
  learner_ = sides_ == kEitherSide ? ScaleBits(Combine(~seed, 1), 2) : sides_ % 2;
}

void EnvInstance::Restart(uint64_t batch_episodes) {
  const std::unique_ptr<const Start> start = std::move(start_);
  has_forfeited_ = false;
  ActionList legal;
  // From a position, a game may end before the learner has any choice.
  for (int attempt = 0; attempt == 0 || state_.is_over(); ++attempt) {
    if (attempt == kMostEmptyEpisodes)
      throw InputError("these games end before the learner has a choice to make");
    const uint64_t later = SeedLike(seed_, Combine(Combine(run_seed_, seed_), episodes_));
    SetUp(
        episodes_++ == 0 ? Episode{seed_, run_seed_, 0} : Episode{later, run_seed_, batch_episodes},
        start ? start->prepared : nullptr);
    state_ = start ? start->state : NewState(*game());
    ListLegalActions(*game(), state_, legal);
    if (start && sides_ == kEitherSide && legal.size() > 1) learner_ = state_.to_move();
    Advance(legal);
  }
  Offer(legal);
  if (events_) events_->Begin(state_);
  if (options_.shaped) potential_ = Potential(View(*game(), state_));
}

// Plays on to the caller's next choice.
void EnvInstance::Advance(ActionList& legal) {
  const Game& game = *prepared_->game;
  while (!state_.is_over()) {
    Action action = legal[0];
    if (opponent_ && state_.to_move() != learner_) {
      action = Ask(*opponent_, game, state_, legal);
    } else if (legal.size() > 1) {
      const std::optional<Action> made =
          shortlister_ ? shortlister_->Next(state_, legal) : std::nullopt;
      if (!made) return;
      action = *made;
    }
    Step(game, state_, action, dice_, legal, events_.get());
  }
}

void EnvInstance::Offer(const ActionList& legal) {
  if (is_over()) return offered_.assign(1, 0);
  scenarios_.encoder().Offer(*prepared_, legal,
                             shortlister_ ? shortlister_->rows() : std::span<const Candidate>(),
                             offered_);
}

float EnvInstance::Act(int action) {
  mover_ = state_.to_move();
  has_forfeited_ = !std::ranges::binary_search(offered_, action);
  if (events_) events_->Begin(state_);
  ActionList legal;
  if (!has_forfeited_) {
    legal.push_back(shortlister_ ? shortlister_->Pick(action)
                                 : static_cast<Action>(ids().ToGame(action).value_or(0)));
    Step(*game(), state_, legal[0], dice_, legal, events_.get());
    Advance(legal);
  }
  Offer(legal);
  if (events_) events_->End(state_);
  const auto result = static_cast<float>(outcome());
  if (!options_.shaped) return result;
  const float before = std::exchange(potential_, is_over() ? 0 : Potential(View(*game(), state_)));
  return result + potential_ - before;
}

Side EnvInstance::viewer() const {
  if (!is_over()) return state_.to_move();
  return sides_ == kBothSides ? mover_ : learner_;
}

Decision EnvInstance::ShownTo(Side viewer) const {
  Decision decision{*prepared_, state_, viewer};
  if (is_over() || viewer != state_.to_move()) return decision;
  decision.offered = offered_;
  if (shortlister_) decision.shortlist = shortlister_->rows();
  return decision;
}

void EnvInstance::Observe(Side viewer, std::span<float> out) const {
  scenarios_.encoder().Write(ShownTo(viewer), out);
}

void EnvInstance::Show(std::span<float> observation, std::span<bool> mask) {
  const Encoder& encoder = scenarios_.encoder();
  if (!std::exchange(is_shown_, true)) encoder.Forget(shown_, observation);
  encoder.Update(ShownTo(viewer()), shown_, observation);
  std::fill(mask.begin() + masked_.first, mask.begin() + masked_.end, false);
  for (const Action action : offered_) mask[action] = true;
  masked_ = {offered_.front(), offered_.back() + 1};
}

int EnvInstance::Sample(uint64_t bits) const {
  return offered_[ScaleBits(bits, static_cast<int>(offered_.size()))];
}

EnvInstance::Snapshot EnvInstance::Save() const {
  const bool keeps_game = has_started() && (scenario_ < 0 || !scenarios_.IsRepeatable(episode_));
  return {seed_,
          run_seed_,
          episodes_,
          {episode_.seed, episode_.pool, episode_.begun_before},
          sides_,
          learner_,
          mover_,
          scenario_,
          has_forfeited_,
          has_started() ? StateToJson(*game(), state_) : "",
          keeps_game ? game()->scenario().expanded : "",
          (shortlister_ ? shortlister_->plan() : Plan()).Pack(),
          opponent_ ? opponent_->Save() : Agent::Memory()};
}

void EnvInstance::Restore(const Snapshot& snapshot) {
  Seed(snapshot.seed, snapshot.run_seed);
  sides_ = snapshot.sides;
  if (snapshot.state.empty()) return;
  episodes_ = snapshot.episodes;
  SetUp({snapshot.episode[0], snapshot.episode[1], snapshot.episode[2]},
        snapshot.game.empty()
            ? nullptr
            : scenarios_.encoder().Prepare(ValueOrThrow(RestoreGame(snapshot.game))));
  scenario_ = snapshot.scenario;
  learner_ = snapshot.learner;
  state_ = ValueOrThrow(StateFromJson(*game(), snapshot.state));
  mover_ = snapshot.mover;
  has_forfeited_ = snapshot.has_forfeited;
  if (opponent_) opponent_->Restore(snapshot.opponent);
  ActionList legal;
  ListLegalActions(*game(), state_, legal);
  if (shortlister_) {
    shortlister_->set_plan(Plan::Unpack(snapshot.plan));
    if (!state_.is_over()) shortlister_->Next(state_, legal);
  }
  Offer(legal);
  if (options_.shaped) potential_ = is_over() ? 0 : Potential(View(*game(), state_));
}

}  // namespace ortona
