#include "env/rules/missions/hidden.h"

#include <algorithm>

#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/units.h"

namespace ortona {
namespace {

const LengthSetting kFoundWithin("hidden.found_within", {0, 48 * kInch}, /*if_absent=*/12 * kInch);
const LengthSetting kFoundByVehicles("hidden.found_by_vehicles", {0, 48 * kInch},
                                     /*if_absent=*/6 * kInch);

bool HasHiddenUnits(const Game& game) { return game.mission().has_hidden_units; }

bool Finds(const View& view, const Piece& seeker, const Piece& hidden) {
  Length range = kFoundWithin(view.rules());
  if (const Effect* scouts = FindPerk(seeker, Perk::kScouts)) {
    range = std::max(range, scouts->distance);
  } else if (seeker.unit.IsVehicle()) {
    range = kFoundByVehicles(view.rules());
  }
  return view.AreWithin(seeker, hidden, range);
}

// Any move at all gives the mover away, even one that it is forced to make.
void LookAround(Referee& referee, int unit, SpotId) {
  if (!referee.game().mission().has_hidden_units || !referee.IsOnTable(unit)) return;
  Reveal(referee, unit);
  const Piece seeker = referee.piece(unit);
  for (const int id : Members(referee.Enemies(seeker))) {
    const Piece enemy = referee.piece(id);
    if (enemy.now.Is(Status::kHidden) && Finds(referee, seeker, enemy)) Reveal(referee, id, unit);
  }
}

void Hide(Referee& referee) {
  if (referee.state().turn != 1 || !referee.game().mission().has_hidden_units) return;
  for (const int id : Members(referee.state().on_table)) {
    const Piece piece = referee.piece(id);
    bool hides = MayHide(referee.game(), id) && IsHidingPlace(referee, SideOf(id), piece.now.spot);
    for (const int enemy : Members(referee.Enemies(piece)))
      hides = hides && !Finds(referee, referee.piece(enemy), piece);
    if (!hides) continue;
    referee.edit(id).Set(Status::kHidden);
    referee.Report(EventKind::kHide, id, kNoUnit);
  }
  if (referee.game().with(Perk::kHiddenAmbush) != 0) referee.Push({.kind = TaskKind::kLieInWait});
}

void OfferNextAmbush(Referee& referee, const Task& task) {
  for (const int id : Members(referee.state().waiting & referee.state().on_table)) {
    const Piece piece = referee.piece(id);
    if (id < task.amount || !piece.now.Is(Status::kHidden) ||
        !HasPerk(piece, Perk::kHiddenAmbush) || IsForbidden(referee, piece, Order::kAmbush) ||
        std::ranges::none_of(piece.unit.arms, [](const Arm& arm) { return arm.weapon.direct; }))
      continue;
    referee.Push({.kind = TaskKind::kLieInWait, .amount = static_cast<uint8_t>(id + 1)});
    return referee.Push(TaskKind::kStartInAmbush, id);
  }
}

void StartInAmbush(Referee& referee, const Task& task) {
  SetOrder(referee, task.unit, Order::kAmbush, Reason::kAbility);
}

}  // namespace

bool MayHide(const Game& game, int unit) {
  return game.unit(unit).starts_hidden.value_or(game.mission().set_up[SideOf(unit)].is_hidden);
}

bool IsHidingPlace(const View& view, Side side, SpotId spot) {
  const Board& board = view.board();
  if (board.IsRoom(spot) || board.CoverAt(spot, view.state().terrain) > 0) return true;
  // The enemy is taken to look straight across the table, from the middle of his zone's depth.
  const Zone& theirs = board.map().zones[Other(side)];
  const Point middle = theirs.area.Centre();
  const Point facing = theirs.area.Nearest(board.At(spot));
  const bool looks_along_y = Direction(theirs.edge).x == 0;
  const Point eye = looks_along_y ? Point{facing.x, middle.y} : Point{middle.x, facing.y};
  const Sight sight = board.Look(board.NearestLatticeSpot(eye), spot, view.state().terrain);
  return !sight.visible() || sight.cover > 0;
}

void Reveal(Referee& referee, int unit, int by) {
  if (!referee.state().units[unit].Is(Status::kHidden)) return;
  referee.edit(unit).Set(Status::kHidden, false);
  referee.Report(EventKind::kFound, unit, by);
}

static bool RevealMover(Referee& referee, const Task& move) {
  Reveal(referee, move.unit);
  return false;
}

static void RevealByShot(Referee& referee, int firer, int target, bool has_hit) {
  if (firer != kNoUnit) Reveal(referee, firer);
  if (has_hit && target != kNoUnit) Reveal(referee, target);
}

static bool HasHiddenAmbushes(const Game& game) {
  return game.with(Perk::kHiddenAmbush) != 0 && HasHiddenUnits(game);
}

const Rule kHiddenRule(
    // Its tasks wait under those of the bombardment, which comes first.
    OnTurnStart{Hide, /*rank=*/101}, OnMoved{LookAround, /*rank=*/10},
    OnMove{RevealMover,
           /*rank=*/-90},
    OnShot{RevealByShot},
    Procedure{.kind = TaskKind::kLieInWait, .operands = Operands::kNone, .run = OfferNextAmbush},
    Choice{.kind = TaskKind::kStartInAmbush,
           .list = ListNoOrYes,
           .apply = IfYes<StartInAmbush>,
           .question = "{unit} is hidden. Does it start the game in Ambush?",
           .labels = {{{Word::kYes, "Ambush"}, {Word::kNo, "Keep its die"}}},
           .safe_answer = Word::kNo,
           .can_arise = HasHiddenAmbushes},
    StatusType{.kind = Status::kHidden, .label = "hidden", .can_arise = HasHiddenUnits},
    EventType{.kind = EventKind::kHide, .sentence = "{unit} is hidden."},
    EventType{.kind = EventKind::kFound});

}  // namespace ortona
