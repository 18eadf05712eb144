#include "agents/arena/roster.h"

#include "agents/core/spec.h"
#include "agents/scripted/scripted.h"
#include "agents/scripted/shortlist.h"
#include "agents/search/search_agent.h"

namespace ortona {
namespace {

AgentMaker Make(const std::string& name, Fields& options) {
  switch (static_cast<AgentKind>(Node(name).AsOneOf(kNames<AgentKind>, "agent"))) {
    case AgentKind::kRandom:
      return RandomAgent();
    case AgentKind::kGreedy:
      return GreedyAgent();
    case AgentKind::kTactician:
      return TacticianAgent(options);
    case AgentKind::kShortlist:
      return ShortlistAgent(options);
    case AgentKind::kMcts:
      return MctsAgent(options);
    default:
      break;
  }
  throw InputError(name + " needs a network: make it with FindNeuralAgent");
}

}  // namespace

absl::StatusOr<AgentMaker> FindAgent(std::string_view spec) {
  return Guarded([&] {
    const AgentSpec parsed = ParseAgentSpec(spec);
    Fields options(parsed.options);
    AgentMaker maker = Make(parsed.name, options);
    options.Finish();
    return maker;
  });
}

}  // namespace ortona
