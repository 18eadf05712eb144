#include "env/observe/observation.h"

#include <algorithm>
#include <cstring>

#include "env/rules/missions/mission.h"

namespace ortona {

Observer::Observer(const Game& game, const Shape& padding)
    : game_(game), shape_(Shape::Of(game).With(padding)) {
  for (const TaskKind kind : ObservedChoices(shape_.extras)) choice_columns_[kind] = num_globals_++;
  for (const Part& part : Parts()) {
    if (part.at >= extras_at()) num_extras_ += part.dimensions[0] * part.dimensions[1];
  }
  for (const Side viewer : {0, 1}) {
    blank_[viewer].resize(size());
    float* out = blank_[viewer].data();
    WriteBlankUnits(viewer, out);
    WriteBlankTable(out);
    const Row<GlobalFeature> global(out + globals_at());
    global.Set(GlobalFeature::kSide, viewer);
    global.Set(GlobalFeature::kIsAttrition, game.mission().ScoresOnlyKills());
    global.Set(GlobalFeature::kIsPointDefence, game.mission().victory.defender_holds_the_rest);
    global.Set(GlobalFeature::kIsEnvelopment, game.mission().HasBreakthrough());
    global.Set(GlobalFeature::kIsAttacker, game.mission().IsAttacker(viewer));
  }
}

void Observer::Write(const State& state, Side viewer, std::span<float> out) const {
  std::memcpy(out.data(), blank_[viewer].data(), out.size_bytes());
  for (const int id : Members(game_.units())) WriteUnit(state, viewer, id, out.data());
  WriteTokens(state, viewer, out.data());
  WriteOccupants(state, viewer, out.data());
  WriteWorks(state.terrain, out.data());
  WriteActivation(state, viewer, out.data());
  const Holdings held = HeldObjectives(View(game_, state));
  WriteHolders(state, held, viewer, out.data());
  WriteScore(state, VictoryPoints(View(game_, state), held), viewer, out.data());
  if (num_extras_ > 0) WriteExtras(state, viewer, out.data());
}

UnitSet Observer::WriteActivation(const State& state, Side viewer, float* out) const {
  using enum GlobalFeature;
  const Row<GlobalFeature> global(out + globals_at());
  UnitSet marked = 0;
  global.Set(kIsOver, state.is_over());
  if (state.is_over()) return marked;
  const auto unit = [&](int id) {
    Insert(marked, id);
    return Row<UnitFeature>(out, RowOf(viewer, id));
  };
  const Task& choice = state.choice();
  if (const int column = choice_columns_[choice.kind]; column != 0) out[globals_at() + column] = 1;
  global.Set(kIsMyChoice, choice.side == viewer);
  if (choice.unit != kNoUnit) unit(choice.unit)[UnitFeature::kIsActor] = 1;
  if (choice.target != kNoUnit) unit(choice.target)[UnitFeature::kIsTarget] = 1;
  if (choice.kind != TaskKind::kFacing) global.Set(kAmount, choice.amount, kTenth);
  global.Set(kDial, state.dial, 0.05F);
  global.Set(kActions, state.actions, 1.0F / 3);
  global.Set(kIMaySetUp, Has(state.may_set_up, viewer));
  global.Set(kTheyMaySetUp, Has(state.may_set_up, Other(viewer)));
  if (state.depth == 1 && state.move.hole < 0) return marked;

  // The one point that the choice is about, if there is one.
  Point focus = state.impact.at.point();
  if (state.move.hole >= 0) focus = game_.board().opening(state.move.hole).at;
  if (state.shooting.aimed_at != kNoSpot) focus = game_.board().At(state.shooting.aimed_at);
  if (choice.kind == TaskKind::kAdjustTo) focus = game_.board().At(choice.spot);
  global[kFocusX] = Scaled(focus.x);
  global[kFocusY] = Scaled(focus.y);
  global.Set(kHasHoled, state.move.hole >= 0);
  global.Set(kHasFired, state.shooting.has_fired);
  global.Set(kImpactRadius, state.impact.radius, kTenth);
  global.Set(kDriftDirection, state.impact.direction, kTenth);
  global.Set(kDriftDistance, state.impact.distance, kTenth);
  global.Set(kIsDirectShell, state.impact.is_direct);
  global.Set(kIsCloud, state.shooting.round > TokenKind::kBlast);

  if (choice.arms != 0) global.Set(kArms, Count(choice.arms), kTenth);
  if (state.shooting.indirect != 0)
    global.Set(kIndirectArms, Count(state.shooting.indirect), kTenth);
  global.Set(kScorched, state.shooting.scorched);
  for (const UnitId target : state.shooting.targets) {
    if (target != kNoUnit) unit(target)[UnitFeature::kArmsAimedAt] += kTenth;
  }
  for (const Task& task : std::span(state.pending).first(state.depth)) {
    if (task.kind == TaskKind::kAftermath) {
      global.Set(kWoundsPending, task.amount, kTenth);
      global.Set(kStrengthBefore, task.strength, kTenth);
    } else if (task.kind == TaskKind::kFight) {
      global.Set(kIsCharge, true);
      unit(task.target)[UnitFeature::kIsTarget] = 1;
    } else if (task.kind == TaskKind::kMove) {
      const Point from = game_.board().At(state.move.from);
      const Point to = game_.board().At(state.move.to);
      global[kFromX] = Scaled(from.x);
      global[kFromY] = Scaled(from.y);
      global[kToX] = Scaled(to.x);
      global[kToY] = Scaled(to.y);
      for (const int id : Members(state.move.asked & state.in_play))
        unit(id)[UnitFeature::kWasAsked] = 1;
    }
  }
  return marked;
}

void Observer::WriteScore(const State& state, const std::array<int, 2>& points, Side viewer,
                          float* out) const {
  using enum GlobalFeature;
  const Row<GlobalFeature> global(out + globals_at());
  global.Set(kTurn, state.turn, kTenth);
  global.Set(kTurnsLeft, game_.mission().turns - state.turn, kTenth);
  global.Set(kMyDice, state.DiceInBag(viewer), kTenth);
  global.Set(kTheirDice, state.DiceInBag(Other(viewer)), kTenth);
  global.Set(kMyPoints, points[viewer], kTenth);
  global.Set(kTheirPoints, points[Other(viewer)], kTenth);
}

}  // namespace ortona
