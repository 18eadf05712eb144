#include "env/rules/artillery/tempo.h"

#include <algorithm>

#include "env/rules/artillery/ordnance.h"
#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/arrivals.h"
#include "env/rules/kernel/rulebook.h"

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
  UnitSet waiting = view.state().waiting & AllOf(side);
  if (const UnitSet slow = view.game().with(Perk::kSlowLoad) & view.state().on_table;
      !Has(view.state().acted, side) && (waiting & ~slow) != 0)
    waiting &= ~slow;
  UnitSet cumbersome = 0;
  UnitSet setting_up = 0;
  for (const int id : Members(waiting & view.game().ordnance())) {
    if (IsCumbersome(view, view.piece(id))) Insert(cumbersome, id);
    if (SetsUp(view.game().unit(id))) Insert(setting_up, id);
  }
  if ((cumbersome | setting_up) == 0) return waiting;
  UnitSet nimble = waiting & ~cumbersome;
  for (const int id : Members(nimble & ~view.state().on_table)) {
    if (view.IsAboard(id) || IsInReserve(view, view.piece(id))) Erase(nimble, id);
  }
  UnitSet held = nimble != 0 ? cumbersome : 0;
  if (!Has(view.state().may_set_up, side) && (nimble & ~setting_up) != 0) held |= setting_up;
  return waiting & ~held;
}

void EndActivation(Referee& referee) {
  State& state = referee.edit();
  const UnitId actor = std::exchange(state.actor, kNoUnit);
  if (actor == kNoUnit) return;
  if (referee.game().with(Perk::kSlowLoad) != 0) Insert(state.acted, SideOf(actor));
  if (referee.rules().artillery != Artillery::kTokens) return;
  const bool was_busy = std::exchange(state.actions, 0) >= referee.rules().tokens.busy_actions;
  state.dial += was_busy ? 2 : 1;
  SetsUp(referee.game().unit(actor)) ? Erase(state.may_set_up, SideOf(actor))
                                     : Insert(state.may_set_up, SideOf(actor));
  for (Token& token : state.tokens) token.is_marked = false;
}

static void ResetDial(Referee& referee) {
  referee.edit().dial = 0;
  referee.edit().may_set_up = 0;
  referee.edit().acted = 0;
}

const Rule kTempoRule(OnTurnEnd{ResetDial});

}  // namespace ortona
