// An agent that follows a guide, one choice at a time, and may search at each.

#ifndef ORTONA_AGENTS_SEARCH_GUIDED_AGENT_H_
#define ORTONA_AGENTS_SEARCH_GUIDED_AGENT_H_

#include "agents/api/agent.h"
#include "agents/api/guide.h"
#include "env/io/document/fields.h"

namespace ortona {

struct GuidedOptions {
  int simulations = 0;    // For each choice. With none, it plays the guide's favourite.
  int width = 32;         // The most options that are tried.
  float value_scale = 2;  // How much what they can expect counts, beside their logits.
  float noise = 0;        // The scale of Gumbel noise on the logits. At 1 it samples from them.
  float overlooks = 0;    // The share of the enemy's units that it fails to notice in a turn.
  double seconds = 0;     // If set, a search is also cut short by the clock.
};

// Reads the option `noise`. If it searches, it reads `sims`, `width`, `value_scale` and `seconds`,
// and if not, `overlooks`.
AgentMaker GuidedAgent(GuideMaker guide, GuidedOptions defaults, Fields& options);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SEARCH_GUIDED_AGENT_H_
