// Shooting at a unit as it moves (rule 2.5).

#ifndef ORTONA_ENV_RULES_REACTIONS_AMBUSH_H_
#define ORTONA_ENV_RULES_REACTIONS_AMBUSH_H_

#include <optional>

#include "env/rules/kernel/referee.h"

namespace ortona {

struct AmbushChance {
  UnitId ambusher;
  int step;  // Of the mover's route.
};

// The enemies of `mover` that lie in ambush.
UnitSet Ambushers(const View& view, const Piece& mover);

// Of the ambushers not yet asked about this move, the one that would shoot first.
std::optional<AmbushChance> NextAmbush(const View& view, const Piece& mover);

// Brings the mover to the place of the shot, and asks the ambusher's owner.
void OfferAmbush(Referee& referee, int mover, AmbushChance chance);
void SpringAmbush(Referee& referee, const Task& task);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_REACTIONS_AMBUSH_H_
