// Agents that search: `mcts`, and with a network `policy` and `zero`.

#ifndef ORTONA_AGENTS_SEARCH_SEARCH_AGENT_H_
#define ORTONA_AGENTS_SEARCH_SEARCH_AGENT_H_

#include <functional>
#include <memory>

#include "agents/core/agent.h"
#include "agents/search/search.h"
#include "env/io/document/fields.h"

namespace ortona {

using EvaluatorMaker = std::function<std::unique_ptr<Evaluator>()>;

// Searches at each activation. The tactician makes the smaller choices, unless the evaluator
// `answers`. Reads the options `sims`, `width`, `value_scale` and `seconds`.
AgentMaker SearchAgent(EvaluatorMaker evaluator, SearchOptions defaults, Fields& options);

inline constexpr int kMctsSimulations = 96;

// Search without a network. It also takes `depth`, the activations in a playout.
AgentMaker MctsAgent(Fields& options);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SEARCH_SEARCH_AGENT_H_
