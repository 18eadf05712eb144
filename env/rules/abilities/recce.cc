// Escaping from a shot (rule 4.3).

#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/units.h"
#include "env/rules/movement/movement.h"
#include "env/rules/movement/reasons.h"

namespace ortona {

static void ListEscapes(const View& view, const Task& task, ActionList& options) {
  const Piece piece = view.piece(task.unit);
  SpotSet spots = Destinations(view, piece, {Order::kAdvance});
  spots.Erase(piece.now.spot);
  options.push_back(Say(Word::kNo));
  ListSpots(spots, options);
}

static void Escape(Referee& referee, const Task& task, Action spot) {
  if (IsWord(spot)) return;
  referee.Report(EventKind::kEscape, task.unit, task.target);
  Dash(referee, task.unit, {Order::kAdvance}, ToSpot(spot), Manner::kEvade);
  SetOrder(referee, task.unit, Order::kDown, Reason::kReaction);
}

const Rule kRecceRule(
    Choice{.kind = TaskKind::kEscape,
           .operands = Operands::kUnitAndFirer,
           .takes = {.spots = true},
           .list = ListEscapes,
           .apply = Escape,
           .question = "{other} is about to shoot at {unit}. Where does it escape to?",
           .labels = {{{Word::kNo, "Stay"}}},
           .why_not = WhyNotDash,
           .safe_answer = Word::kNo,
           .standing = {"Escape with recce vehicles", std::nullopt, Word::kNo},
           .can_be_offered = true},
    EventType{.kind = EventKind::kEscape, .sentence = "{unit} makes off before the shot."});

}  // namespace ortona
