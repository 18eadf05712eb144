// Lists and scores the candidates at any choice of one game.

#ifndef ORTONA_AGENTS_SCRIPTED_PLANNER_H_
#define ORTONA_AGENTS_SCRIPTED_PLANNER_H_

#include <optional>
#include <vector>

#include "agents/core/agent.h"
#include "agents/scripted/activations.h"
#include "agents/scripted/appraisal.h"
#include "agents/scripted/candidate.h"
#include "agents/scripted/doctrine.h"
#include "env/base/random.h"

namespace ortona {

// It is cheap to make, and the game outlives it.
class Planner {
 public:
  Planner(const Game& game, const Doctrine& doctrine)
      : game_(game), doctrine_(doctrine), atlas_(game.Derived<Atlas>()) {}

  const Game& game() const { return game_; }

  // The result refers to `state`, and is for this thread alone.
  Appraisal Appraise(const State& state) const { return {View(game_, state), atlas_}; }

  // Replaces `candidates` with at least one. When a unit is to be chosen, only
  // those among `units` are looked at.
  void List(const State& state, const ActionList& legal, std::vector<Candidate>& candidates,
            Breadth breadth = {}, UnitSet units = ~UnitSet{0});

  // The first of those with the highest score.
  Plan Best(const State& state, const ActionList& legal, Breadth breadth = {},
            UnitSet units = ~UnitSet{0});

 private:
  const Game& game_;
  Doctrine doctrine_;
  const Atlas& atlas_;
};

// An agent that picks a plan, and keeps to it through the activation.
class PlanningAgent : public Agent {
 public:
  PlanningAgent(const Doctrine& doctrine, uint64_t seed) : doctrine_(doctrine), seed_(seed) {}

  Action Act(const Game& game, const State& state, const ActionList& legal) final;
  Memory Save() const final;
  void Restore(const Memory& memory) final;

 private:
  virtual Plan Choose(Planner& planner, const State& state, const ActionList& legal,
                      Random random) = 0;

  Doctrine doctrine_;
  uint64_t seed_;  // Of its next choice.
  Plan plan_;
  uint64_t planned_for_ = 0;  // `Game::hash`.
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_SCRIPTED_PLANNER_H_
