#include "agents/rl/slot.h"

#include <algorithm>

#include "agents/rl/potential.h"
#include "agents/scripted/scripted.h"
#include "agents/scripted/shortlist.h"
#include "env/io/state_json.h"
#include "env/play/planes.h"
#include "env/play/step.h"

namespace ortona {
namespace {

constexpr int kMostEmptyEpisodes = 100;

int PlanesSize(const Board& board) { return kCount<Plane> * board.first_doorstep(); }

}  // namespace

std::vector<Part> Slot::Parts() const {
  const Stage& stage = stages_.sample();
  const Board& board = stage.game->board();
  std::vector<Part> parts = stage.observer.Parts();
  int at = stage.observer.size();
  if (options_.planes) {
    parts.push_back({"planes", at, {kCount<Plane>, board.rows(), board.columns()}});
    at += PlanesSize(board);
  }
  if (options_.shortlist > 0)
    parts.push_back(
        {"shortlist", at, {options_.shortlist, static_cast<int>(ShortlistFeatureNames().size())}});
  return parts;
}

void Slot::Seed(uint64_t seed, uint64_t pool, int sides) {
  pool_ = pool;
  seed_ = seed;
  sides_ = sides;
  episodes_ = 0;
}

// Agents keep what they know of a game, so they are made anew only for another one.
void Slot::SetUp(uint64_t episode) {
  const uint64_t seed = episode == 0 ? seed_ : Combine(seed_, episode) % kFirstTestSeed;
  std::shared_ptr<const Stage> stage = stages_.For(pool_, seed, episode);
  const bool is_new = stage != stage_;
  if (options_.opponent) {
    std::unique_ptr<Agent> fresh = options_.opponent->make(Combine(~seed, 0));
    const Agent::Memory memory = fresh->Save();
    if (is_new || memory.empty()) {
      opponent_ = std::move(fresh);
    } else {
      opponent_->Restore(memory);
    }
  }
  if (options_.shortlist > 0 && is_new)
    planner_ = std::make_unique<Planner>(*stage->game, TacticianWeights());
  stage_ = std::move(stage);
  dice_ = Dice::Seeded(seed);
  learner_ = sides_ == kEitherSide ? ScaleBits(Combine(~seed, 1), 2) : sides_ % 2;
}

void Slot::Restart() {
  has_forfeited_ = false;
  // From a position, a game may end before the learner has any choice.
  for (int attempt = 0; attempt == 0 || state_.is_over(); ++attempt) {
    if (attempt == kMostEmptyEpisodes)
      throw InputError("these games end before the learner has a choice to make");
    SetUp(episodes_++);
    state_ = NewState(*game());
    plan_ = {};
    ListLegalActions(*game(), state_, legal_);
    Advance();
  }
  if (options_.shaped) potential_ = Potential(View(*game(), state_));
}

// Plays on to the caller's next choice.
void Slot::Advance() {
  const Game& game = *stage_->game;
  while (!state_.is_over()) {
    Action action = legal_[0];
    if (opponent_ && state_.to_move() != learner_) {
      action = opponent_->Act(game, state_, legal_);
    } else if (legal_.size() > 1) {
      if (!planner_) return;
      if (const std::optional<Action> planned = plan_.Next(game, state_, legal_)) {
        action = *planned;
      } else if (!IsActivationChoice(state_)) {
        action = planner_->Best(state_, legal_).first;
      } else {
        Shortlist(*planner_, state_, legal_, options_.shortlist, shortlist_);
        if (shortlist_.size() > 1) return;
        plan_ = shortlist_[0].plan;
        action = plan_.first;
      }
    }
    Step(game, state_, action, dice_, legal_);
  }
}

bool Slot::IsLegal(int action) const {
  if (action < 0 || action >= num_actions()) return false;
  return planner_ ? action < std::ssize(shortlist_) : Contains(legal_, static_cast<Action>(action));
}

float Slot::Act(int action) {
  mover_ = state_.to_move();
  has_forfeited_ = !IsLegal(action);
  if (!has_forfeited_) {
    if (planner_) plan_ = shortlist_[action].plan;
    Step(*game(), state_, planner_ ? plan_.first : static_cast<Action>(action), dice_, legal_);
    Advance();
  }
  const auto result = static_cast<float>(outcome());
  if (!options_.shaped) return result;
  const float before = std::exchange(potential_, is_over() ? 0 : Potential(View(*game(), state_)));
  return result + potential_ - before;
}

Side Slot::viewer() const {
  if (!is_over()) return state_.to_move();
  return sides_ == kBothSides ? mover_ : learner_;
}

void Slot::Observe(Side viewer, std::span<float> out) const {
  stage_->observer.Write(state_, viewer, out.first(stage_->observer.size()));
  out = out.subspan(stage_->observer.size());
  if (options_.planes) {
    const int size = PlanesSize(game()->board());
    WritePlanes(*game(), state_, viewer, out.first(size));
    out = out.subspan(size);
  }
  if (!planner_) return;
  const bool chooses = !is_over() && viewer == state_.to_move();
  WriteShortlist(View(*game(), state_), chooses ? shortlist_ : std::span<const Candidate>(), out);
}

void Slot::WriteMask(std::span<bool> out) const {
  std::ranges::fill(out, false);
  if (is_over()) {
    out[0] = true;
  } else if (planner_) {
    std::fill_n(out.begin(), shortlist_.size(), true);
  } else {
    for (const Action action : legal_) out[action] = true;
  }
}

int Slot::Sample(uint64_t bits) const {
  if (is_over()) return 0;
  return planner_ ? ScaleBits(bits, static_cast<int>(shortlist_.size()))
                  : legal_[ScaleBits(bits, legal_.size())];
}

Slot::Snapshot Slot::Save() const {
  return {seed_,
          pool_,
          episodes_,
          sides_,
          mover_,
          has_forfeited_,
          has_started() ? StateToJson(*game(), state_) : "",
          plan_.Pack(),
          opponent_ ? opponent_->Save() : Agent::Memory()};
}

void Slot::Restore(const Snapshot& snapshot) {
  Seed(snapshot.seed, snapshot.pool, snapshot.sides);
  if (snapshot.state.empty()) return;
  episodes_ = snapshot.episodes;
  SetUp(episodes_ - 1);
  const absl::StatusOr<State> state = StateFromJson(*game(), snapshot.state);
  if (!state.ok()) throw InputError(std::string(state.status().message()));
  state_ = *state;
  mover_ = snapshot.mover;
  has_forfeited_ = snapshot.has_forfeited;
  plan_ = Plan::Unpack(snapshot.plan);
  if (opponent_) opponent_->Restore(snapshot.opponent);
  ListLegalActions(*game(), state_, legal_);
  if (planner_ && !state_.is_over())
    Shortlist(*planner_, state_, legal_, options_.shortlist, shortlist_);
  if (options_.shaped) potential_ = is_over() ? 0 : Potential(View(*game(), state_));
}

}  // namespace ortona
