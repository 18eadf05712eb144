#include "env/rules/artillery/adjusting.h"

#include <algorithm>

#include "env/rules/artillery/ordnance.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/tokens.h"

namespace ortona {
namespace {

// Where the token on `from` may go: anywhere near, or only to where `gun` can fire at it.
SpotSet Adjustments(const View& view, const Piece& piece, SpotId from, const Arm* gun) {
  const Board& board = view.board();
  const Length reach = view.rules().tokens.adjust;
  const Box around = Box{board.At(from), board.At(from)}.Grown(reach);
  SpotSet spots(board);
  for (int spot = board.NearestLatticeSpot(around.low);
       spot <= board.NearestLatticeSpot(around.high); ++spot) {
    if (spot != from && Within(board.At(from), board.At(spot), reach) &&
        (gun == nullptr || Covers(view, piece, IndirectField(view.rules(), *gun), board.At(spot))))
      spots.Insert(spot);
  }
  return spots;
}

SpotSet TokensToAdjust(const View& view, const Piece& piece, const Arm* gun) {
  SpotSet spots(view.board());
  for (const Token& token : view.state().placed_tokens()) {
    if (!IsBlastTokenOf(token, piece.side()) || token.is_marked) continue;
    const SpotId spot = view.board().NearestLatticeSpot(token.at.point());
    if (gun == nullptr || !Adjustments(view, piece, spot, gun).empty()) spots.Insert(spot);
  }
  return spots;
}

// The gun that is about to fire, if it has nothing to fire at until a token is brought in.
const Arm* GunInNeed(const View& view, const Task& task) {
  if (task.arms == 0) return nullptr;
  const Piece firer = view.piece(task.unit);
  const Arm& gun = firer.unit.arms[Lowest(task.arms)];
  return FiresIndirectly(view, firer, gun) && TokensInField(view, firer, gun).empty() ? &gun
                                                                                      : nullptr;
}

}  // namespace

bool CanBringTokenIn(const View& view, const Piece& firer, const Arm& gun) {
  return !view.IsInside(firer) && !TokensToAdjust(view, firer, &gun).empty();
}

static bool HasTokenToAdjust(const View& view, Side side) {
  return std::ranges::any_of(view.state().placed_tokens(),
                             [&](const Token& token) { return IsBlastTokenOf(token, side); });
}

static void ListTokensToAdjust(const View& view, const Task& task, ActionList& options) {
  const Arm* in_need = GunInNeed(view, task);
  // A radio that was used for it has already said yes.
  if (task.arms != 0 && in_need == nullptr) options.push_back(Say(Word::kNo));
  ListSpots(TokensToAdjust(view, view.piece(task.unit), in_need), options);
}

static void ChooseTokenToAdjust(Referee& referee, const Task& task, Action spot) {
  if (IsWord(spot)) return;
  if (task.amount > 1)
    referee.Push(TaskKind::kAdjust, task.unit, kNoUnit, task.amount - 1, task.arms);
  referee.Push({.kind = TaskKind::kAdjustTo,
                .side = task.side,
                .unit = task.unit,
                .arms = task.arms,
                .spot = ToSpot(spot)});
}

static void ListAdjustments(const View& view, const Task& task, ActionList& options) {
  ListSpots(Adjustments(view, view.piece(task.unit), task.spot, GunInNeed(view, task)), options);
}

static void Adjust(Referee& referee, const Task& task, Action spot) {
  Token& token = referee.edit().tokens[BlastTokenAt(referee, task.side, task.spot)];
  if (token.kind != TokenKind::kBlast) return;
  token.at = Mark::At(referee.board().At(ToSpot(spot)));
  token.is_marked = true;
  referee.Report(EventKind::kAdjust, task.unit, kNoUnit, task.spot, ToSpot(spot));
}

static WordSet OfferRadio(const View& view, const Piece& firer, int group) {
  return OfferIf(group == 0 && firer.unit.has_radio && HasTokenToAdjust(view, firer.side()),
                 Word::kAdjust);
}

static void BeginRadio(Referee& referee, const Piece& firer, int, Word) {
  referee.Push(TaskKind::kAdjust, firer.id, kNoUnit, 1);
}

const Rule kAdjustingRule(SpecialShot{OfferRadio, BeginRadio, /*replaces_shooting=*/Word::kAdjust},
                          Choice{
                              .kind = TaskKind::kAdjust,
                              .takes = {.spots = true},
                              .list = ListTokensToAdjust,
                              .apply = ChooseTokenToAdjust,
                              .question = "{unit} may adjust a blast token. Which?",
                              .labels = {{{Word::kNo, "Leave them"}}},
                              .refusal = "None of your tokens that may yet be adjusted is there.",
                              .safe_answer = Word::kNo},
                          Choice{.kind = TaskKind::kAdjustTo,
                                 .takes = {.spots = true},
                                 .list = ListAdjustments,
                                 .apply = Adjust,
                                 .question = "Where does the token move to?",
                                 .refusal = "It cannot be moved so far."},
                          EventType{
                              .kind = EventKind::kAdjust,
                              .fields = {{{"from", FieldType::kSpot}, {"to", FieldType::kSpot}}},
                              .sentence = "It adjusts the token at {from} to {to}."});

}  // namespace ortona
