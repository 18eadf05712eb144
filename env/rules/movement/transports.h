// Boarding and leaving a transport, a tow or a tank (rules 4.2, 4.4 and 4.5).

#ifndef ORTONA_ENV_RULES_MOVEMENT_TRANSPORTS_H_
#define ORTONA_ENV_RULES_MOVEMENT_TRANSPORTS_H_

#include "env/rules/kernel/referee.h"

namespace ortona {

// How many more men it can take.
int SeatsLeft(const View& view, int transport);

// Whether it takes `piece`, beside whoever else is aboard.
bool HasRoomFor(const View& view, int transport, const Piece& piece);

// The friends that a Run by `piece` can board.
UnitSet TransportsToBoard(const View& view, const Piece& piece);

// Whether `piece` is an empty transport that would be lost if the turn ended now (4.2).
bool IsCutOff(const View& view, const Piece& piece);

// Puts the unit in the transport on its spot. Returns false if that has gone.
bool Embark(Referee& referee, int unit);
void Dismount(Referee& referee, int unit);

// Forces a passenger out, to the nearest free spot, and Down.
void PutDown(Referee& referee, int unit);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_MOVEMENT_TRANSPORTS_H_
