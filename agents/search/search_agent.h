// An agent that searches, with any proposer and any evaluator.

#ifndef ORTONA_AGENTS_SEARCH_SEARCH_AGENT_H_
#define ORTONA_AGENTS_SEARCH_SEARCH_AGENT_H_

#include "agents/api/agent.h"
#include "agents/search/search.h"
#include "env/io/document/fields.h"

namespace ortona {

// Searches at each activation. The proposer makes the smaller choices, unless the evaluator
// `is_steady`. Reads the options `sims`, `width`, `value_scale` and `seconds`.
AgentMaker SearchAgent(ProposerMaker proposer, EvaluatorMaker evaluator, SearchOptions defaults,
                       Fields& options);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SEARCH_SEARCH_AGENT_H_
