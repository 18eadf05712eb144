// What shells and flames do to buildings (rule 9.1).

#ifndef ORTONA_ENV_RULES_BUILDINGS_BUILDINGS_H_
#define ORTONA_ENV_RULES_BUILDINGS_BUILDINGS_H_

#include <optional>

#include "env/rules/kernel/referee.h"

namespace ortona {

struct Burst {
  SpotId room;
  UnitId victim;  // kNoUnit if the storey is empty.
};

// Where an indirect shell that was aimed at `room` bursts: among `target` if it is
// on that storey, and else among whoever is nearest. Nothing if it is a dud.
std::optional<Burst> RollBurst(Referee& referee, int firer, SpotId room, UnitId target);

// The figures of `piece` that are in any of `buildings`.
FigureSet FiguresIn(const View& view, const Piece& piece, BuildingSet buildings);

// These take in any building that is joined to it (9.11).
void Collapse(Referee& referee, int firer, int building);
// If the building catches fire, everyone in it gets out.
void RollToIgnite(Referee& referee, int firer, int building);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_BUILDINGS_BUILDINGS_H_
