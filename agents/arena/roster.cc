#include "agents/arena/roster.h"

#include <functional>
#include <string>

#include "agents/api/spec.h"
#include "agents/inference/network_agent.h"
#include "agents/inference/weights.h"
#include "agents/scripted/playout.h"
#include "agents/scripted/scripted.h"
#include "agents/scripted/shortlist.h"
#include "agents/search/guided_advice.h"
#include "agents/search/guided_agent.h"
#include "agents/second/network.h"

namespace ortona {
namespace {

// It is told whether the first network is asked for, as in `zero:v1`.
using UsualJudge = std::function<Judge(bool is_first)>;

Judge NetworkAt(const std::filesystem::path& path) {
  return JudgeOfWeights(ReadSafetensors(path), path);
}

AgentMaker MakeKind(AgentKind kind, Fields& options, const UsualJudge& usual, Breadth breadth) {
  const auto with_network = [&](GuidedOptions guided, SearchOptions listed) {
    const Node* const weights = options.Optional("weights");
    const Node* const edition = options.Optional("edition");
    const bool is_first = edition != nullptr && edition->AsOneOf(Names("v1"), "edition") == 0;
    if (is_first && weights != nullptr) weights->Fail("v1 has weights of its own");
    const Judge judge = weights != nullptr ? NetworkAt(weights->AsText()) : usual(is_first);
    if (judge.guide) {
      return AgentMaker{GuidedAgent(judge.guide, guided, options).make,
                        GuidedProposer(judge.guide, TacticianProposer),
                        GuidedEvaluator(judge.guide)};
    }
    listed.breadth = breadth;
    return NetworkAgent(judge, TacticianProposer, listed, options);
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
      return with_network({}, PolicyAlone(0));
    case AgentKind::kZero:
      return with_network({.simulations = 24}, ZeroSearch(96));
    case AgentKind::kEasy:
      return with_network({.noise = 1, .overlooks = 0.5F}, PolicyAlone(2));
    case AgentKind::kNormal:
      return with_network({.noise = 0.5F, .overlooks = 0.2F}, PolicyAlone(0.8F));
    case AgentKind::kHard:
      return with_network({.simulations = 12}, ZeroSearch(24));
    case AgentKind::kBest:
      break;
  }
  return with_network({.simulations = 1536, .width = 64}, ZeroSearch(768));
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

Judge JudgeOfWeights(ArrayFile file, const std::filesystem::path& path) {
  if (!IsSecond(file)) return JudgeOf(*NetworkFrom(AsWeights(std::move(file), path), path));
  file = WithTodaysInputs(std::move(file), path);
  const ArrayFile weights = SecondWeights(file, ShapeOf(file, path), path);
  return {.guide = GuideWith(std::make_shared<const SecondNetwork>(weights))};
}

absl::StatusOr<AgentMaker> FindAgent(std::string_view spec,
                                     const std::filesystem::path& default_weights) {
  const auto usual = [&](bool is_first) {
    if (default_weights.empty()) {
      throw InputError(
          std::string(spec) +
          " needs a network: give it the option weights=FILE, or give FindAgent a default");
    }
    return NetworkAt(is_first ? default_weights.parent_path() / kFirstWeightsFile
                              : default_weights);
  };
  return Guarded([&] { return Make(spec, usual, kBroad); });
}

AgentMaker AgentWith(std::string_view spec, const Network& network, Breadth breadth) {
  return AgentWith(spec, JudgeOf(network), breadth);
}

AgentMaker AgentWith(std::string_view spec, const Judge& judge, Breadth breadth) {
  const auto given = [&](bool is_first) {
    if (is_first) throw InputError(std::string(spec) + ": v1 has a network of its own");
    return judge;
  };
  return Make(spec, given, breadth);
}

}  // namespace ortona
