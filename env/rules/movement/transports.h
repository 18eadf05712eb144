// Boarding, leaving and losing a transport (rule 4.2).

#ifndef ORTONA_ENV_RULES_MOVEMENT_TRANSPORTS_H_
#define ORTONA_ENV_RULES_MOVEMENT_TRANSPORTS_H_

#include "env/rules/kernel/referee.h"

namespace ortona {

// How many more men it can take.
int SeatsLeft(const View& view, int transport);

// The friends that a Run by `piece` can board.
UnitSet TransportsToBoard(const View& view, const Piece& piece);

// Puts the unit in the transport on its spot. Returns false if that has gone.
bool Embark(Referee& referee, int unit);
void Dismount(Referee& referee, int unit);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_MOVEMENT_TRANSPORTS_H_
