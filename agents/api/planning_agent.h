// An agent that picks a plan, and keeps to it through the activation.

#ifndef ORTONA_AGENTS_API_PLANNING_AGENT_H_
#define ORTONA_AGENTS_API_PLANNING_AGENT_H_

#include <cstdint>

#include "agents/api/agent.h"
#include "agents/api/candidate.h"
#include "env/base/random.h"

namespace ortona {

class PlanningAgent : public Agent {
 public:
  explicit PlanningAgent(uint64_t seed) : seed_(seed) {}

  Action Act(const Game& game, const State& state, const ActionList& legal) final;
  Memory Save() const final;
  void Restore(const Memory& memory) final;

 private:
  virtual Plan Choose(const Game& game, const State& state, const ActionList& legal,
                      Random random) = 0;

  uint64_t seed_;  // Of its next choice.
  Plan plan_;
  uint64_t planned_for_ = 0;  // `Game::hash`.
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_API_PLANNING_AGENT_H_
