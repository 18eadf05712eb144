// An agent's name and options as people write them: `mcts:sims=400,depth=8`.
// A value that holds a comma goes between double quotes.

#ifndef ORTONA_AGENTS_API_SPEC_H_
#define ORTONA_AGENTS_API_SPEC_H_

#include <string>
#include <string_view>

#include "env/io/document/node.h"

namespace ortona {

struct AgentSpec {
  std::string name;
  Node options;  // A table, to read with `Fields`.
};

// Throws `InputError`.
AgentSpec ParseAgentSpec(std::string_view text);

}  // namespace ortona

#endif  // ORTONA_AGENTS_API_SPEC_H_
