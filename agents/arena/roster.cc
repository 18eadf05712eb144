#include "agents/arena/roster.h"

#include <functional>
#include <string>

#include "agents/api/spec.h"
#include "agents/inference/network_agent.h"
#include "agents/inference/weights.h"
#include "agents/scripted/playout.h"
#include "agents/scripted/scripted.h"
#include "agents/scripted/shortlist.h"

namespace ortona {
namespace {

using UsualJudge = std::function<Judge()>;

Judge NetworkAt(const std::filesystem::path& path) {
  return JudgeOf(*NetworkFrom(ReadWeights(path), path));
}

AgentMaker MakeKind(AgentKind kind, Fields& options, const UsualJudge& usual, Breadth breadth) {
  const auto with_network = [&](SearchOptions search) {
    search.breadth = breadth;
    const Node* const weights = options.Optional("weights");
    return NetworkAgent(weights != nullptr ? NetworkAt(weights->AsText()) : usual(),
                        TacticianProposer, search, options);
  };
  switch (kind) {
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
    case AgentKind::kPolicy:
      return with_network(PolicyAlone(0));
    case AgentKind::kZero:
      return with_network(ZeroSearch(96));
    case AgentKind::kEasy:
      return with_network(PolicyAlone(2));
    case AgentKind::kNormal:
      return with_network(PolicyAlone(0.8F));
    case AgentKind::kHard:
      return with_network(ZeroSearch(24));
    case AgentKind::kBest:
      break;
  }
  return with_network(ZeroSearch(768));
}

AgentMaker Make(std::string_view spec, const UsualJudge& usual, Breadth breadth) {
  const AgentSpec parsed = ParseAgentSpec(spec);
  const auto kind = static_cast<AgentKind>(Node(parsed.name).AsOneOf(kNames<AgentKind>, "agent"));
  Fields options(parsed.options);
  AgentMaker maker = MakeKind(kind, options, usual, breadth);
  options.Finish();
  return maker;
}

}  // namespace

absl::StatusOr<AgentMaker> FindAgent(std::string_view spec,
                                     const std::filesystem::path& default_weights) {
  const auto usual = [&] {
    if (default_weights.empty()) {
      throw InputError(
          std::string(spec) +
          " needs a network: give it the option weights=FILE, or give FindAgent a default");
    }
    return NetworkAt(default_weights);
  };
  return Guarded([&] { return Make(spec, usual, kBroad); });
}

AgentMaker AgentWith(std::string_view spec, const Network& network, Breadth breadth) {
  return Make(spec, [&] { return JudgeOf(network); }, breadth);
}

AgentMaker AgentWith(std::string_view spec, const Judge& judge, Breadth breadth) {
  return Make(spec, [&] { return judge; }, breadth);
}

}  // namespace ortona
