#include "agents/rl/env_instance.h"

#include <algorithm>
#include <numeric>

#include "agents/rl/potential.h"
#include "agents/scripted/scripted.h"
#include "agents/scripted/shortlist.h"
#include "env/io/records/state_json.h"
#include "env/observe/planes.h"
#include "env/play/step.h"

namespace ortona {
namespace {

constexpr int kMostEmptyEpisodes = 100;

}  // namespace

std::vector<Part> EnvInstance::Parts() const {
  const PreparedGame& prepared = scenarios_.sample();
  const Lattice& lattice = scenarios_.lattice();
  std::vector<Part> parts = prepared.observer.Parts();
  int at = prepared.observer.size();
  if (options_.planes) {
    parts.push_back({"planes", at, {kCount<Plane>, lattice.rows, lattice.columns}});
    at += PlanesSize(lattice);
  }
  if (options_.shortlist > 0)
    parts.push_back(
        {"shortlist", at, {options_.shortlist, static_cast<int>(ShortlistFeatureNames().size())}});
  return parts;
}

void EnvInstance::Seed(uint64_t seed, uint64_t run_seed) {
  seed_ = seed;
  run_seed_ = run_seed;
  episodes_ = 0;
}

void EnvInstance::SetUp(const Episode& episode) {
  const uint64_t seed = episode.seed;
  std::shared_ptr<const PreparedGame> prepared = scenarios_.For(episode);
  if (prepared != prepared_) incremental_.reset();
  if (options_.opponent) opponent_ = options_.opponent->make(Combine(~seed, 0));
  if (options_.shortlist > 0)
    planner_ = std::make_unique<Planner>(*prepared->game, TacticianWeights());
  prepared_ = std::move(prepared);
  episode_ = episode;
  dice_ = Dice::Seeded(seed);
  learner_ = sides_ == kEitherSide ? ScaleBits(Combine(~seed, 1), 2) : sides_ % 2;
}

void EnvInstance::Restart(uint64_t batch_episodes) {
  has_forfeited_ = false;
  ActionList legal;
  // From a position, a game may end before the learner has any choice.
  for (int attempt = 0; attempt == 0 || state_.is_over(); ++attempt) {
    if (attempt == kMostEmptyEpisodes)
      throw InputError("these games end before the learner has a choice to make");
    const uint64_t later = SeedLike(seed_, Combine(Combine(run_seed_, seed_), episodes_));
    SetUp(episodes_++ == 0 ? Episode{seed_, run_seed_, 0}
                           : Episode{later, run_seed_, batch_episodes});
    state_ = NewState(*game());
    plan_ = {};
    ListLegalActions(*game(), state_, legal);
    Advance(legal);
  }
  Offer(legal);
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
      if (!planner_) return;
      if (const std::optional<Action> planned = plan_.Next(game, state_, legal)) {
        action = *planned;
      } else if (state_.choice().kind == TaskKind::kFlank) {
        action = legal[ScaleBits(Combine(~episode_.seed, 2 + state_.choice().unit), legal.size())];
      } else if (!IsActivationChoice(state_)) {
        action = planner_->Best(state_, legal).first;
      } else {
        Shortlist(*planner_, state_, legal, options_.shortlist, shortlist_);
        if (shortlist_.size() > 1) return;
        plan_ = shortlist_[0].plan;
        action = plan_.first;
      }
    }
    Step(game, state_, action, dice_, legal);
  }
}

void EnvInstance::Offer(const ActionList& legal) {
  if (is_over()) {
    offered_.assign(1, 0);
  } else if (planner_) {
    offered_.resize(shortlist_.size());
    std::iota(offered_.begin(), offered_.end(), 0);
  } else {
    offered_.assign(legal.begin(), legal.end());
    if (ids().IsIdentity()) return;
    for (Action& action : offered_) action = static_cast<Action>(ids().ToBatch(action));
  }
}

float EnvInstance::Act(int action) {
  mover_ = state_.to_move();
  has_forfeited_ = !std::ranges::binary_search(offered_, action);
  ActionList legal;
  if (!has_forfeited_) {
    if (planner_) plan_ = shortlist_[action].plan;
    legal.push_back(planner_ ? plan_.first : static_cast<Action>(ids().ToGame(action).value_or(0)));
    Step(*game(), state_, legal[0], dice_, legal);
    Advance(legal);
  }
  Offer(legal);
  const auto result = static_cast<float>(outcome());
  if (!options_.shaped) return result;
  const float before = std::exchange(potential_, is_over() ? 0 : Potential(View(*game(), state_)));
  return result + potential_ - before;
}

Side EnvInstance::viewer() const {
  if (!is_over()) return state_.to_move();
  return sides_ == kBothSides ? mover_ : learner_;
}

void EnvInstance::Observe(Side viewer, std::span<float> out) const {
  prepared_->observer.Write(state_, viewer, out.first(prepared_->observer.size()));
  ObserveExtras(viewer, out);
}

void EnvInstance::ObserveExtras(Side viewer, std::span<float> out) const {
  out = out.subspan(prepared_->observer.size());
  if (options_.planes) {
    const int size = PlanesSize(scenarios_.lattice());
    WritePlanes(*game(), state_, viewer, scenarios_.lattice(), out.first(size));
    out = out.subspan(size);
  }
  if (!planner_) return;
  const bool chooses = !is_over() && viewer == state_.to_move();
  WriteShortlist(View(*game(), state_), chooses ? shortlist_ : std::span<const Candidate>(), out);
}

void EnvInstance::Show(std::span<float> observation, std::span<bool> mask) {
  if (!incremental_) incremental_.emplace(prepared_->observer, observation);
  incremental_->Show(state_, viewer());
  ObserveExtras(viewer(), observation);
  std::fill(mask.begin() + masked_.first, mask.begin() + masked_.end, false);
  for (const Action action : offered_) mask[action] = true;
  masked_ = {offered_.front(), offered_.back() + 1};
}

int EnvInstance::Sample(uint64_t bits) const {
  return offered_[ScaleBits(bits, static_cast<int>(offered_.size()))];
}

EnvInstance::Snapshot EnvInstance::Save() const {
  return {seed_,
          run_seed_,
          episodes_,
          {episode_.seed, episode_.pool, episode_.begun_before},
          sides_,
          learner_,
          mover_,
          has_forfeited_,
          has_started() ? StateToJson(*game(), state_) : "",
          plan_.Pack(),
          opponent_ ? opponent_->Save() : Agent::Memory()};
}

void EnvInstance::Restore(const Snapshot& snapshot) {
  Seed(snapshot.seed, snapshot.run_seed);
  sides_ = snapshot.sides;
  if (snapshot.state.empty()) return;
  episodes_ = snapshot.episodes;
  SetUp({snapshot.episode[0], snapshot.episode[1], snapshot.episode[2]});
  learner_ = snapshot.learner;
  const absl::StatusOr<State> state = StateFromJson(*game(), snapshot.state);
  if (!state.ok()) throw InputError(std::string(state.status().message()));
  state_ = *state;
  mover_ = snapshot.mover;
  has_forfeited_ = snapshot.has_forfeited;
  plan_ = Plan::Unpack(snapshot.plan);
  if (opponent_) opponent_->Restore(snapshot.opponent);
  ActionList legal;
  ListLegalActions(*game(), state_, legal);
  if (planner_ && !state_.is_over())
    Shortlist(*planner_, state_, legal, options_.shortlist, shortlist_);
  Offer(legal);
  if (options_.shaped) potential_ = is_over() ? 0 : Potential(View(*game(), state_));
}

}  // namespace ortona
