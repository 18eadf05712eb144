#include "agents/inference/architecture.h"

#include "agents/inference/inputs.h"

namespace ortona {
namespace {

std::vector<Architecture::Step> StepsOfWidth(int width) {
  using A = Activation;
  using L = Layer;
  using enum Gather;
  using enum Operation;
  // clang-format off
  return {
      {A::kUnitHidden, width, kRelu,
       {{L::kUnitIn, A::kUnits}, {L::kUnitGlobalIn, A::kGlobals, kSide}}},
      {A::kCodes, width, kRelu, {{L::kUnitOut, A::kUnitHidden}}},
      {A::kPooled, 2 * width, kPool, {}, A::kCodes},
      {A::kContext, width, kRelu, {{L::kPooledIn, A::kPooled}, {L::kGlobalIn, A::kGlobals}}},

      {A::kValueHidden, width, kRelu, {{L::kValueHidden, A::kContext}}},
      {A::kStandings, 2, kSum, {{L::kValueOut, A::kValueHidden}}},

      {A::kCandidateCodes, width, kRelu,
       {{L::kCandidateIn, A::kCandidates}, {L::kActorIn, A::kCodes, kActor},
        {L::kTargetIn, A::kCodes, kTarget}, {L::kContextIn, A::kContext, kMover}}},
      {A::kCandidateHidden, width / 2, kRelu, {{L::kCandidateHidden, A::kCandidateCodes}}},
      {A::kScores, 1, kSum,
       {{L::kCandidateOut, A::kCandidateHidden}, {L::kCandidateDirect, A::kCandidates}}},
  };
  // clang-format on
}

}  // namespace

Architecture::Architecture(int width) : steps(StepsOfWidth(width)) {
  columns[Activation::kUnits] = NumInputs(InputKind::kUnit);
  columns[Activation::kGlobals] = NumInputs(InputKind::kGlobal);
  columns[Activation::kCandidates] = NumInputs(InputKind::kCandidate);
  for (const Step& step : steps) {
    columns[step.output] = step.columns;
    for (const Term& term : step.terms) layers[term.layer] = {columns[term.input], step.columns};
  }
}

}  // namespace ortona
