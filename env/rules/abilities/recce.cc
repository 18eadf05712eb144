#include "env/rules/abilities/recce.h"

#include "env/rules/movement/movement.h"
#include "env/rules/orders/orders.h"

namespace ortona {

void ListEscapes(const View& view, const Task& task, ActionList& options) {
  const Piece piece = view.piece(task.unit);
  SpotSet spots = Destinations(view, piece, {Order::kAdvance});
  spots.Erase(piece.now.spot);
  options.push_back(Say(Word::kNo));
  ListSpots(spots, options);
}

void Escape(Referee& referee, const Task& task, Action spot) {
  if (IsWord(spot)) return;
  referee.Report(EventKind::kEscape, task.unit, task.target);
  Dash(referee, task.unit, {Order::kAdvance}, ToSpot(spot), Manner::kEvade);
  SetOrder(referee, task.unit, Order::kDown, Reason::kReaction);
}

}  // namespace ortona
