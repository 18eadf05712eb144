#include "agents/rl/potential.h"

#include <algorithm>

#include "env/rules/missions/mission.h"

namespace ortona {
namespace {

constexpr float kPerWinningLead = 0.25F;
constexpr float kForTheWholeArmy = 1.0F;
constexpr float kForBeingThere = 0.5F;
constexpr Length kFarOff = Inches(24);

// From 1 at an objective, or in the zone that it is making for, down to 0.
float Nearness(const View& view, int unit) {
  const Mission& mission = view.game().mission();
  const Map& map = view.game().map();
  const Point at = view.At(unit);
  Length gap = kFarOff;
  if (mission.HasObjectives()) {
    for (const Objective& objective : map.objectives)
      gap = std::min(gap, Distance(at, objective.at));
  } else if (mission.BreaksThrough(SideOf(unit))) {
    gap = std::min(gap, Distance(at, map.zones[Other(mission.attacker)].area.Nearest(at)));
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
