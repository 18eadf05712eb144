#include "agents/rl/potential.h"

#include <algorithm>

#include "env/rules/kernel/arrivals.h"
#include "env/rules/missions/feats.h"
#include "env/rules/missions/mission.h"

namespace ortona {
namespace {

constexpr float kPerWinningLead = 0.25F;
constexpr float kForTheWholeArmy = 1.0F;
constexpr float kForBeingThere = 0.5F;
constexpr Length kFarOff = Inches(24);

// Where the marker, the base or the commander is that it is after. With the marker, its own edge.
std::optional<Point> PrizeOf(const View& view, int unit) {
  const Mission& mission = view.game().mission();
  if (!mission.HasFeats()) return std::nullopt;
  const Map& map = view.game().map();
  const State& state = view.state();
  const Side side = SideOf(unit);
  if (BearsMarker(view, view.piece(unit)))
    return map.Bounds().Nearest(view.At(unit) + Direction(map.zones[side].edge) * kMaxWidth);
  for (const std::optional<int> token : {MarkerToken(state), BaseToken(state, Other(side))}) {
    if (token) return state.tokens[*token].at.point();
  }
  for (const UnitId other : {MarkerCarrier(state), mission.hunted[Other(side)]}) {
    if (other != kNoUnit && view.IsOnTable(other)) return view.At(other);
  }
  return std::nullopt;
}

// From 1 at what it is making for, down to 0.
float Nearness(const View& view, int unit) {
  const Mission& mission = view.game().mission();
  const Map& map = view.game().map();
  const Point at = view.At(unit);
  const Scoring& scoring = mission.ScoringOf(SideOf(unit));
  Length gap = kFarOff;
  if (mission.HasObjectives()) {
    for (const int objective : Members(ObjectivesInPlay(view)))
      gap = std::min(gap, Distance(at, map.objectives[objective].at));
  } else if (scoring.SeeksFarZone() || scoring.enemy_quarter) {
    gap = std::min(gap, Distance(at, map.zones[Other(SideOf(unit))].area.Nearest(at)));
  } else if (const std::optional<Point> prize = PrizeOf(view, unit)) {
    gap = std::min(gap, Distance(at, *prize));
  }
  return 1 - static_cast<float>(gap) / kFarOff;
}

float Standing(const View& view, Side side) {
  const UnitSet units = view.game().combatants() & AllOf(side);
  float standing = 0;
  for (const int id : Members(units & view.state().in_play)) {
    const Piece piece = view.piece(id);
    standing += kForTheWholeArmy * static_cast<float>(piece.strength()) /
                static_cast<float>(Count(piece.unit.figures));
    if (view.IsOnTable(id)) standing += kForBeingThere * Nearness(view, id);
  }
  standing +=
      (kForTheWholeArmy + kForBeingThere) * static_cast<float>(Count(units & view.state().exited));
  return standing / static_cast<float>(Count(units));
}

}  // namespace

float Potential(const View& view) {
  if (view.state().is_over()) return 0;
  const auto [blue, red] = VictoryPoints(view);
  return kPerWinningLead * static_cast<float>(blue - red) /
             static_cast<float>(WinningLead(view.game())) +
         Standing(view, 0) - Standing(view, 1);
}

}  // namespace ortona
