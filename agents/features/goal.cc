#include "agents/features/goal.h"

#include <algorithm>

#include "env/rules/missions/objectives.h"

namespace ortona {
namespace {

// A hunted commander is content this far from the enemy.
constexpr float kInchesOfSafety = 30;

float InchesToSafety(const View& view, const Piece& piece, SpotId spot) {
  float nearest = kInchesOfSafety;
  for (const int enemy : Members(view.Enemies(piece))) {
    nearest = std::min(
        nearest, static_cast<float>(ToInches(Distance(view.board().At(spot), view.At(enemy)))));
  }
  return kInchesOfSafety - nearest;
}

}  // namespace

float InchesToGoal(const Appraisal& appraisal, const Piece& piece, SpotId spot) {
  const View& view = appraisal.view();
  const Mission& mission = view.game().mission();
  if (piece.id == mission.hunted[piece.side()]) return InchesToSafety(view, piece, spot);
  if (appraisal.HasErrand(piece.id)) return appraisal.InchesOfErrand(piece.id, spot);
  if (mission.BreaksThrough(piece.side())) {
    const Map& map = view.game().map();
    const Point outward = Direction(map.zones[Other(piece.side())].edge);
    const Point at = view.board().At(spot);
    const Length to_edge = Distance(at, map.Bounds().Nearest(at + outward * kMaxWidth));
    return appraisal.map_analysis().InchesToZone(piece.unit.type, spot) +
           static_cast<float>(ToInches(to_edge));
  }
  float nearest = 200;
  if (mission.HasObjectives()) {
    const ObjectiveSet all = ObjectivesInPlay(view);
    const ObjectiveSet untaken = all & ~view.state().mission.taken[piece.side()];
    for (const int objective : Members(untaken != 0 ? untaken : all)) {
      nearest =
          std::min(nearest, appraisal.map_analysis().InchesTo(piece.unit.type, objective, spot));
    }
    return nearest;
  }
  for (const int enemy : Members(view.Enemies(piece))) {
    const Length beyond_short_range =
        Distance(view.board().At(spot), view.At(enemy)) - piece.unit.longest_range / 2;
    nearest = std::min(nearest, static_cast<float>(ToInches(std::max(0, beyond_short_range))));
  }
  return nearest;
}

}  // namespace ortona
