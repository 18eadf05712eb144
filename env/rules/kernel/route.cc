#include "env/rules/kernel/route.h"

#include <algorithm>

namespace ortona {

// It works back from the destination, so that ways which meet share their steps.
void AddWay(const Way& way, FigureSet figures, const Placement& ends, Route& route) {
  FigureSet passers = 0;
  Group* next = route.end();
  for (int index = way.size() - 1; index >= 0; --index) {
    for (const int figure : Members(figures)) {
      if (ends.places[figure] == way[index] || index == 0) Insert(passers, figure);
    }
    Group* const shared = std::ranges::find(route.begin(), next, way[index], &Group::spot);
    if (shared != next) {
      next = shared;
      next->figures |= passers;
    } else if (passers != 0 && !route.full()) {
      route.push_back({way[index], passers});
      std::rotate(next, route.end() - 1, route.end());
    }
  }
}

Move MoveAlong(const Piece& piece, SpotId from, const Route& route, const Placement& ends) {
  Move move{.from = from, .to = ends.spot, .unit = piece.id};
  for (const auto& [spot, figures] : route) {
    move.passers[move.steps] = figures;
    move.route[move.steps++] = spot;
  }
  for (const int figure : Members(piece.now.figures)) {
    if (ends.places[figure] != ends.spot)
      move.ends[figure] = static_cast<SpotId>(ends.places[figure] + 1);
  }
  return move;
}

Placement PlacementAt(const View& view, const Piece& mover, int step) {
  const Move& move = view.state().move;
  Placement placement = PlacementOf(view, mover);
  placement.spot = move.route[step];
  for (int passed = 0; passed <= step; ++passed) {
    for (const int figure : Members(move.passers[passed]))
      placement.places[figure] = move.route[passed];
  }
  return placement;
}

Placement PlacementAtEnd(const Move& move) {
  Placement placement{move.to, {}};
  std::ranges::transform(move.ends, placement.places.begin(), [&](SpotId end) {
    return end == 0 ? move.to : static_cast<SpotId>(end - 1);
  });
  return placement;
}

FigureSet Renumbered(FigureSet some, FigureSet left) {
  FigureSet renumbered = 0;
  for (const int figure : Members(some & left))
    Insert(renumbered, Count(left & FirstN<FigureSet>(figure)));
  return renumbered;
}

void Renumber(FigureSet left, Move& move) {
  for (FigureSet& passers : move.passers) passers = Renumbered(passers, left);
  int number = 0;
  for (const int figure : Members(left)) move.ends[number++] = move.ends[figure];
}

}  // namespace ortona
