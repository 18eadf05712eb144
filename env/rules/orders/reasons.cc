#include "env/rules/orders/reasons.h"

#include "absl/strings/str_cat.h"
#include "env/rules/artillery/tempo.h"
#include "env/rules/assault/vehicles.h"
#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/arrivals.h"
#include "env/rules/movement/destinations.h"
#include "env/rules/movement/reasons.h"
#include "env/rules/movement/transports.h"

namespace ortona {
namespace {

std::string WhyNotMove(const View& view, const Piece& piece, Order order) {
  if (piece.now.immobilised) return "It is immobilised.";
  if (!view.IsAboard(piece.id) && !CanMoveItself(view.rules(), piece))
    return piece.unit.can_move ? "It has too few men left to move it." : "It is too heavy to move.";
  if (view.IsAboard(piece.id) && !view.IsOnTable(piece.now.carrier))
    return "Its transport is not on the table yet.";
  if (!view.IsOnTable(piece.id) && !view.IsAboard(piece.id) && !MayEnter(view, piece))
    return WhyNotEnter(view, piece);
  return order == Order::kRun ? "It has nowhere to Run: rough ground allows only an Advance."
                              : "It has nowhere to go.";
}

std::string WhyNotReach(const View& view, const Piece& piece, const Piece& other) {
  if (other.id == piece.id) return "";
  const bool runs = piece.now.order == Order::kRun;
  if (other.side() == piece.side()) {
    if (!other.unit.Takes(piece.unit)) {
      const bool is_too_heavy = other.unit.tow != Tow::kNone && piece.unit.type == UnitType::kGun;
      return is_too_heavy ? "It cannot tow so heavy a gun." : "A friendly unit is there.";
    }
    const bool is_gun = piece.unit.type == UnitType::kGun;
    if (!HasRoomFor(view, other.id, piece)) {
      if (is_gun) return "It is towing a gun already.";
      return other.unit.capacity > 0 ? "It has too few seats left." : "It has riders already.";
    }
    if (is_gun && runs && !CanMoveItself(view.rules(), piece))
      return "The tow must come within " + InInches(HitchRange(view.rules())) + " of the gun.";
    return runs ? "It is out of reach." : "It takes a Run to board.";
  }
  if (!view.IsOnTable(piece.id)) return "A unit cannot assault as it comes on, or gets out.";
  if (!runs && !(view.IsInside(piece) && view.IsInside(other)))
    return "An assault takes a Run. To shoot, first choose where to move.";
  if (other.unit.IsVehicle() && other.now.order == Order::kRun)
    return "A vehicle that has Run cannot be assaulted.";
  if (other.unit.IsVehicle() && piece.unit.IsVehicle() && !TanksMayRam(view.rules()))
    return "Under these rules, one vehicle cannot ram another.";
  if (ChargeAt(view, piece, MoveModeOf(view, piece), other))
    return "This unit cannot assault that one.";
  return "An assault cannot reach it.";
}

}  // namespace

std::string WhyNotUnit(const View& view, const Task& task, Action action) {
  if (IsWord(action)) return "";
  const Piece piece = view.piece(ToUnit(task.side, action));
  if (piece.side() != task.side) return "It is the enemy's.";
  if (!view.IsInPlay(piece.id)) return "It is out of the game.";
  if (piece.unit.is_spotter) return "A spotter has no order die.";
  if (!view.AwaitsOrder(piece.id)) return "It already has an order in this turn.";
  if (HasPerk(piece, Perk::kSlowLoad) && !Has(view.state().acted, task.side))
    return "It is slow to load, so it cannot be its side's first unit of the turn.";
  if (IsCumbersome(view, piece)) return "It is still dialling in, so nimbler units go first.";
  return "It is setting up: it cannot go first in a turn, nor straight after another mortar.";
}

std::string WhyNotOrder(const View& view, const Task& task, Action action) {
  if (action < Say(Order::kFire) || action > Say(Order::kDown)) return "";
  const Piece piece = view.piece(task.unit);
  const Order order = ToOrder(action);
  if (IsForbidden(view, piece, order)) return "One of its special rules forbids that order.";
  if (order == Order::kAdvance || order == Order::kRun) return WhyNotMove(view, piece, order);
  if (view.IsAboard(piece.id)) return "It must get out of its transport first.";
  if (!view.IsOnTable(piece.id)) return "It must come on to the table first.";
  if (order == Order::kRally) return "It has no pins to shed.";
  if (piece.unit.arms.empty()) return "It is unarmed.";
  if (HasPerk(piece, Perk::kNonCombatant)) return "It does not fight.";
  if (!view.IsManned(piece)) return "An empty transport cannot shoot.";
  return order == Order::kFire ? "It has no target in sight and range."
                               : "It has no weapon that fires directly.";
}

std::string WhyNotDestination(const View& view, const Task& task, Action action) {
  const Piece piece = view.piece(task.unit);
  if (piece.now.Is(Status::kCharging))
    return "It is charging, so it must make straight for the enemy.";
  if (IsSpot(view.board(), action)) return WhyNotGo(view, piece, ToSpot(action));
  if (!IsUnit(action)) return "";
  const Piece other = view.piece(ToUnit(task.side, action));
  return view.IsOnTable(other.id) ? WhyNotReach(view, piece, other) : "";
}

}  // namespace ortona
