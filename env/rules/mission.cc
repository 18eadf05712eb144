#include "env/rules/mission.h"

#include "env/rules/casualties.h"

namespace ortona {

std::array<ObjectiveSet, 2> HeldObjectives(const View& view) {
  std::array<ObjectiveSet, 2> claimed{};
  std::array<ObjectiveSet, 2> contested{};
  for (const int id : Members(view.state().on_table & view.game().combatants())) {
    const ObjectiveSet near = view.game().ObjectivesAt(view.state().units[id].spot);
    if (near == 0) continue;
    contested[Other(SideOf(id))] |= near;
    if (CanHoldObjectives(view.game().unit(id))) claimed[SideOf(id)] |= near;
  }
  for (const Side side : {0, 1}) claimed[side] &= ~contested[side];
  return claimed;
}

std::array<int, 2> VictoryPoints(const View& view) {
  if (view.game().mission().victory == Victory::kAttrition) {
    const UnitSet lost = view.game().combatants() & ~view.state().in_play;
    return {Count(lost & AllOf(1)), Count(lost & AllOf(0))};
  }
  const auto [blue, red] = HeldObjectives(view);
  return {Count(blue), Count(red)};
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
