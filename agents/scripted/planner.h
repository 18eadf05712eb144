// The scripted `Proposer`: it lists candidates, and scores them by weighing their factors.

#ifndef ORTONA_AGENTS_SCRIPTED_PLANNER_H_
#define ORTONA_AGENTS_SCRIPTED_PLANNER_H_

#include <memory>
#include <vector>

#include "agents/api/proposer.h"
#include "agents/features/appraisal.h"
#include "agents/scripted/activations.h"
#include "agents/scripted/heuristic_weights.h"

namespace ortona {

// It is cheap to make.
class Planner final : public Proposer {
 public:
  Planner(const Game& game, const HeuristicWeights& heuristics)
      : Proposer(game), heuristics_(heuristics), map_analysis_(game.Derived<MapAnalysis>()) {}

  // The result refers to `state`, and is for this thread alone.
  Appraisal Appraise(const State& state) const { return {View(game(), state), map_analysis_}; }

  void List(const State& state, const ActionList& legal, std::vector<Candidate>& candidates,
            Breadth breadth) override;
  Factors WeightsAt(const State& state) const override;

  // From now on, when a unit is to be chosen, it looks only at these.
  void set_units(UnitSet units) { units_ = units; }

 private:
  HeuristicWeights heuristics_;
  const MapAnalysis& map_analysis_;
  UnitSet units_ = ~UnitSet{0};
};

// A `ProposerMaker`.
std::unique_ptr<Proposer> TacticianProposer(const Game& game);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SCRIPTED_PLANNER_H_
