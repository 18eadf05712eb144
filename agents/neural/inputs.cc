#include "agents/neural/inputs.h"

#include <algorithm>

#include "agents/search/playout.h"

namespace ortona {
namespace {

// Most factors are a small share of a hundred points.
constexpr float kFactorScale = 4;

template <typename... Lists>
std::vector<std::string> Joined(const Lists&... lists) {
  std::vector<std::string> names;
  (names.insert(names.end(), lists.begin(), lists.end()), ...);
  return names;
}

float InchesToObjective(const Appraisal& appraisal, const Piece& piece) {
  float nearest = 48;
  for (int objective = 0; objective < std::ssize(appraisal.view().game().map().objectives);
       ++objective) {
    nearest =
        std::min(nearest, appraisal.atlas().InchesTo(piece.unit.type, objective, piece.now.spot));
  }
  return nearest;
}

}  // namespace

const std::vector<std::string>& InputNames(InputKind kind) {
  static const EnumArray<InputKind, std::vector<std::string>> kInputNames{
      {Joined(kNames<UnitFeature>, Names("material", "stake", "opportunity", "near_objective")),
       Joined(GlobalFeatureNames(), kNames<Sign>, Names("future")), Joined(kNames<Factor>)}};
  return kInputNames[kind];
}

void Encode(const Query& query, Inputs& inputs) {
  const auto& observer = query.planner->game().Derived<Observer>();
  thread_local std::vector<float> observation;
  observation.resize(observer.size());
  const State& state = *query.state;
  const Side viewer = state.to_move();
  const Appraisal appraisal = query.planner->Appraise(state);
  observer.Write(state, observation);

  const ptrdiff_t width = NumInputs(InputKind::kUnit);
  inputs.rows_per_side = observer.unit_rows() / 2;
  inputs.units.assign(observer.unit_rows() * width, 0);
  for (const int id : Members(state.in_play)) {
    const ptrdiff_t row = observer.RowOf(viewer, id);
    const float inches = InchesToObjective(appraisal, appraisal.view().piece(id));
    const std::array judged = {appraisal.Material(id), appraisal.Stake(id),
                               kFactorScale * appraisal.Opportunity(id),
                               appraisal.view().IsOnTable(id) ? 6 / (6 + inches) : 0};
    std::ranges::copy(judged, std::copy_n(observation.begin() + row * kCount<UnitFeature>,
                                          kCount<UnitFeature>, inputs.units.begin() + row * width));
  }

  inputs.globals.assign(observation.begin() + observer.globals_at(), observation.end());
  for (const float sign : SignsOf(appraisal).values)
    inputs.globals.push_back(viewer == 0 ? sign : -sign);
  inputs.globals.push_back(appraisal.future());

  inputs.candidates.clear();
  inputs.actors.clear();
  inputs.targets.clear();
  const auto row_of = [&](UnitId unit) {
    return unit == kNoUnit ? -1 : observer.RowOf(viewer, unit);
  };
  for (const Candidate& candidate : query.candidates) {
    for (const float factor : candidate.factors.values)
      inputs.candidates.push_back(kFactorScale * factor);
    inputs.actors.push_back(row_of(candidate.plan.unit));
    inputs.targets.push_back(row_of(candidate.plan.target));
  }
}

}  // namespace ortona
