// Rolling one attack (rules 3.5, 5.2 to 5.4, 6.1 and 6.5).
//
// Dice come in this order: to hit, arm by arm; the hits of each shell; pins;
// then each hit in turn, through all its stages; and last any dice of a volley.

#ifndef ORTONA_ENV_RULES_SHOOTING_ATTACK_H_
#define ORTONA_ENV_RULES_SHOOTING_ATTACK_H_

#include <array>

#include "env/rules/kernel/referee.h"
#include "env/rules/shooting/shot.h"

namespace ortona {

// By salvo.
using Hits = std::array<int, kMaxFiguresPerUnit>;

int RollToHit(Referee& referee, int firer, int target, const Salvo& salvo);
Event SalvoEvent(const Game& game, int firer, int target, const Salvo& salvo, int hits);
void SpendAmmunition(Referee& referee, int firer, const Salvo& salvo);

// Bullets kill only on the spot that they are aimed at. A blast in a room reaches the rest of its
// storey (9.7).
FigureSet FiguresExposed(const View& view, const Piece& target, SpotId aim, bool is_blast);

// The same for an indirect shell on a building, which may burst on another storey.
void BurstOverhead(Referee& referee, const Piece& firer, const Piece& target, SpotId aim,
                   const Attack& attack, const Situation& situation, const Hits& hits);

// Everything that follows the roll to hit, for the part of `target` on `spot`.
void Strike(Referee& referee, int firer, const Piece& target, SpotId spot, const Attack& attack,
            Hits hits, int least_pins = 0);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_SHOOTING_ATTACK_H_
