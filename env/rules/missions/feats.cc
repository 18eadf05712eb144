#include "env/rules/missions/feats.h"

#include <algorithm>

#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/tokens.h"
#include "env/rules/missions/objectives.h"

namespace ortona {
namespace {

const LengthSetting kBaseMargin("mission.base_margin", {0, 24 * kInch}, /*if_absent=*/6 * kInch);

void Achieve(Referee& referee, Side side, Feat feat) {
  Insert(referee.edit().mission.feats[side], Index(feat));
}

Token MissionToken(const Game& game, TokenKind kind, Side side, Point at) {
  const Length across = 2 * game.mission().victory.reach;
  return {Mark::At(at), kind, UnitOf(side, 0), static_cast<uint8_t>(std::max(1, across / kInch))};
}

void PickUpMarker(Referee& referee, int unit) {
  if (!referee.game().mission().HasMarker()) return;
  const Piece piece = referee.piece(unit);
  const std::optional<int> token = MarkerToken(referee.state());
  if (!token || !referee.IsOnTable(unit) || !CanCarryMarker(referee.game(), piece) ||
      !Reaches(referee, piece, referee.state().tokens[*token].at.point(),
               referee.game().mission().victory.reach))
    return;
  RemoveToken(referee.edit(), *token);
  referee.edit(unit).Set(Status::kCarriesMarker);
  referee.Report(EventKind::kMarkerTaken, unit, kNoUnit);
}

void PartWithMarker(Referee& referee, int unit, Fate fate, int) {
  if (!referee.piece(unit).now.Is(Status::kCarriesMarker)) return;
  referee.edit(unit).Set(Status::kCarriesMarker, false);
  if (fate == Fate::kExited) {
    Achieve(referee, SideOf(unit), Feat::kMarker);
    return referee.Report(EventKind::kMarkerCarriedOff, unit, kNoUnit);
  }
  const Point at = NearestOpenSpot(referee.board(), referee.At(referee.BearerOf(unit)));
  State& state = referee.edit();
  // On a table that is full of tokens, the latest makes way.
  if (HasSpareToken(state)) ++state.num_tokens;
  state.tokens[state.num_tokens - 1] = MissionToken(referee.game(), TokenKind::kMarker, 0, at);
  referee.Report(EventKind::kMarkerDropped, unit, kNoUnit, at.x, at.y);
}

void ListBaseSpots(const View& view, const Task& task, ActionList& options) {
  const Board& board = view.board();
  for (const Length margin : {kBaseMargin(view.rules()), 0}) {
    const Box inland = board.map().Bounds().Grown(-margin);
    for (int spot = 0; spot < board.first_doorstep(); ++spot) {
      if (inland.Contains(board.At(spot)) &&
          board.map().zones[task.side].Contains(board.At(spot)) &&
          (board.GroundAt(spot, view.state().terrain) & kImpassable) == 0)
        options.push_back(SpotAction(spot));
    }
    if (!options.empty()) return;
  }
}

void PlaceBase(Referee& referee, const Task& task, Action spot) {
  const std::optional<int> token = BaseToken(referee.state(), task.side);
  if (!token) return;
  const Point at = referee.board().At(ToSpot(spot));
  referee.edit().tokens[*token].at = Mark::At(at);
  referee.Report(EventKind::kBasePlaced, kNoUnit, kNoUnit, task.side, at.x, at.y);
}

// Each unit at the base of `owner` tries in turn, until one succeeds.
void AttackBase(Referee& referee, Side owner) {
  const std::optional<int> token = BaseToken(referee.state(), owner);
  if (!token) return;
  const Victory& victory = referee.game().mission().victory;
  const Point at = referee.state().tokens[*token].at.point();
  for (const int id : Members(referee.OnTable(Other(owner)) & Scorers(referee.game()))) {
    const Piece piece = referee.piece(id);
    if (!Reaches(referee, piece, at, victory.reach) || IsEmptyTransport(referee, piece)) continue;
    const bool succeeds =
        victory.destroys_on <= 1 || referee.Die(Purpose::kDemolition, id) >= victory.destroys_on;
    referee.Report(EventKind::kDemolition, id, kNoUnit, victory.destroys_on, succeeds);
    if (!succeeds) continue;
    Achieve(referee, Other(owner), Feat::kBase);
    return RemoveToken(referee.edit(), *token);
  }
}

void AttackBases(Referee& referee) {
  for (const Side owner : {1, 0}) {
    if (referee.game().mission().HasBase(owner)) AttackBase(referee, owner);
  }
}

void CaptureCommander(Referee& referee, int unit, Fate fate, int by) {
  if (unit != referee.game().mission().hunted[SideOf(unit)] || fate != Fate::kOverwhelmed ||
      by == kNoUnit || !referee.piece(unit).now.Is(Status::kHunted))
    return;
  Achieve(referee, SideOf(by), Feat::kCapture);
  referee.Report(EventKind::kCapture, by, unit);
}

// A commander who has fallen while his men fight on can no longer be captured.
void NoteFallenCommanders(Referee& referee) {
  for (const Side side : {0, 1}) {
    if (HasLostCommander(referee, side))
      referee.edit(referee.game().mission().hunted[side]).Set(Status::kHunted, false);
  }
}

template <typename Test>
std::optional<int> FindMissionToken(const State& state, Test test) {
  const auto tokens = state.placed_tokens();
  const auto found = std::ranges::find_if(tokens, test);
  return found == tokens.end() ? std::nullopt
                               : std::optional(static_cast<int>(found - tokens.begin()));
}

}  // namespace

void LayOutFeats(const Game& game, State& state) {
  const Mission& mission = game.mission();
  if (mission.HasMarker()) {
    const Point at = OpenGroundNear(game.board(), game.map().Bounds().Centre());
    state.tokens[state.num_tokens++] = MissionToken(game, TokenKind::kMarker, 0, at);
  }
  for (const Side side : {0, 1}) {
    if (mission.hunted[side] != kNoUnit) state.units[mission.hunted[side]].Set(Status::kHunted);
    if (!mission.HasBase(side)) continue;
    const Point at = NearestOpenSpot(game.board(), game.map().zones[side].area.Centre());
    state.tokens[state.num_tokens++] = MissionToken(game, TokenKind::kBase, side, at);
  }
}

void AskForBases(Referee& referee) {
  for (const Side side : {1, 0}) {
    if (referee.game().mission().HasBase(side))
      referee.Push({.kind = TaskKind::kPlaceBase, .side = static_cast<uint8_t>(side)});
  }
}

std::optional<int> MarkerToken(const State& state) {
  return FindMissionToken(state, [](const Token& it) { return it.kind == TokenKind::kMarker; });
}

std::optional<int> BaseToken(const State& state, Side side) {
  return FindMissionToken(state, [&](const Token& it) {
    return it.kind == TokenKind::kBase && SideOf(it.unit) == side;
  });
}

UnitId MarkerCarrier(const State& state) {
  for (const int id : Members(state.in_play)) {
    if (state.units[id].Is(Status::kCarriesMarker)) return static_cast<UnitId>(id);
  }
  return kNoUnit;
}

bool HasLostCommander(const View& view, Side side) {
  const UnitId id = view.game().mission().hunted[side];
  if (id == kNoUnit || Has(view.state().exited, id)) return false;
  const Piece piece = view.piece(id);
  const FigureSet officer = piece.unit.roles[Role::kOfficer];
  return (piece.now.figures & (officer != 0 ? officer : piece.unit.figures)) == 0;
}

static void PickUpAfterMove(Referee& referee, int unit, SpotId) { PickUpMarker(referee, unit); }

static void NoteFeatsAtOrder(Referee& referee, int unit, Order) {
  PickUpMarker(referee, unit);
  NoteFallenCommanders(referee);
}

static bool HasMarkerToCarry(const Game& game) { return game.mission().HasMarker(); }

static bool HasHuntedCommander(const Game& game) {
  return game.mission().HasCommander(0) || game.mission().HasCommander(1);
}

static bool HasBases(const Game& game) {
  return game.mission().HasBase(0) || game.mission().HasBase(1);
}

const Rule kFeatsRule(
    OnMoved{PickUpAfterMove, /*rank=*/30}, OnOrder{NoteFeatsAtOrder}, OnLoss{PartWithMarker},
    OnLoss{CaptureCommander}, OnClose{AttackBases, /*rank=*/60},
    StatusType{
        .kind = Status::kCarriesMarker, .label = "has the marker", .can_arise = HasMarkerToCarry},
    StatusType{.kind = Status::kHunted, .label = "hunted", .can_arise = HasHuntedCommander},
    Choice{.kind = TaskKind::kPlaceBase,
           .operands = Operands::kNone,
           .takes = {.spots = true},
           .list = ListBaseSpots,
           .apply = PlaceBase,
           .question = "Where is your base?",
           .refusal = "It must be outdoors in your zone, and clear of the table's edges.",
           .can_arise = HasBases},
    EventType{.kind = EventKind::kMarkerTaken, .sentence = "{unit} picks up the marker."},
    EventType{.kind = EventKind::kMarkerDropped,
              .fields = {{{"x", FieldType::kLength}, {"y", FieldType::kLength}}}},
    EventType{.kind = EventKind::kMarkerCarriedOff,
              .sentence = "{unit} carries the marker off the table."},
    EventType{.kind = EventKind::kBasePlaced,
              .fields = {{{"side", FieldType::kSide},
                          {"x", FieldType::kLength},
                          {"y", FieldType::kLength}}}},
    EventType{.kind = EventKind::kDemolition,
              .fields = {{{"needed"}, {"destroyed", FieldType::kFlag}}}},
    EventType{.kind = EventKind::kCapture, .sentence = "{unit} captures {target}."});

}  // namespace ortona
