// Barbed wire, which tracks crush and engineers cut (docs/maps.md). env/model/gaits.cc says whom it
// stops.

#ifndef ORTONA_ENV_RULES_REACTIONS_WIRE_H_
#define ORTONA_ENV_RULES_REACTIONS_WIRE_H_

#include "env/rules/kernel/referee.h"

namespace ortona {

// The most that one vehicle or one cut removes.
Length WireSection(const Ruleset& rules);

// Takes away a section that `unit` has driven over.
void CrushWire(Referee& referee, int unit, int wire);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_REACTIONS_WIRE_H_
