// The agents that neither search nor learn.

#ifndef ORTONA_AGENTS_SCRIPTED_SCRIPTED_H_
#define ORTONA_AGENTS_SCRIPTED_SCRIPTED_H_

#include "agents/api/agent.h"
#include "agents/scripted/heuristic_weights.h"
#include "env/io/document/fields.h"

namespace ortona {

// Picks uniformly among the legal actions.
AgentMaker RandomAgent();

// Takes the best expected damage now, or else heads for the nearest objective.
AgentMaker GreedyAgent();

// Weighs damage, pins, danger, cover, officers, objectives and timing. Its
// options are `style`, and any number of its `HeuristicWeights` by name.
AgentMaker TacticianAgent(Fields& options);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SCRIPTED_SCRIPTED_H_
