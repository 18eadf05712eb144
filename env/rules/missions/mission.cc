#include "env/rules/missions/mission.h"

#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/units.h"

namespace ortona {
namespace {

// Those that have yet to come on, alone or in a transport.
UnitSet Absent(const View& view) {
  UnitSet absent = 0;
  for (const int id : Members(view.state().in_play & ~view.state().on_table)) {
    const int bearer = view.BearerOf(id);
    if (view.IsInPlay(bearer) && !view.IsOnTable(bearer)) Insert(absent, id);
  }
  return absent;
}

// The absent count too, in any turn with which the game may end (12.1).
UnitSet Lost(const View& view) {
  const UnitSet absent = view.state().turn >= view.game().mission().turns ? Absent(view) : 0;
  return view.game().combatants() & (~view.state().in_play | absent) & ~view.state().exited;
}

int UnitsInEnemyZone(const View& view, Side side) {
  const Box& zone = view.game().map().zones[Other(side)].area;
  int units = 0;
  for (const int id : Members(view.state().in_play & view.game().combatants() & AllOf(side))) {
    const int bearer = view.BearerOf(id);
    if (view.IsOnTable(bearer) && zone.Contains(view.At(bearer))) ++units;
  }
  return units;
}

int PointsOf(const View& view, Side side, ObjectiveSet held) {
  const Scoring& each = view.game().mission().ScoringOf(side);
  int points = 0;
  if (each.objective) points += *each.objective * Count(held);
  if (each.kill) points += *each.kill * Count(Lost(view) & AllOf(Other(side)));
  if (each.zone) points += *each.zone * UnitsInEnemyZone(view, side);
  if (each.exit) points += *each.exit * Count(view.state().exited & AllOf(side));
  return points;
}

}  // namespace

std::array<ObjectiveSet, 2> HeldObjectives(const View& view) {
  std::array<ObjectiveSet, 2> claimed{};
  std::array<ObjectiveSet, 2> contested{};
  for (const int id : Members(view.state().on_table & view.game().combatants())) {
    ObjectiveSet near = view.game().ObjectivesAt(view.state().units[id].spot);
    if (Has(view.state().split, id)) {
      for (const Group& group : view.GroupsOf(view.piece(id)))
        near |= view.game().ObjectivesAt(group.spot);
    }
    if (near == 0) continue;
    contested[Other(SideOf(id))] |= near;
    if (CanHoldObjectives(view.game().unit(id))) claimed[SideOf(id)] |= near;
  }
  for (const Side side : {0, 1}) claimed[side] &= ~contested[side];
  const Mission& mission = view.game().mission();
  if (mission.victory.defender_holds_the_rest) {
    const auto all = FirstN<ObjectiveSet>(static_cast<int>(view.game().map().objectives.size()));
    claimed[Other(mission.attacker)] = all & ~claimed[mission.attacker];
  }
  return claimed;
}

std::array<int, 2> VictoryPoints(const View& view) {
  const bool has_objectives = view.game().mission().HasObjectives();
  return VictoryPoints(view, has_objectives ? HeldObjectives(view) : std::array<ObjectiveSet, 2>{});
}

std::array<int, 2> VictoryPoints(const View& view, const std::array<ObjectiveSet, 2>& held) {
  return {PointsOf(view, 0, held[0]), PointsOf(view, 1, held[1])};
}

int OutcomeNow(const View& view) {
  const Mission& mission = view.game().mission();
  const std::array<int, 2> points = VictoryPoints(view);
  const auto wins = [&](Side side) {
    if (mission.victory.defender_needs_shut_out && side != mission.attacker)
      return points[mission.attacker] == 0;
    return points[side] - points[Other(side)] >= WinningLead(view.game());
  };
  return static_cast<int>(wins(0)) - static_cast<int>(wins(1));
}

bool IsWipedOut(const View& view, Side side) {
  return (view.state().in_play & view.game().combatants() & AllOf(side)) == 0;
}

bool IsDecided(const View& view) { return IsWipedOut(view, 0) || IsWipedOut(view, 1); }

bool IsLastTurn(Referee& referee) {
  const Mission& mission = referee.game().mission();
  const int turn = referee.state().turn;
  if (turn < mission.turns) return false;
  return turn >= mission.MostTurns() ||
         referee.Die(Purpose::kExtraTurn, kNoUnit) < referee.rules().mission.extra_turn;
}

void ReportScore(Referee& referee) {
  const auto [blue, red] = VictoryPoints(referee);
  referee.Report(EventKind::kScore, kNoUnit, kNoUnit, blue, red);
}

void EndGame(Referee& referee) {
  State& state = referee.edit();
  const auto is_beaten = [&](Side side) {
    return IsWipedOut(referee, side) && (state.exited & AllOf(side)) == 0;
  };
  int outcome = static_cast<int>(is_beaten(1)) - static_cast<int>(is_beaten(0));
  if (outcome == 0) {
    // Passengers go first, so that none is left to get out.
    const UnitSet absent = Absent(referee);
    for (const int id : Members(absent & ~referee.game().transports()))
      Destroy(referee, id, Fate::kWithdrawn);

    for (const int id : Members(absent & referee.game().transports()))
      Destroy(referee, id, Fate::kWithdrawn);
    outcome = OutcomeNow(referee);
  }
  state.phase = Phase::kOver;
  state.outcome = static_cast<int8_t>(outcome);
  ReportScore(referee);
  referee.Report(EventKind::kEnd, kNoUnit, kNoUnit, outcome);
}

const Rule kMissionRule(EventType{.kind = EventKind::kScore,
                                  .fields = {{{"blue"}, {"red"}}},
                                  .sentence = "Victory points: blue {blue}, red {red}."},
                        EventType{.kind = EventKind::kEnd,
                                  .fields = {{{"winner", FieldType::kWinner}}}});

}  // namespace ortona
