// Firing a shaped charge from a room (rule 9.12).

#ifndef ORTONA_ENV_RULES_SHOOTING_BACK_BLAST_H_
#define ORTONA_ENV_RULES_SHOOTING_BACK_BLAST_H_

#include "env/rules/kernel/referee.h"
#include "env/rules/shooting/shot.h"

namespace ortona {

// Whether `weapon`, fired from `spot`, endangers those who are there.
inline bool HasBackBlast(const View& view, const Weapon& weapon, SpotId spot) {
  return weapon.back_blast && view.board().IsRoom(spot) &&
         view.rules().buildings == Buildings::kRooms;
}

// The roll that kills a figure of `unit` in that room. 7 if none does.
int ScoreOfBackBlast(const View& view, const Unit& unit, SpotId room);

// Has any back blast of `attack` follow it.
void AwaitBackBlast(Referee& referee, const Piece& firer, const Attack& attack);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_SHOOTING_BACK_BLAST_H_
