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
  UnitId spotter = kNoUnit;  // Whose sight will do instead.
};

inline FieldOfFire FieldOf(const Arm& arm, Length least) {
  return {.least = least,
          .most = least > 0 ? arm.weapon.LongestRange() : arm.weapon.range,
          .arcs = arm.arcs};
}

// By range and arc alone.
bool Covers(const View& view, const Piece& firer, const FieldOfFire& field, Point point);

// Aim points are the spots of the lattice, and where sight is needed the rooms too.
bool CanAimAt(const View& view, const Piece& firer, const FieldOfFire& field, SpotId spot);
bool HasAimPoint(const View& view, const Piece& firer, const FieldOfFire& field);
void ListAimPoints(const View& view, const Piece& firer, const FieldOfFire& field,
                   ActionList& options);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ARTILLERY_AIM_POINTS_H_
