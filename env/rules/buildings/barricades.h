// Blocking openings with furniture (rule 9.8).

#ifndef ORTONA_ENV_RULES_BUILDINGS_BARRICADES_H_
#define ORTONA_ENV_RULES_BUILDINGS_BARRICADES_H_

#include "env/model/action.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

// Whether an order that `piece` begins now may end with barricades.
inline bool MayBarricade(const View& view, const Piece& piece) {
  return view.rules().buildings == Buildings::kRooms && view.IsOnTable(piece.id) &&
         view.FiguresWhere(piece, [&](SpotId spot) { return view.board().IsRoom(spot); }) != 0;
}

// The room of `piece` whose furniture would block `opening`, if it can be blocked.
std::optional<int> RoomToBarricadeFrom(const View& view, const Piece& piece, int opening);

void Barricade(Referee& referee, const Task& task, Action opening);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_BUILDINGS_BARRICADES_H_
