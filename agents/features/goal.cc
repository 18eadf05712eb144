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

Goal::Goal(const Appraisal& appraisal, const Piece& piece) : appraisal_(appraisal), piece_(piece) {
  const View& view = appraisal.view();
  const Mission& mission = view.game().mission();
  is_special_ = piece.id == mission.hunted[piece.side()] || appraisal.HasErrand(piece.id) ||
                mission.BreaksThrough(piece.side());
  if (mission.HasObjectives()) {
    const ObjectiveSet all = ObjectivesInPlay(view);
    const ObjectiveSet untaken = all & ~view.state().mission.taken[piece.side()];
    objectives_ = untaken != 0 ? untaken : all;
  } else {
    enemies_ = view.Enemies(piece);
  }
}

float Goal::InchesOnMission(SpotId spot) const {
  const View& view = appraisal_.view();
  if (piece_.id == view.game().mission().hunted[piece_.side()])
    return InchesToSafety(view, piece_, spot);
  if (appraisal_.HasErrand(piece_.id)) return appraisal_.InchesOfErrand(piece_.id, spot);
  const Map& map = view.game().map();
  const Point outward = Direction(map.zones[Other(piece_.side())].edge);
  const Point at = view.board().At(spot);
  const Length to_edge = Distance(at, map.Bounds().Nearest(at + outward * kMaxWidth));
  return appraisal_.map_analysis().InchesToZone(piece_.unit.type, spot) +
         static_cast<float>(ToInches(to_edge));
}

}  // namespace ortona
