// Shortlist mode for one game: it makes every choice but which of a few whole activations to play.

#ifndef ORTONA_AGENTS_RL_SHORTLISTER_H_
#define ORTONA_AGENTS_RL_SHORTLISTER_H_

#include <optional>
#include <vector>

#include "agents/scripted/planner.h"

namespace ortona {

class Shortlister {
 public:
  // `seed` decides the flanks by which outflankers come.
  Shortlister(const Game& game, int size, uint64_t seed)
      : planner_(game, TacticianWeights()), size_(size), seed_(seed) {}

  // Nothing if it is for the caller to `Pick` one of `rows`.
  std::optional<Action> Next(const State& state, const ActionList& legal);
  const std::vector<Candidate>& rows() const { return rows_; }
  Action Pick(int row) { return (plan_ = rows_[row].plan).first; }

  const Plan& plan() const { return plan_; }
  void set_plan(const Plan& plan) { plan_ = plan; }

 private:
  Planner planner_;
  int size_;
  uint64_t seed_;
  Plan plan_;
  std::vector<Candidate> rows_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_RL_SHORTLISTER_H_
