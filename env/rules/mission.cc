#include "env/rules/mission.h"

#include "env/rules/casualties.h"

namespace ortona {

std::optional<Side> Holder(const View& view, const Objective& objective) {
  UnitSet near = 0;
  for (const int id : Members(view.state().on_table & view.game().combatants())) {
    if (Within(view.At(id), objective.at, view.rules().mission.objective_range)) Insert(near, id);
  }
  for (const int id : Members(near)) {
    if (CanHoldObjectives(view.game().unit(id)) && (near & ~AllOf(SideOf(id))) == 0)
      return SideOf(id);
  }
  return std::nullopt;
}

std::array<int, 2> VictoryPoints(const View& view) {
  std::array<int, 2> points{};
  if (view.game().mission().victory == Victory::kAttrition) {
    const UnitSet lost = view.game().combatants() & ~view.state().in_play;
    return {Count(lost & AllOf(1)), Count(lost & AllOf(0))};
  }
  for (const Objective& objective : view.game().map().objectives) {
    if (const std::optional<Side> side = Holder(view, objective)) ++points[*side];
  }
  return points;
}

int WinningLead(const Game& game) {
  return game.mission().victory == Victory::kAttrition ? game.rules().mission.attrition_lead : 1;
}

bool IsWipedOut(const View& view, Side side) {
  return (view.state().in_play & view.game().combatants() & AllOf(side)) == 0;
}

void ReportScore(Referee& referee) {
  const auto [blue, red] = VictoryPoints(referee);
  referee.Report(EventKind::kScore, kNoUnit, kNoUnit, blue, red);
}

void EndGame(Referee& referee) {
  State& state = referee.edit();
  int outcome = static_cast<int>(IsWipedOut(referee, 1)) - static_cast<int>(IsWipedOut(referee, 0));
  if (outcome == 0) {
    for (const int id : Members(state.in_play & ~state.on_table))
      Destroy(referee, id, Fate::kWithdrawn);
    const auto [blue, red] = VictoryPoints(referee);
    const int lead = WinningLead(referee.game());
    outcome = static_cast<int>(blue - red >= lead) - static_cast<int>(red - blue >= lead);
  }
  state.phase = Phase::kOver;
  state.outcome = static_cast<int8_t>(outcome);
  ReportScore(referee);
  referee.Report(EventKind::kEnd, kNoUnit, kNoUnit, outcome);
}

}  // namespace ortona
