// What shells and flames do to buildings (rules 9.1, 9.13 and 9.16).

#ifndef ORTONA_ENV_RULES_BUILDINGS_BUILDINGS_H_
#define ORTONA_ENV_RULES_BUILDINGS_BUILDINGS_H_

#include <optional>

#include "env/rules/kernel/referee.h"

namespace ortona {

// Whether `spot` is a room of a concrete building.
inline bool IsBunker(const View& view, SpotId spot) {
  return view.board().IsRoom(spot) &&
         view.game().map().buildings[view.board().spot(spot).building].material ==
             Material::kConcrete;
}
BuildingSet WithoutBunkers(const View& view, BuildingSet buildings);

struct Burst {
  SpotId room;
  UnitId victim;  // kNoUnit if the storey is empty.
};

// Where an indirect shell that was aimed at `room` bursts: among `target` if it is
// on that storey, and else among whoever is nearest. Nothing if it is a dud.
std::optional<Burst> RollBurst(Referee& referee, int firer, SpotId room, UnitId target);

// The figures of `piece` that are in any of `buildings`.
FigureSet FiguresIn(const View& view, const Piece& piece, BuildingSet buildings);

// If the building catches fire, so does any that is joined to it (9.11), and everyone gets out.
void RollToIgnite(Referee& referee, int firer, int building);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_BUILDINGS_BUILDINGS_H_
