#include "env/io/records/correction.h"

#include "env/io/scenario/notation.h"
#include "env/io/scenario/position.h"
#include "env/io/scenario/read_place.h"
#include "env/rules/artillery/tempo.h"
#include "env/rules/kernel/placement.h"
#include "env/rules/missions/mission.h"
#include "env/rules/morale/casualties.h"
#include "env/rules/morale/morale.h"
#include "env/rules/shooting/blast.h"

namespace ortona {
namespace {

void MoveByHand(Referee& referee, int id, SpotId spot) {
  const Piece piece = referee.piece(id);
  referee.edit(id).carrier = kNoUnit;
  Put(referee.game(), referee.edit(), id,
      Occupancy(referee, piece).Lodge(spot).value_or(Placement::Together(spot)));
  Insert(referee.edit().on_table, id);
  SpoilRanging(referee, id);
  if (const std::string why = WhyNotPlaced(referee, piece); !why.empty()) throw InputError(why);
}

void BringBack(Referee& referee, int id, int figures) {
  State& state = referee.edit();
  const FigureSet dead = referee.game().unit(id).figures & ~state.units[id].figures;
  state.units[id].figures |= Survivors(dead, Count(dead) - figures);
  state.units[id].lost_this_turn = 0;
  if (referee.IsInPlay(id)) return;
  Insert(state.in_play, id);
  Erase(state.exited, id);
  Erase(state.wrecks, id);
  state.units[id].Set(Status::kWreck, false);
  if (Has(referee.game().combatants(), id)) Insert(state.waiting, id);
}

void SetRight(Referee& referee, Fields& fields) {
  const Game& game = referee.game();
  const UnitId id = ReadUnitName(fields["unit"], game);
  const Piece piece = referee.piece(id);
  const bool was_lost = !referee.IsInPlay(id);
  const int before = piece.strength();
  const int figures = fields.Int("figures", 0, Count(piece.unit.figures), before);
  const int pins = fields.Int("pins", 0, PinsToRout(game.rules(), piece) - 1, piece.now.pins);
  const Facing facing = fields.Choice("facing", piece.now.facing);
  std::optional<SpotId> spot;
  if (fields.Optional("at") != nullptr)
    spot = ReadPlace(fields, game.board(), referee.state().terrain);
  fields.Finish();

  if (figures == 0) {
    if (referee.Passengers(id) != 0)
      throw InputError(UnitName(game, id) + " has men aboard: first give them a place");
    Destroy(referee, id, Fate::kWithdrawn);
    return;
  }
  if (figures > before) {
    BringBack(referee, id, figures - before);
    if (!spot && (was_lost || referee.IsOnTable(id))) spot = piece.now.spot;
  }
  RemoveFigures(referee, id, Fallen(piece.now.figures, before - figures));
  referee.edit(id).pins = static_cast<uint8_t>(pins);
  referee.edit(id).facing = facing;
  if (spot) MoveByHand(referee, id, *spot);
}

}  // namespace

bool MayCorrect(const State& state) {
  const TaskKind kind = state.choice().kind;
  return state.phase == Phase::kOrders && state.depth == 1 &&
         (kind == TaskKind::kUnit || kind == TaskKind::kOrder || kind == TaskKind::kBegin);
}

State Corrected(const Game& game, State state, const Node& node) {
  if (!MayCorrect(state))
    throw InputError("a unit can be corrected only between one order and the next");
  const Task choice = state.choice();
  if (choice.kind == TaskKind::kOrder) Insert(state.waiting, choice.unit);
  Dice unused = Dice::Seeded(0);
  Referee referee(game, state, unused, nullptr);
  Fields fields(node);
  SetRight(referee, fields);

  const bool keeps_die = choice.kind != TaskKind::kBegin && !IsWipedOut(referee, 0) &&
                         !IsWipedOut(referee, 1) && UnitsFreeToAct(referee, choice.side) != 0;
  state.pending = {};
  state.depth = 0;
  referee.Push(keeps_die ? Task{.kind = TaskKind::kUnit, .side = choice.side} : Task{});
  return state;
}

}  // namespace ortona
