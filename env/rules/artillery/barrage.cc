#include "env/rules/artillery/barrage.h"

#include "env/rules/artillery/aim_points.h"
#include "env/rules/artillery/drift.h"
#include "env/rules/artillery/observers.h"
#include "env/rules/artillery/shelling.h"
#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/actions.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/tokens.h"

namespace ortona {
namespace {

const NumberSetting kAstrayUpTo("barrage.astray_up_to", {0, 6}, /*if_absent=*/1);
const NumberSetting kLateUpTo("barrage.late_up_to", {0, 6}, /*if_absent=*/3);
const LengthSetting kStray("barrage.stray", {0, 48 * kInch}, /*if_absent=*/24 * kInch);
// With any, a barrage that goes astray moves this far at random, and the opponent has no say.
const DiceSetting kScatter("barrage.scatter", /*if_absent=*/{});
const LengthSetting kMoveWhenLate("barrage.move_when_late", {0, 48 * kInch}, /*if_absent=*/0);
const NumberSetting kSmokeRadius("barrage.smoke_radius", {0, 24}, /*if_absent=*/0);

constexpr FieldOfFire kInSight{.needs_sight = true};

Token BarrageToken(const Ruleset& rules, TokenKind kind, int observer, Point at) {
  return {Mark::At(at), kind, static_cast<UnitId>(observer),
          static_cast<uint8_t>(BarrageAcross(rules, kind))};
}

void Fall(Referee& referee, TokenKind kind, int observer, Point at) {
  if (kind == TokenKind::kSmokeBarrage) {
    Token cloud = BarrageToken(referee.rules(), kind, observer, at);
    cloud.kind = TokenKind::kSmoke;
    referee.edit().impact = {};
    return PlaceToken(referee, cloud);
  }
  const int radius = RollBest(referee, Purpose::kBarrage, observer, referee.rules().barrage.radius,
                              HasPerk(referee.piece(observer), Perk::kWideBarrage));
  referee.edit().impact = {.radius = static_cast<uint8_t>(radius)};
  BeginShelling(referee, observer, 0, at);
}

void GoAstray(Referee& referee, const Token& barrage) {
  if (const DiceSum scatter = kScatter(referee.rules()); scatter.Max() > 0) {
    const Point to = barrage.at.point() + RollScatter(referee, barrage.unit, scatter);
    return Fall(referee, barrage.kind, barrage.unit, referee.game().map().Bounds().Nearest(to));
  }
  referee.edit().impact = {.at = barrage.at};
  referee.Push(OpponentsChoice(TaskKind::kStrayBarrage, barrage.unit, BarrageAmount(barrage.kind)));
}

bool CanCallBarrage(const View& view, const Piece& piece, int group) {
  return group == 0 && MayCall(view, piece, Calling::kArtillery) &&
         HasAimPoint(view, piece, kInSight);
}

}  // namespace

int BarrageAcross(const Ruleset& rules, TokenKind kind) {
  return kind == TokenKind::kBarrage ? rules.barrage.radius.TwiceMean() : 2 * kSmokeRadius(rules);
}

static void ListBarragePoints(const View& view, const Task& task, ActionList& options) {
  ListAimPoints(view, view.piece(task.unit), kInSight, options);
}

static void CallBarrage(Referee& referee, const Task& task, Action spot) {
  Insert(referee.edit().called, task.unit);
  PlaceToken(referee, BarrageToken(referee.rules(), BarrageKind(task), task.unit,
                                   referee.board().At(ToSpot(spot))));
  CountActions(referee, task.unit, 1);
}

static void AwaitBarrages(Referee& referee) { AwaitCalls(referee, TaskKind::kBarrages, IsBarrage); }

static void RollForBarrage(Referee& referee, const Task& task) {
  const std::optional<int> due = TakeDueCall(referee, task, IsBarrage);
  if (!due) return;
  const Ruleset& rules = referee.rules();
  const Token barrage = referee.state().tokens[*due];
  const Timing timing =
      TimingOf(referee.Die(Purpose::kBarrage, barrage.unit), kAstrayUpTo(rules), kLateUpTo(rules));
  referee.Report(
      barrage.kind == TokenKind::kBarrage ? EventKind::kBarrage : EventKind::kSmokeBarrage,
      barrage.unit, kNoUnit, barrage.at.x, barrage.at.y, timing);
  if (timing == Timing::kLate) {
    if (kMoveWhenLate(rules) > 0)
      referee.Push(TaskKind::kMoveBarrage, barrage.unit, kNoUnit, BarrageAmount(barrage.kind));
    return;
  }
  RemoveToken(referee.edit(), *due);
  if (timing == Timing::kAstray) return GoAstray(referee, barrage);
  Fall(referee, barrage.kind, barrage.unit, barrage.at.point());
}

static void ListStrayPoints(const View& view, const Task&, ActionList& options) {
  ListSpotsNear(view.board(), view.state().impact.at.point(), kStray(view.rules()), options);
}

static void SendAstray(Referee& referee, const Task& task, Action spot) {
  Fall(referee, BarrageKind(task), task.unit, referee.board().At(ToSpot(spot)));
}

static void ListNewBarragePoints(const View& view, const Task& task, ActionList& options) {
  const std::optional<int> late = FindToken(view.state(), BarrageKind(task), task.unit);
  if (!late || !view.IsOnTable(task.unit)) return;
  const Point called = view.state().tokens[*late].at.point();
  options.push_back(Say(Word::kNo));
  for (int spot = 0; spot < view.board().num_spots(); ++spot) {
    const Point at = view.board().At(spot);
    const bool is_aim_point = spot < view.board().first_doorstep() || view.board().IsRoom(spot);
    if (is_aim_point && at != called && Within(at, called, kMoveWhenLate(view.rules())) &&
        CanAimAt(view, view.piece(task.unit), kInSight, spot))
      options.push_back(SpotAction(spot));
  }
}

static void MoveBarrage(Referee& referee, const Task& task, Action spot) {
  const std::optional<int> late = FindToken(referee.state(), BarrageKind(task), task.unit);
  if (IsWord(spot) || !late) return;
  const Point to = referee.board().At(ToSpot(spot));
  referee.edit().tokens[*late].at = Mark::At(to);
  referee.Report(EventKind::kMoveBarrage, task.unit, kNoUnit, to.x, to.y);
}

static WordSet OfferBarrage(const View& view, const Piece& firer, int group) {
  return OfferIf(CanCallBarrage(view, firer, group), Word::kBarrage);
}

static WordSet OfferSmokeBarrage(const View& view, const Piece& firer, int group) {
  return OfferIf(firer.unit.is_observer && kSmokeRadius(view.rules()) > 0 &&
                     CanCallBarrage(view, firer, group),
                 Word::kSmokeBarrage);
}

static void BeginBarrage(Referee& referee, const Piece& firer, int, Word word) {
  referee.Push(word == Word::kBarrage ? TaskKind::kBarrage : TaskKind::kSmokeBarrage, firer.id);
}

constexpr std::array<EventField, 4> kArrivalFields = {
    {{"x", FieldType::kLength}, {"y", FieldType::kLength}, NamedField<Timing>("timing")}};

static bool HasSmokeBarrages(const Game& game) {
  return kSmokeRadius(game.rules()) > 0 && AnyoneCalls<Calling::kArtillery>(game);
}

static bool HasMovableBarrages(const Game& game) {
  return kMoveWhenLate(game.rules()) > 0 && AnyoneCalls<Calling::kArtillery>(game);
}

const Rule kBarrageRule(
    SpecialShot{OfferBarrage, BeginBarrage, /*replaces_shooting=*/Word::kBarrage},
    SpecialShot{OfferSmokeBarrage, BeginBarrage, /*replaces_shooting=*/Word::kSmokeBarrage},
    OnTurnStart{AwaitBarrages, /*rank=*/30},
    Choice{.kind = TaskKind::kBarrage,
           .takes = {.spots = true},
           .list = ListBarragePoints,
           .apply = CallBarrage,
           .question = "Where does {unit} call the barrage?",
           .refusal = "It is out of sight or range."},
    Choice{.kind = TaskKind::kSmokeBarrage,
           .takes = {.spots = true},
           .list = ListBarragePoints,
           .apply = CallBarrage,
           .question = "Where does {unit} call for smoke?",
           .refusal = "It is out of sight.",
           .can_arise = HasSmokeBarrages},
    Choice{.kind = TaskKind::kStrayBarrage,
           .takes = {.spots = true},
           .list = ListStrayPoints,
           .apply = SendAstray,
           .question = "The barrage of {unit} goes astray. Where does it fall?",
           .refusal = "It cannot be moved so far.",
           .outlives_unit = true},
    Choice{.kind = TaskKind::kMoveBarrage,
           .takes = {.spots = true},
           .list = ListNewBarragePoints,
           .apply = MoveBarrage,
           .question = "The barrage of {unit} is late. Where does it move the aiming point to?",
           .labels = {{{Word::kNo, "Leave it"}}},
           .refusal = "It takes another point, near the old one and in the observer's sight.",
           .safe_answer = Word::kNo,
           .can_arise = HasMovableBarrages},
    Procedure{.kind = TaskKind::kBarrages, .operands = Operands::kNone, .run = RollForBarrage},
    EventType{.kind = EventKind::kBarrage, .fields = kArrivalFields},
    EventType{.kind = EventKind::kSmokeBarrage, .fields = kArrivalFields},
    EventType{.kind = EventKind::kMoveBarrage,
              .fields = {{{"x", FieldType::kLength}, {"y", FieldType::kLength}}}});

}  // namespace ortona
