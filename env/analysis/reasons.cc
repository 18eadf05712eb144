#include "env/analysis/reasons.h"

#include "absl/strings/str_cat.h"
#include "env/rules/kernel/tempo.h"
#include "env/rules/movement/destinations.h"
#include "env/rules/movement/steering.h"
#include "env/rules/movement/transports.h"
#include "env/rules/shooting/shooting.h"

namespace ortona {
namespace {

std::string InInches(Length length) { return absl::StrCat((length + kInch / 2) / kInch, "\""); }

std::string WhyNotUnit(const View& view, const Task& task, const Piece& piece) {
  if (piece.side() != task.side) return "It is the enemy's.";
  if (!view.IsInPlay(piece.id)) return "It is out of the game.";
  if (task.kind == TaskKind::kDeployUnit)
    return view.IsOnTable(piece.id) ? "It is already deployed." : "It comes on later.";
  if (piece.unit.is_spotter) return "A spotter has no order die.";
  if (!view.AwaitsOrder(piece.id)) return "It already has an order in this turn.";
  if (IsCumbersome(view, piece)) return "It is still dialling in, so nimbler units go first.";
  return "It is setting up: it cannot go first in a turn, nor straight after another mortar.";
}

std::string WhyNotMove(const View& view, const Piece& piece, Order order) {
  if (piece.now.immobilised) return "It is immobilised.";
  if (!piece.unit.can_move) return "It is too heavy to move.";
  if (view.IsAboard(piece.id) && !view.IsOnTable(piece.now.carrier))
    return "Its transport is not on the table yet.";
  const int turn = view.rules().mission.reserve_turn;
  if (!view.IsOnTable(piece.id) && piece.unit.arrival == Arrival::kReserve &&
      view.state().turn < turn)
    return absl::StrCat("Reserves cannot come on before turn ", turn, ".");
  return order == Order::kRun ? "It has nowhere to Run: rough ground allows only an Advance."
                              : "It has nowhere to go.";
}

std::string WhyNotOrder(const View& view, const Piece& piece, Order order) {
  if (order == Order::kAdvance || order == Order::kRun) return WhyNotMove(view, piece, order);
  if (view.IsAboard(piece.id)) return "It must get out of its transport first.";
  if (!view.IsOnTable(piece.id)) return "It must come on to the table first.";
  if (order == Order::kRally) return "It has no pins to shed.";
  if (piece.unit.arms.empty()) return "It is unarmed.";
  if (!view.IsManned(piece)) return "An empty transport cannot shoot.";
  return order == Order::kFire ? "It has no target in sight and range."
                               : "It has no weapon that fires directly.";
}

// Whatever the way there.
std::string WhyNotStand(const View& view, const Piece& piece, SpotId spot) {
  const Board& board = view.board();
  if (board.IsRoom(spot) && piece.unit.type != UnitType::kInfantry)
    return "Only infantry can go into a building.";
  if (!CanStandOn(view.rules(), board, view.state().terrain, piece.unit, spot))
    return board.IsRoom(spot) ? "Nobody can stay in this building."
                              : "It cannot stand on this ground.";
  const Occupancy occupancy(view, piece);
  if (occupancy.IsHeld(spot)) return "The enemy holds this room: choose his unit to assault it.";
  if (board.IsRoom(spot)) return occupancy.Space(spot) <= 0 ? "The room is full." : "";
  if (occupancy.IsTaken(spot)) return "Another unit is there.";
  return occupancy.IsFree(spot) ? "" : "It is too near the enemy.";
}

std::string WhyNotGo(const View& view, const Piece& piece, SpotId spot) {
  const MoveMode mode = MoveModeOf(view, piece);
  const auto reaches = [&](Order order) { return Destinations(view, piece, {order}).Has(spot); };
  if (view.IsOnTable(piece.id) && spot == piece.now.spot) return "It is there already.";
  if (mode.hole >= 0) return "It must go through the hole, with what is left of its move.";
  if (mode.order == Order::kAdvance && reaches(Order::kRun)) {
    return view.board().IsRoom(spot) && !view.IsInside(piece)
               ? "It takes a Run to enter a building."
               : "It takes a Run to get there.";
  }
  if (!Helm(view, piece, mode.order).CanHeadFor(spot))
    return "It cannot turn so far on this order.";
  if (mode.order == Order::kRun && reaches(Order::kAdvance))
    return "Rough ground or an obstacle is in the way, which takes an Advance.";
  if (!view.IsOnTable(piece.id)) return "It is too far from where the unit comes on.";
  const Length most = MoveLength(view.rules(), piece.unit, mode.order);
  const Length away = Distance(view.At(piece), view.board().At(spot));
  if (away > most)
    return absl::StrCat("It is out of reach: this order moves it ", InInches(most), ".");
  return "No clear way there is short enough.";
}

std::string WhyNotReach(const View& view, const Piece& piece, const Piece& other) {
  if (other.id == piece.id) return "";
  const bool runs = piece.now.order == Order::kRun;
  if (other.side() == piece.side()) {
    if (other.unit.capacity == 0 || piece.unit.type != UnitType::kInfantry)
      return "A friendly unit is there.";
    if (SeatsLeft(view, other.id) < piece.strength()) return "It has too few seats left.";
    return runs ? "It is out of reach." : "It takes a Run to board.";
  }
  if (!view.IsOnTable(piece.id)) return "A unit cannot assault as it comes on, or gets out.";
  if (!runs && !(view.IsInside(piece) && view.IsInside(other)))
    return "An assault takes a Run. To shoot, first choose where to move.";
  if (other.unit.IsVehicle() && other.now.order == Order::kRun)
    return "A vehicle that has Run cannot be assaulted.";
  if (ChargeAt(view, piece, MoveModeOf(view, piece), other))
    return "This unit cannot assault that one.";
  return "An assault cannot reach it.";
}

std::string WhyNotShoot(const View& view, const Piece& firer, const Piece& target, ArmSet arms) {
  if (target.side() == firer.side()) return target.id == firer.id ? "" : "It is a friend.";
  if (!view.IsOnTable(target.id)) return "It is not on the table.";
  if (view.FiguresWhere(target, [&](SpotId there) {
        return view.FiguresWhere(firer, [&](SpotId here) { return view.IsVisible(here, there); }) !=
               0;
      }) == 0) {
    return "It is out of sight.";
  }
  const Length range = Distance(view.At(firer), view.At(target));
  const Arm* longest = nullptr;
  for (const int index : Members(Manned(view, firer, arms))) {
    const Arm& arm = firer.unit.arms[index];
    if (longest == nullptr || arm.weapon.range > longest->weapon.range) longest = &arm;
  }
  if (longest == nullptr) return "Nobody is left to fire this weapon.";
  const Weapon& weapon = longest->weapon;
  if (weapon.ordnance > 0) return "This weapon fires at blast tokens, not at units.";
  if (weapon.one_shot && target.unit.IsTroops()) return "This weapon is kept for vehicles.";
  if (target.unit.IsEnclosed() && !weapon.IsHeavy()) return "Small arms cannot hurt its armour.";
  if (!IsReady(firer, *longest)) return "A fixed weapon cannot shoot after it has moved.";
  if (range > weapon.range)
    return absl::StrCat("It is beyond the range of ", InInches(weapon.range), ".");
  if (!IsInArc(view, firer, *longest, view.At(target))) return "It is outside the weapon's arc.";
  if (!weapon.direct && weapon.indirect_from && range < *weapon.indirect_from)
    return absl::StrCat("It is inside the least range of ", InInches(*weapon.indirect_from), ".");
  return "No weapon bears on it from here.";
}

std::string WhyNotSpot(const View& view, const Task& task, SpotId spot) {
  using enum TaskKind;
  const Piece piece = view.piece(task.unit);
  switch (task.kind) {
    case kDeploySpot:
      if (!view.game().map().zones[task.side].area.Contains(view.board().At(spot)))
        return "It is outside your deployment zone.";
      [[fallthrough]];
    case kDestination:
    case kRegroup:
    case kEscape:
    case kFallBack: {
      if (std::string why = WhyNotStand(view, piece, spot); !why.empty()) return why;
      if (task.kind == kDeploySpot) return "The unit does not fit there.";
      if (task.kind == kFallBack && Destinations(view, piece, {Order::kAdvance}).Has(spot))
        return "A unit that falls back may not end nearer to the shell, nor to the enemy.";
      return task.kind == kDestination ? WhyNotGo(view, piece, spot) : "It is out of reach.";
    }
    case kPlaceToken:
      return "A token goes on open ground, between the least and the greatest range, in the "
             "weapon's arc.";
    case kGun:
      return "The gun needs one of your tokens in range, or for direct fire a spot in sight.";
    case kSmoke:
    case kBarrage:
      return "It is out of sight or range.";
    case kAdjustTo:
    case kStrayBarrage:
      return "It cannot be moved so far.";
    default:
      return "";
  }
}

}  // namespace

std::string WhyNot(const View& view, Action action) {
  const Task& task = view.state().choice();
  if (task.kind == TaskKind::kUnit || task.kind == TaskKind::kDeployUnit)
    return IsUnit(action) ? WhyNotUnit(view, task, view.piece(ToUnit(task.side, action))) : "";
  if (task.unit == kNoUnit) return "";
  if (IsSpot(view.board(), action)) return WhyNotSpot(view, task, ToSpot(action));
  const Piece piece = view.piece(task.unit);
  if (task.kind == TaskKind::kOrder && action >= Say(Order::kFire) && action <= Say(Order::kDown))
    return WhyNotOrder(view, piece, ToOrder(action));
  if (task.kind == TaskKind::kFacing && action >= Say(Word::kNorth) &&
      action <= Say(Word::kNorthWest))
    return "It has no turn left for that.";
  if (task.kind == TaskKind::kTarget && action == Say(Word::kHoldFire))
    return "A Fire order must shoot at something.";
  if (!IsUnit(action)) return "";
  const Piece other = view.piece(ToUnit(task.side, action));
  if (task.kind == TaskKind::kTarget)
    return WhyNotShoot(view, piece, other, piece.unit.weapon_groups[task.amount]);
  return task.kind == TaskKind::kDestination && view.IsOnTable(other.id)
             ? WhyNotReach(view, piece, other)
             : "";
}

}  // namespace ortona
