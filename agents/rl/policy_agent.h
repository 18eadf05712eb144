// An agent that shows a policy what an environment would, and plays its answer.

#ifndef ORTONA_AGENTS_RL_POLICY_AGENT_H_
#define ORTONA_AGENTS_RL_POLICY_AGENT_H_

#include <functional>
#include <optional>
#include <span>

#include "agents/api/agent.h"
#include "agents/rl/encoder.h"

namespace ortona {

struct PolicyQuestion {
  const Encoder& encoder;
  Decision decision;
  uint64_t game;   // Differs for each game that a policy plays, and for each side.
  int answer = 0;  // One of `decision.offered`.
};

// The questions of one call all have the same encoder.
using Policy = std::function<void(std::span<PolicyQuestion* const>)>;

// Without a frame, each game has its own, and games are not batched.
AgentMaker PolicyAgent(Policy policy, const LayoutOptions& options,
                       const std::optional<Frame>& frame);

}  // namespace ortona

#endif  // ORTONA_AGENTS_RL_POLICY_AGENT_H_
