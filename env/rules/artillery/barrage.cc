// An artillery observer's barrage (rule 6.4).

#include <algorithm>

#include "env/rules/artillery/aim_points.h"
#include "env/rules/artillery/shelling.h"
#include "env/rules/kernel/actions.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/tokens.h"

namespace ortona {
namespace {

const NumberSetting kAstrayUpTo("barrage.astray_up_to", {0, 6}, /*if_absent=*/1);
const NumberSetting kLateUpTo("barrage.late_up_to", {0, 6}, /*if_absent=*/3);
const LengthSetting kStray("barrage.stray", {0, 48 * kInch}, /*if_absent=*/24 * kInch);

constexpr FieldOfFire kInSight{.needs_sight = true};

void Fall(Referee& referee, int observer, Point at) {
  referee.edit().impact = {.radius = static_cast<uint8_t>(referee.Sum(
                               Purpose::kBarrage, observer, referee.rules().barrage.radius))};
  BeginShelling(referee, observer, 0, at);
}

}  // namespace

static bool CanCallBarrage(const View& view, const Piece& piece) {
  return piece.unit.is_observer && !Has(view.state().called, piece.id) && !piece.HasAdvanced() &&
         HasSpareToken(view.state()) && HasAimPoint(view, piece, kInSight);
}

static void ListBarragePoints(const View& view, const Task& task, ActionList& options) {
  ListAimPoints(view, view.piece(task.unit), kInSight, options);
}

static void CallBarrage(Referee& referee, const Task& task, Action spot) {
  Insert(referee.edit().called, task.unit);
  PlaceToken(referee, {Mark::At(referee.board().At(ToSpot(spot))), TokenKind::kBarrage, task.unit,
                       static_cast<uint8_t>(referee.rules().barrage.radius.TwiceMean())});
  CountActions(referee, task.unit, 1);
}

// At the start of a turn: has each barrage that was called rolled for.
static void AwaitBarrages(Referee& referee) {
  if (referee.state().num_tokens == 0) return;
  bool any = false;
  for (Token& token : referee.edit().tokens) {
    token.is_marked = token.kind == TokenKind::kBarrage;
    any = any || token.is_marked;
  }
  if (any) referee.Push({.kind = TaskKind::kBarrages});
}

static void RollForBarrage(Referee& referee, const Task& task) {
  State& state = referee.edit();
  Token* due = std::ranges::find_if(state.tokens, [](const Token& token) {
    return token.kind == TokenKind::kBarrage && token.is_marked;
  });
  if (due == state.tokens.end()) return;
  referee.Push(task);
  due->is_marked = false;
  const Token barrage = *due;
  const int roll = referee.Die(Purpose::kBarrage, barrage.unit);
  Timing timing = roll <= kLateUpTo(referee.rules()) ? Timing::kLate : Timing::kOnTime;
  if (roll <= kAstrayUpTo(referee.rules())) timing = Timing::kAstray;
  referee.Report(EventKind::kBarrage, barrage.unit, kNoUnit, barrage.at.x, barrage.at.y, timing);
  if (timing == Timing::kLate) return;
  RemoveToken(state, static_cast<int>(due - state.tokens.begin()));
  if (timing == Timing::kOnTime) return Fall(referee, barrage.unit, barrage.at.point());
  state.impact = {.at = barrage.at};
  referee.Push({.kind = TaskKind::kStrayBarrage,
                .side = static_cast<uint8_t>(Other(SideOf(barrage.unit))),
                .unit = barrage.unit});
}

static void ListStrayPoints(const View& view, const Task&, ActionList& options) {
  const Board& board = view.board();
  const Point called = view.state().impact.at.point();
  for (int spot = 0; spot < board.first_doorstep(); ++spot) {
    if (Within(board.At(spot), called, kStray(view.rules())) ||
        spot == board.NearestLatticeSpot(called))
      options.push_back(SpotAction(spot));
  }
}

static void SendAstray(Referee& referee, const Task& task, Action spot) {
  Fall(referee, task.unit, referee.board().At(ToSpot(spot)));
}

static WordSet OfferBarrage(const View& view, const Piece& firer, int group) {
  return OfferIf(group == 0 && CanCallBarrage(view, firer), Word::kBarrage);
}

static void BeginBarrage(Referee& referee, const Piece& firer, int, Word) {
  referee.Push(TaskKind::kBarrage, firer.id);
}

const Rule kBarrageRule(
    SpecialShot{OfferBarrage, BeginBarrage, /*replaces_shooting=*/Word::kBarrage},
    OnTurnStart{AwaitBarrages, /*rank=*/30},
    Choice{.kind = TaskKind::kBarrage,
           .takes = {.spots = true},
           .list = ListBarragePoints,
           .apply = CallBarrage,
           .question = "Where does {unit} call the barrage?",
           .refusal = "It is out of sight or range."},
    Choice{.kind = TaskKind::kStrayBarrage,
           .takes = {.spots = true},
           .list = ListStrayPoints,
           .apply = SendAstray,
           .question = "The barrage of {unit} goes astray. Where does it fall?",
           .refusal = "It cannot be moved so far.",
           .outlives_unit = true},
    Procedure{.kind = TaskKind::kBarrages, .operands = Operands::kNone, .run = RollForBarrage},
    EventType{
        .kind = EventKind::kBarrage,
        .fields = {
            {{"x", FieldType::kLength}, {"y", FieldType::kLength}, NamedField<Timing>("timing")}}});

}  // namespace ortona
