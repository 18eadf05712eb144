#include "agents/inference/inputs.h"

#include <algorithm>

#include "agents/features/static_value.h"
#include "agents/inference/row_writer.h"
#include "env/rules/missions/mission.h"

namespace ortona {
namespace {

// Where each part of a row starts.
constexpr int kUnitColumnsAt = kObservedColumns.size();
constexpr int kPlaceColumnsAt = kUnitColumnsAt + kCount<UnitColumn>;
constexpr int kIsObjectiveAt = kPlaceColumnsAt + kCount<PlaceColumn>;
constexpr int kUnitInputs = kIsObjectiveAt + 1 + 2 * kCount<HoldColumn>;
constexpr int kGlobalInputs = kCount<GlobalColumn> + kCount<Sign>;
constexpr int kCandidateInputs = kCount<Factor> + kCount<PlanColumn> + kCount<PlaceColumn>;

// These bring the usual size of each factor near to 1.
constexpr Factors kFactorScales = [] {
  using enum Factor;
  Factors scales;
  scales.values.fill(1);
  for (const Factor factor :
       {kDamage, kLosses, kDangerNow, kDangerLater, kAssaultDanger, kOpportunity, kOverwatch,
        kObjective, kCover, kUrgency, kOrderLost, kScreening, kPreference})
    scales[factor] = 6;
  for (const Factor factor : {kMissionDamage, kPinning, kLeadership, kPinsShed})
    scales[factor] = 12;
  return scales;
}();

template <typename... Lists>
std::vector<std::string> Joined(const Lists&... lists) {
  std::vector<std::string> names;
  (names.insert(names.end(), lists.begin(), lists.end()), ...);
  return names;
}

template <typename List>
std::vector<std::string> Prefixed(const std::string& prefix, const List& list) {
  std::vector<std::string> names = Joined(list);
  for (std::string& name : names) name.insert(0, prefix);
  return names;
}

std::vector<std::string> UnitInputNames() {
  std::vector<std::string_view> observed(kObservedColumns.size());
  std::ranges::transform(kObservedColumns, observed.begin(), Name<UnitFeature>);
  return Joined(observed, kNames<UnitColumn>, kNames<PlaceColumn>, Names("is_objective"),
                Prefixed("my_", kNames<HoldColumn>), Prefixed("their_", kNames<HoldColumn>));
}

void WriteSide(const RowWriter& writer, Side side, float* observation, float* out) {
  const Appraisal& appraisal = writer.appraisal();
  const View& view = appraisal.view();
  const auto& observer = view.game().Derived<Observer>();
  for (const int id : Members(view.state().in_play & AllOf(side))) {
    const Row<UnitFeature> observed(observation, observer.RowOf(view.state().to_move(), id));
    for (int column = 0; column < kUnitColumnsAt; ++column)
      out[column] = observed[kObservedColumns[column]];
    writer.WriteUnit(view.piece(id), Row<UnitColumn>(out + kUnitColumnsAt));
    if (const std::optional<SpotId> spot = appraisal.Whereabouts(id)) {
      writer.WritePlace(view.piece(id), *spot, appraisal.IsToAct(id),
                        Row<PlaceColumn>(out + kPlaceColumnsAt));
    }
    out += kUnitInputs;
  }
  for (int objective = 0; objective < appraisal.objectives(); ++objective) {
    out[0] = out[kIsObjectiveAt] = 1;
    out += kIsObjectiveAt + 1;
    for (const Side holder : {side, Other(side)})
      out = std::ranges::copy(writer.HoldOn(objective, holder).values, out).out;
  }
}

void WriteMission(const Game& game, Side side, Row<GlobalColumn> row) {
  using enum GlobalColumn;
  const Mission& mission = game.mission();
  const bool attacks = side == mission.attacker;
  row.Set(kIsAttrition, mission.ScoresOnlyKills());
  row.Set(attacks ? kAttacksPoints : kDefendsPoints, mission.victory.defender_holds_the_rest);
  row.Set(attacks ? kEnvelops : kIsEnveloped, mission.HasBreakthrough());
  row.Set(kHasTokens, game.rules().artillery == Artillery::kTokens);
  row.Set(kHasPinsMorale, game.rules().morale == MoraleSystem::kPins);
}

void WriteClock(const Appraisal& appraisal, Side side, Row<GlobalColumn> row) {
  using enum GlobalColumn;
  const State& state = appraisal.view().state();
  const int turns_left = appraisal.view().game().mission().turns - state.turn;
  const bool is_activation = IsActivationChoice(state);
  const auto dice_of = [&](Side owner) {
    return state.DiceInBag(owner) + static_cast<int>(is_activation && state.to_move() == owner);
  };
  const int mine = dice_of(side);
  const int theirs = dice_of(Other(side));
  const TaskKind choice = state.choice().kind;
  row.Set(kAnswers, !is_activation && state.to_move() == side);
  row.Set(kTurnsLeft, std::clamp(turns_left, 0, 6), 1.0F / 3);
  row[kFuture] = appraisal.future();
  row[kNextTurn] = appraisal.chance_of_next_turn();
  row.Set(kIsLastTurn, turns_left == 0);
  row.Set(kIsExtraTurn, turns_left < 0);
  row.Set(kMyDice, std::min(mine, 16), 0.15F);
  row.Set(kTheirDice, std::min(theirs, 16), 0.15F);
  row.Set(kDiceShare, mine - theirs, 1 / static_cast<float>(1 + mine + theirs));
  row.Set(kDeploys, state.phase == Phase::kDeployment);
  row.Set(kPicksTarget, choice == TaskKind::kTarget);
  row.Set(kMayGoDown, choice == TaskKind::kGoDown);
  row.Set(kMayAmbush, choice == TaskKind::kAmbush);
  row.Set(kMayKeepOrder, choice == TaskKind::kKeepOrder);
}

void WriteGlobals(const Appraisal& appraisal, float* out) {
  const View& view = appraisal.view();
  const Signs signs = SignsOf(appraisal);
  const auto [blue, red] = VictoryPoints(view);
  const float lead = static_cast<float>(blue - red) / static_cast<float>(WinningLead(view.game()));
  const int outcome = OutcomeNow(view);
  for (const Side side : {view.state().to_move(), Other(view.state().to_move())}) {
    const Row<GlobalColumn> row(out);
    const float sign = side == 0 ? 1 : -1;
    WriteMission(view.game(), side, row);
    WriteClock(appraisal, side, row);
    row[GlobalColumn::kPointsLead] = sign * std::clamp(lead, -4.0F, 4.0F);
    row.Set(GlobalColumn::kOutcomeNow, outcome, sign);
    row[GlobalColumn::kStaticValue] = sign * StaticValue(signs);
    out += kCount<GlobalColumn>;
    for (const float one : signs.values) *out++ = sign * one;
  }
}

void WriteCandidate(const RowWriter& writer, const Candidate& candidate, float best_score,
                    float* out) {
  const Appraisal& appraisal = writer.appraisal();
  const View& view = appraisal.view();
  const Plan& plan = candidate.plan;
  for (int factor = 0; factor < kCount<Factor>; ++factor)
    *out++ = 4 * Squash(kFactorScales.values[factor] * candidate.factors.values[factor] / 4);
  const Row<PlanColumn> row(out);
  row[PlanColumn::kScore] = 2 * Squash((candidate.score - best_score) / (8 * kScoreTemperature));
  row.Set(PlanColumn::kIsSpecial, plan.special.has_value());
  if (plan.unit == kNoUnit) return;
  const std::optional<SpotId> start = appraisal.Whereabouts(plan.unit);
  std::optional<SpotId> end = start;
  const Action destination =
      plan.destination.value_or(IsSpot(view.board(), plan.first) ? plan.first : 0);
  if (IsSpot(view.board(), destination)) end = ToSpot(destination);
  if (IsUnit(destination)) end = appraisal.Whereabouts(ToUnit(SideOf(plan.unit), destination));
  if (!end) return;
  row.Set(PlanColumn::kDistance,
          Distance(view.board().At(start.value_or(*end)), view.board().At(*end)),
          1.0F / Inches(12));
  writer.WritePlace(view.piece(plan.unit), *end, false, Row<PlaceColumn>(out + kCount<PlanColumn>));
}

}  // namespace

const std::vector<std::string>& InputNames(InputKind kind) {
  static const EnumArray<InputKind, std::vector<std::string>> kInputNames{
      {UnitInputNames(), Joined(kNames<GlobalColumn>, kNames<Sign>),
       Joined(kNames<Factor>, kNames<PlanColumn>, Prefixed("end_", kNames<PlaceColumn>))}};
  return kInputNames[kind];
}

void Encode(const Query& query, Inputs& inputs) {
  const Game& game = *query.game;
  const auto& observer = game.Derived<Observer>();
  const State& state = *query.state;
  const Side mover = state.to_move();
  const Appraisal appraisal(View(game, state), game.Derived<MapAnalysis>());
  const RowWriter writer(appraisal);
  thread_local std::vector<float> observation;
  observation.resize(observer.size());
  observer.Write(state, observation);

  inputs.rows_per_side =
      std::max({1, Count(state.in_play & AllOf(0)), Count(state.in_play & AllOf(1))}) +
      appraisal.objectives();
  const size_t per_side = size_t{kUnitInputs} * inputs.rows_per_side;
  inputs.units.assign(2 * per_side, 0);
  WriteSide(writer, mover, observation.data(), inputs.units.data());
  WriteSide(writer, Other(mover), observation.data(), &inputs.units[per_side]);
  inputs.globals.assign(size_t{2} * kGlobalInputs, 0);
  WriteGlobals(appraisal, inputs.globals.data());

  inputs.candidates.assign(query.candidates.size() * kCandidateInputs, 0);
  inputs.actors.clear();
  inputs.targets.clear();
  if (query.candidates.empty()) return;
  const auto row_of = [&](UnitId unit) {
    if (unit == kNoUnit || !Has(state.in_play, unit)) return -1;
    return (SideOf(unit) == mover ? 0 : inputs.rows_per_side) +
           Count(state.in_play & AllOf(SideOf(unit)) & FirstN<UnitSet>(unit));
  };
  const float best = std::ranges::max_element(query.candidates, {}, &Candidate::score)->score;
  for (const Candidate& candidate : query.candidates) {
    WriteCandidate(writer, candidate, best,
                   &inputs.candidates[inputs.actors.size() * kCandidateInputs]);
    inputs.actors.push_back(row_of(candidate.plan.unit));
    inputs.targets.push_back(row_of(candidate.plan.target));
  }
}

Inputs Narrowed(const Inputs& inputs, std::span<const int> kept) {
  Inputs narrow{inputs.rows_per_side, inputs.units, inputs.globals};
  for (const ptrdiff_t index : kept) {
    const auto row = inputs.candidates.begin() + index * kCandidateInputs;
    narrow.candidates.insert(narrow.candidates.end(), row, row + kCandidateInputs);
    narrow.actors.push_back(inputs.actors[index]);
    narrow.targets.push_back(inputs.targets[index]);
  }
  return narrow;
}

}  // namespace ortona
