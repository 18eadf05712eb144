// Making openings in walls, with shells or grenades (rules 9.10 and 9.11).

#ifndef ORTONA_ENV_RULES_SHOOTING_BREACHES_H_
#define ORTONA_ENV_RULES_SHOOTING_BREACHES_H_

#include "env/model/action.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

// The first of `arms` that can fire HE at a wall now, or none.
ArmSet BreachingArm(const View& view, const Piece& firer, ArmSet arms);
bool CanShootAtWall(const View& view, const Piece& firer, const Arm& arm, int wall);

// Appends the wall points that a Run by `piece` can hole.
void ListMouseHoles(const View& view, const Piece& piece, ActionList& options);
// Makes the hole, and asks where the unit goes through it.
void MouseHole(Referee& referee, int unit, int wall);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_SHOOTING_BREACHES_H_
