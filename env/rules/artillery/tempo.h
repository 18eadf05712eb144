// When a gun may take its order: Dial In, Setting Up and slow loading (rules 10.8 and 10.9).

#ifndef ORTONA_ENV_RULES_ARTILLERY_TEMPO_H_
#define ORTONA_ENV_RULES_ARTILLERY_TEMPO_H_

#include "env/rules/kernel/referee.h"

namespace ortona {

bool IsCumbersome(const View& view, const Piece& piece);

// The units of `side` that may take the die that was drawn. Some always may.
UnitSet UnitsFreeToAct(const View& view, Side side);

// Moves the counter on for the activation that has just ended, if one has.
void EndActivation(Referee& referee);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ARTILLERY_TEMPO_H_
