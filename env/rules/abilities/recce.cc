// Escaping from a shot or a charge (rule 4.3). An ability whose `amount` is 1 may Run to do so.

#include <array>

#include "env/model/setting.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/units.h"
#include "env/rules/movement/movement.h"
#include "env/rules/movement/reasons.h"

namespace ortona {

namespace {

const FlagSetting kMustGainSafety("escape.must_gain_safety", /*if_absent=*/false);
const FlagSetting kMustGainMost("escape.must_gain_most", /*if_absent=*/false);
const FlagSetting kKeepsMoving("escape.shows_its_move", /*if_absent=*/false);

enum class Safety : uint8_t { kNone, kFartherOff, kBetterCover, kOutOfSight };

Safety SafetyAt(const View& view, const Piece& piece, const Piece& enemy, SpotId spot) {
  const Sight sight = view.Look(enemy.now.spot, spot);
  if (!sight.visible()) return Safety::kOutOfSight;
  if (sight.cover > view.Look(enemy.now.spot, piece.now.spot).cover) return Safety::kBetterCover;
  const bool is_farther = SquaredDistance(view.At(enemy), view.board().At(spot)) >
                          SquaredDistance(view.At(enemy), view.At(piece));
  return is_farther ? Safety::kFartherOff : Safety::kNone;
}

}  // namespace

// Wherever it can get to, safer or not.
static SpotSet EscapeRoutes(const View& view, const Task& task) {
  const Piece piece = view.piece(task.unit);
  SpotSet spots = Destinations(view, piece, {Order::kAdvance});
  if (task.amount == 1)
    Destinations(view, piece, {Order::kRun}).ForEach([&](SpotId spot) { spots.Insert(spot); });
  spots.Erase(piece.now.spot);
  return spots;
}

static void ListEscapes(const View& view, const Task& task, ActionList& options) {
  const Piece piece = view.piece(task.unit);
  const Piece enemy = view.piece(task.target);
  SpotSet spots = EscapeRoutes(view, task);
  if (kMustGainSafety(view.rules())) {
    Safety least = Safety::kFartherOff;
    if (kMustGainMost(view.rules()))
      spots.ForEach(
          [&](SpotId spot) { least = std::max(least, SafetyAt(view, piece, enemy, spot)); });
    spots.ForEach([&](SpotId spot) {
      if (SafetyAt(view, piece, enemy, spot) < least) spots.Erase(spot);
    });
  }
  options.push_back(Say(Word::kNo));
  ListSpots(spots, options);
}

static void Escape(Referee& referee, const Task& task, Action spot) {
  if (IsWord(spot)) return;
  const bool runs =
      task.amount == 1 &&
      !Destinations(referee, referee.piece(task.unit), {Order::kAdvance}).Has(ToSpot(spot));
  const Order move = runs ? Order::kRun : Order::kAdvance;
  referee.Report(EventKind::kEscape, task.unit, task.target);
  Dash(referee, task.unit, {move}, ToSpot(spot), Manner::kEvade);
  if (!referee.IsInPlay(task.unit)) return;
  kKeepsMoving(referee.rules()) ? SetOrder(referee, task.unit, move, Reason::kEscape)
                                : SetOrder(referee, task.unit, Order::kDown, Reason::kReaction);
}

static std::string WhyNotEscape(const View& view, const Task& task, Action action) {
  if (IsWord(action) || !EscapeRoutes(view, task).Has(ToSpot(action)))
    return WhyNotDash(view, task, action);
  return kMustGainMost(view.rules())
             ? "It must get out of sight if it can, or else into better cover, or else farther off."
             : "It must make for cover, or away from the enemy.";
}

const Rule kRecceRule(
    Choice{.kind = TaskKind::kEscape,
           .operands = Operands::kUnitAndFirer,
           .takes = {.spots = true},
           .list = ListEscapes,
           .apply = Escape,
           .question = "{other} is about to attack {unit}. Where does it escape to?",
           .labels = {{{Word::kNo, "Stay"}}},
           .why_not = WhyNotEscape,
           .safe_answer = Word::kNo,
           .standing = {"Escape with recce vehicles", std::nullopt, Word::kNo},
           .can_be_offered = true},
    EventType{.kind = EventKind::kEscape, .sentence = "{unit} makes off before it is attacked."});

}  // namespace ortona
