// The points of the table that a weapon or an observer can aim at.

#ifndef ORTONA_ENV_RULES_ARTILLERY_AIM_POINTS_H_
#define ORTONA_ENV_RULES_ARTILLERY_AIM_POINTS_H_

#include "env/model/action.h"
#include "env/rules/kernel/view.h"

namespace ortona {

struct FieldOfFire {
  Length least = 0;
  Length most = kMaxWidth + kMaxDepth;
  Arcs arcs = kAllRound;
  bool needs_sight = false;
  bool needs_lane = false;  // With no friend in the way (1.7). It needs sight too.
  UnitSet spotters = 0;     // Whose sight will do instead.
};

inline FieldOfFire FieldOf(const Arm& arm, Length least) {
  return {.least = least,
          .most = least > 0 ? arm.weapon.LongestRange() : arm.weapon.range,
          .arcs = arm.arcs};
}

// By range and arc alone.
bool Covers(const View& view, const Piece& firer, const FieldOfFire& field, Point point);

// Whether no friend stands in the way of a direct shot at `spot`.
bool HasLane(const View& view, const Piece& firer, SpotId spot);

// Aim points are the spots of the lattice, and where sight is needed the rooms too.
bool CanAimAt(const View& view, const Piece& firer, const FieldOfFire& field, SpotId spot);
bool HasAimPoint(const View& view, const Piece& firer, const FieldOfFire& field);
void ListAimPoints(const View& view, const Piece& firer, const FieldOfFire& field,
                   ActionList& options);

// The spots of the lattice within `range` of `point`, and always the nearest one.
void ListSpotsNear(const Board& board, Point point, Length range, ActionList& options);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ARTILLERY_AIM_POINTS_H_
