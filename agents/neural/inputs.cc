#include "agents/neural/inputs.h"

#include <algorithm>

#include "agents/scripted/position.h"
#include "agents/search/playout.h"
#include "env/rules/mission.h"

namespace ortona {
namespace {

// Most factors are a small share of a hundred points.
constexpr float kFactorScale = 4;
// The objectives that the mover is best, middling and worst placed for have inputs of their own.
constexpr int kRankedObjectives = 3;

template <typename... Lists>
std::vector<std::string> Joined(const Lists&... lists) {
  std::vector<std::string> names;
  (names.insert(names.end(), lists.begin(), lists.end()), ...);
  return names;
}

// From 1 on the spot, through a half at `scale` inches, toward 0.
float Nearness(float inches, float scale) { return scale / (scale + inches); }

float InchesToObjective(const Appraisal& appraisal, const Piece& piece, SpotId spot) {
  float nearest = 48;
  for (int objective = 0; objective < std::ssize(appraisal.view().game().map().objectives);
       ++objective)
    nearest = std::min(nearest, appraisal.atlas().InchesTo(piece.unit.type, objective, spot));
  return nearest;
}

constexpr auto kPlaceNames =
    Names("near_objective", "at_objective", "to_goal", "near_enemy", "claim", "shelter", "indoors");

// Zeros for a unit that is off the table.
void AddPlace(const Appraisal& appraisal, const Piece& piece, std::optional<SpotId> spot,
              std::vector<float>& out) {
  if (!spot) return out.resize(out.size() + kPlaceNames.size());
  const View& view = appraisal.view();
  int squared = Inches(100) * Inches(100);
  for (const int id : Members(view.Enemies(piece)))
    squared = std::min(squared, SquaredDistance(view.At(id), view.board().At(*spot)));
  const float inches = InchesToObjective(appraisal, piece, *spot);
  out.insert(out.end(),
             {Nearness(inches, 6), static_cast<float>(inches == 0),
              std::min(InchesToGoal(appraisal, piece, *spot), 72.0F) / 24,
              Nearness(static_cast<float>(Root(squared)) / kInch, 12),
              appraisal.Claim(piece.id, *spot), appraisal.atlas().Shelter(piece.side(), *spot),
              static_cast<float>(view.board().IsRoom(*spot))});
}

constexpr auto kJudgedNames =
    Names("material", "stake", "opportunity", "pin_cost", "threat", "threat_now", "is_to_act");

void AddJudgements(const Appraisal& appraisal, const Piece& piece, std::vector<float>& out) {
  const View& view = appraisal.view();
  float threat = 0;
  float threat_now = 0;
  for (const int enemy : Members(view.IsOnTable(piece.id) ? view.Enemies(piece) : 0)) {
    // An enemy that has better things to shoot at is less of a threat.
    const float shot = appraisal.Opportunity(enemy, piece.id);
    const float drawn = shot > 0 ? shot * shot / appraisal.Opportunity(enemy) : 0;
    threat += drawn;
    threat_now += view.AwaitsOrder(enemy) ? drawn : 0;
  }
  out.insert(out.end(),
             {appraisal.Material(piece.id), appraisal.Stake(piece.id),
              kFactorScale * appraisal.Opportunity(piece.id),
              kFactorScale * appraisal.PinCost(piece), kFactorScale * threat,
              kFactorScale * threat_now, static_cast<float>(appraisal.IsToAct(piece.id))});
}

constexpr auto kOutlookNames =
    Names("future", "next_turn", "static_value", "outcome_now", "best_mine", "best_theirs",
          "middle_mine", "middle_theirs", "worst_mine", "worst_theirs");

void AddOutlook(const Appraisal& appraisal, Side viewer, std::vector<float>& out) {
  const float sign = viewer == 0 ? 1 : -1;
  const Signs signs = SignsOf(appraisal);
  for (const float one : signs.values) out.push_back(sign * one);
  out.insert(out.end(),
             {appraisal.future(), appraisal.chance_of_next_turn(), sign * StaticValue(signs),
              sign * static_cast<float>(OutcomeNow(appraisal.view()))});
  std::vector<std::array<float, 2>> chances;
  chances.reserve(kMaxObjectives);
  for (int objective = 0; objective < appraisal.objectives(); ++objective)
    chances.push_back({appraisal.ChanceToHold(viewer, objective),
                       appraisal.ChanceToHold(Other(viewer), objective)});
  if (chances.empty()) chances.push_back({});
  std::ranges::stable_sort(chances, {}, [](const auto& pair) { return pair[1] - pair[0]; });
  for (int rank = 0; rank < kRankedObjectives; ++rank) {
    const auto& pair = chances[rank * (chances.size() - 1) / (kRankedObjectives - 1)];
    out.insert(out.end(), pair.begin(), pair.end());
  }
}

constexpr auto kPlanNames = Names("score", "is_special", "distance");

void AddCandidate(const Appraisal& appraisal, const Candidate& candidate, float best_score,
                  std::vector<float>& out) {
  const View& view = appraisal.view();
  const Plan& plan = candidate.plan;
  for (const float factor : candidate.factors.values) out.push_back(kFactorScale * factor);
  if (plan.unit == kNoUnit) return out.resize(out.size() + kPlanNames.size() + kPlaceNames.size());
  const std::optional<SpotId> start = appraisal.Whereabouts(plan.unit);
  std::optional<SpotId> end = start;
  const Action destination =
      plan.destination.value_or(IsSpot(view.board(), plan.first) ? plan.first : 0);
  if (IsSpot(view.board(), destination)) end = ToSpot(destination);
  if (IsUnit(destination)) end = appraisal.Whereabouts(ToUnit(SideOf(plan.unit), destination));
  const Length moved = start && end ? Distance(view.board().At(*start), view.board().At(*end)) : 0;
  out.insert(out.end(), {std::max((candidate.score - best_score) / (10 * kScoreTemperature), -2.0F),
                         static_cast<float>(plan.special.has_value()),
                         static_cast<float>(moved) / Inches(12)});
  AddPlace(appraisal, view.piece(plan.unit), end, out);
}

}  // namespace

const std::vector<std::string>& InputNames(InputKind kind) {
  static const EnumArray<InputKind, std::vector<std::string>> kInputNames{
      {Joined(kNames<UnitFeature>, kJudgedNames, kPlaceNames),
       Joined(GlobalFeatureNames(), kNames<Sign>, kOutlookNames),
       Joined(kNames<Factor>, kPlanNames, kPlaceNames)}};
  return kInputNames[kind];
}

void Encode(const Query& query, Inputs& inputs) {
  const auto& observer = query.planner->game().Derived<Observer>();
  const State& state = *query.state;
  const Side viewer = state.to_move();
  const Appraisal appraisal = query.planner->Appraise(state);
  const View& view = appraisal.view();
  thread_local std::vector<float> observation;
  observation.resize(observer.size());
  observer.Write(state, observation);

  inputs.rows_per_side =
      std::max({1, Count(state.in_play & AllOf(0)), Count(state.in_play & AllOf(1))});
  inputs.units.clear();
  for (const Side side : {viewer, Other(viewer)}) {
    const size_t end = inputs.units.size() + inputs.rows_per_side * NumInputs(InputKind::kUnit);
    for (const int id : Members(state.in_play & AllOf(side))) {
      const auto row = observation.begin() + observer.RowOf(viewer, id) * kCount<UnitFeature>;
      inputs.units.insert(inputs.units.end(), row, row + kCount<UnitFeature>);
      AddJudgements(appraisal, view.piece(id), inputs.units);
      AddPlace(appraisal, view.piece(id), appraisal.Whereabouts(id), inputs.units);
    }
    inputs.units.resize(end);
  }

  inputs.globals.assign(observation.begin() + observer.globals_at(), observation.end());
  AddOutlook(appraisal, viewer, inputs.globals);

  inputs.candidates.clear();
  inputs.actors.clear();
  inputs.targets.clear();
  if (query.candidates.empty()) return;
  const auto row_of = [&](UnitId unit) {
    if (unit == kNoUnit || !view.IsInPlay(unit)) return -1;
    return (SideOf(unit) == viewer ? 0 : inputs.rows_per_side) +
           Count(state.in_play & AllOf(SideOf(unit)) & FirstN<UnitSet>(unit));
  };
  const float best = std::ranges::max_element(query.candidates, {}, &Candidate::score)->score;
  for (const Candidate& candidate : query.candidates) {
    AddCandidate(appraisal, candidate, best, inputs.candidates);
    inputs.actors.push_back(row_of(candidate.plan.unit));
    inputs.targets.push_back(row_of(candidate.plan.target));
  }
}

}  // namespace ortona
