#include "env/rules/missions/mission.h"

#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/units.h"
#include "env/rules/missions/feats.h"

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
  return Scorers(view.game()) & (~view.state().in_play | absent) & ~view.state().exited;
}

// Passengers are where their transport is.
template <typename Test>
int UnitsAt(const View& view, Side side, Test test) {
  int units = 0;
  for (const int id : Members(view.state().in_play & Scorers(view.game()) & AllOf(side))) {
    const int bearer = view.BearerOf(id);
    if (view.IsOnTable(bearer) && test(view.At(bearer))) ++units;
  }
  return units;
}

int PointsForFeats(const View& view, Side side, const Scoring& each) {
  const auto done = [&](std::optional<int> points, Feat feat) {
    return view.state().mission.HasDone(side, feat) ? points.value_or(0) : 0;
  };
  const UnitId commander = view.game().mission().hunted[side];
  const bool survives =
      each.survival && !HasLostCommander(view, side) && !Has(Lost(view), commander);
  return done(each.marker, Feat::kMarker) + done(each.base, Feat::kBase) +
         done(each.capture, Feat::kCapture) + (survives ? *each.survival : 0);
}

int PointsOf(const View& view, Side side, ObjectiveSet held) {
  const Map& map = view.game().map();
  const Scoring& each = view.game().mission().ScoringOf(side);
  const auto in_sector = [&](Sector sector) {
    return UnitsAt(view, side, [&](Point at) { return SectorOf(map, side, at) == sector; });
  };
  int points = 0;
  if (each.objective) points += *each.objective * Count(held);
  if (each.kill) points += *each.kill * Count(Lost(view) & AllOf(Other(side)));
  if (each.zone) {
    points += *each.zone *
              UnitsAt(view, side, [&](Point at) { return map.zones[Other(side)].Contains(at); });
  }
  if (each.exit)
    points += *each.exit * Count(view.state().exited & Scorers(view.game()) & AllOf(side));
  if (each.neutral_quarter) points += *each.neutral_quarter * in_sector(Sector::kNeutral);
  if (each.enemy_quarter) points += *each.enemy_quarter * in_sector(Sector::kEnemy);
  return each.HasFeats() ? points + PointsForFeats(view, side, each) : points;
}

bool IsSuddenDeath(const View& view) {
  const MissionState& mission = view.state().mission;
  return view.game().mission().victory.sudden_death &&
         ((mission.feats[0] | mission.feats[1]) != 0 || HasLostCommander(view, 0) ||
          HasLostCommander(view, 1));
}

}  // namespace

Sector SectorOf(const Map& map, Side side, Point point) {
  const Point centre = map.Bounds().Centre();
  if (point.x == centre.x || point.y == centre.y) return Sector::kBorder;
  const auto shares_quarter = [&](const Zone& zone) {
    const Point middle = zone.area.Centre() - centre;
    return middle.x * (point.x - centre.x) >= 0 && middle.y * (point.y - centre.y) >= 0;
  };
  if (shares_quarter(map.zones[side])) return Sector::kOwn;
  return shares_quarter(map.zones[Other(side)]) ? Sector::kEnemy : Sector::kNeutral;
}

std::array<int, 2> VictoryPoints(const View& view) {
  const bool has_objectives = view.game().mission().HasObjectives();
  return VictoryPoints(view, has_objectives ? HeldObjectives(view) : std::array<ObjectiveSet, 2>{});
}

std::array<int, 2> VictoryPoints(const View& view, const std::array<ObjectiveSet, 2>& held) {
  return {PointsOf(view, 0, held[0]), PointsOf(view, 1, held[1])};
}

int OutcomeNow(const View& view) { return OutcomeOf(view.game(), VictoryPoints(view)); }

int OutcomeOf(const Game& game, const std::array<int, 2>& points) {
  const Mission& mission = game.mission();
  const auto wins = [&](Side side) {
    if (mission.victory.defender_needs_shut_out && side != mission.attacker)
      return points[mission.attacker] == 0;
    return points[side] - points[Other(side)] >= WinningLead(game);
  };
  return static_cast<int>(wins(0)) - static_cast<int>(wins(1));
}

bool IsWipedOut(const View& view, Side side) {
  const UnitSet scorers = Scorers(view.game()) & AllOf(side);
  // An army that has only non-combatants fights on while any is left.
  const UnitSet counted = scorers != 0 ? scorers : view.game().combatants() & AllOf(side);
  return (view.state().in_play & counted) == 0;
}

bool IsDecided(const View& view) {
  return IsWipedOut(view, 0) || IsWipedOut(view, 1) || IsSuddenDeath(view);
}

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
  if (outcome == 0 && IsSuddenDeath(referee)) {
    outcome = OutcomeNow(referee);
  } else if (outcome == 0) {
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
