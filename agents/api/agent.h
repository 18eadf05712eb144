// A player of the game.

#ifndef ORTONA_AGENTS_API_AGENT_H_
#define ORTONA_AGENTS_API_AGENT_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "agents/api/evaluator.h"
#include "agents/api/proposer.h"
#include "env/model/action.h"
#include "env/model/game.h"
#include "env/model/state.h"
#include "env/rules/kernel/secrets.h"

namespace ortona {

// An agent is given no dice, so it cannot see coming rolls. Its own randomness
// comes from its seed. One thread uses it at a time.
class Agent {
 public:
  virtual ~Agent() = default;

  // Returns one of `legal`, which is not empty.
  virtual Action Act(const Game& game, const State& state, const ActionList& legal) = 0;

  // All that its choices depend on, beyond its options. An agent from the same
  // maker that is given this goes on exactly as this one would. It is empty for
  // one that keeps its memory elsewhere.
  using Memory = std::vector<uint64_t>;
  virtual Memory Save() const = 0;
  virtual void Restore(const Memory& memory) = 0;
};

// How a referee asks: the agent is shown only what its side may know.
inline Action Ask(Agent& agent, const Game& game, const State& state, const ActionList& legal) {
  return WithoutSecrets(state, [&](const State& seen) { return agent.Act(game, seen, legal); });
}

// Makes a fresh agent for each game. Threads may share it.
struct AgentMaker {
  std::function<std::unique_ptr<Agent>(uint64_t seed)> make;
  // What it searches with. Both are null for one that does not search.
  ProposerMaker proposer;
  EvaluatorMaker evaluator;
  bool is_batched = false;  // Its games are quicker in a lockstep: see lockstep.h.
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_API_AGENT_H_
