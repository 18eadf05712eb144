#include "env/rules/kernel/tempo.h"

#include <algorithm>

#include "env/rules/artillery/ordnance.h"

namespace ortona {
namespace {

bool SetsUp(const Unit& unit) { return unit.ordnance != 0 && unit.MainGun().weapon.setting_up; }

}  // namespace

bool IsCumbersome(const View& view, const Piece& piece) {
  if (piece.unit.ordnance == 0) return false;
  const Arm& gun = piece.unit.MainGun();
  const bool is_battery = GunsOf(piece, piece.unit.ordnance) > 1;
  return view.state().dial < (is_battery ? gun.weapon.battery_dial_in : gun.weapon.dial_in);
}

UnitSet UnitsFreeToAct(const View& view, Side side) {
  const UnitSet waiting = view.state().waiting & AllOf(side);
  UnitSet cumbersome = 0;
  UnitSet setting_up = 0;
  for (const int id : Members(waiting & view.game().ordnance())) {
    if (IsCumbersome(view, view.piece(id))) Insert(cumbersome, id);
    if (SetsUp(view.game().unit(id))) Insert(setting_up, id);
  }
  if ((cumbersome | setting_up) == 0) return waiting;
  UnitSet nimble = waiting & ~cumbersome;
  for (const int id : Members(nimble & ~view.state().on_table)) {
    if (view.IsAboard(id) || view.game().unit(id).arrival == Arrival::kReserve) Erase(nimble, id);
  }
  UnitSet held = nimble != 0 ? cumbersome : 0;
  if (!Has(view.state().may_set_up, side) && (nimble & ~setting_up) != 0) held |= setting_up;
  return waiting & ~held;
}

void CountActions(Referee& referee, int unit, int actions) {
  State& state = referee.edit();
  if (unit == state.actor && referee.rules().artillery == Artillery::kTokens)
    state.actions = static_cast<uint16_t>(
        std::min(state.actions + actions, referee.rules().tokens.busy_actions));
}

void CountMovement(Referee& referee, int unit, SpotId from, SpotId to) {
  if (referee.rules().artillery != Artillery::kTokens) return;
  const Length advance = MoveLength(referee.rules(), referee.game().unit(unit), Order::kAdvance);
  const Length moved = Distance(referee.board().At(from), referee.board().At(to));
  CountActions(referee, unit, advance == 0 ? 1 : std::max(1, (moved + advance - 1) / advance));
}

void EndActivation(Referee& referee) {
  State& state = referee.edit();
  const UnitId actor = std::exchange(state.actor, kNoUnit);
  if (actor == kNoUnit || referee.rules().artillery != Artillery::kTokens) return;
  const bool was_busy = std::exchange(state.actions, 0) >= referee.rules().tokens.busy_actions;
  state.dial += was_busy ? 2 : 1;
  SetsUp(referee.game().unit(actor)) ? Erase(state.may_set_up, SideOf(actor))
                                     : Insert(state.may_set_up, SideOf(actor));
  for (Token& token : state.tokens) token.is_marked = false;
}

}  // namespace ortona
