#include "env/rules/movement/transports.h"

#include <algorithm>

#include "env/model/setting.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/units.h"
#include "env/rules/movement/destinations.h"
#include "env/rules/movement/movement.h"

namespace ortona {
namespace {

const FlagSetting kLostWhenCutOff("transport.lost_when_cut_off", /*if_absent=*/false);

// The passengers of one type.
UnitSet PassengersLike(const View& view, int transport, UnitType type) {
  UnitSet units = view.Passengers(transport);
  for (const int id : Members(units)) {
    if (view.piece(id).unit.type != type) Erase(units, id);
  }
  return units;
}

int SquaredDistanceToNearest(const View& view, UnitSet units, Point point) {
  int least = INT32_MAX;
  for (const int id : Members(units))
    least = std::min(least, view.SquaredDistanceTo(view.piece(id), point));
  return least;
}

// A tank is no transport for having riders.
UnitSet EmptyTransports(const View& view) {
  UnitSet empty = 0;
  for (const int id : Members(view.game().transports() & view.state().in_play)) {
    if (!view.game().unit(id).takes_riders && view.Passengers(id) == 0) Insert(empty, id);
  }
  return empty;
}

}  // namespace

int SeatsLeft(const View& view, int transport) {
  int seats = view.game().unit(transport).capacity;
  for (const int id : Members(PassengersLike(view, transport, UnitType::kInfantry)))
    seats -= view.piece(id).strength();
  return seats;
}

bool HasRoomFor(const View& view, int transport, const Piece& piece) {
  const Unit& vehicle = view.game().unit(transport);
  if (!vehicle.Takes(piece.unit)) return false;
  const UnitSet alike = PassengersLike(view, transport, piece.unit.type);
  if (piece.unit.type == UnitType::kGun || vehicle.capacity == 0)
    return (alike & ~Only<UnitSet>(piece.id)) == 0;
  return SeatsLeft(view, transport) >= (Has(alike, piece.id) ? 0 : piece.strength());
}

UnitSet TransportsToBoard(const View& view, const Piece& piece) {
  if (piece.unit.IsVehicle() || !view.IsOnTable(piece.id)) return 0;
  const bool is_pushed = CanMoveItself(view.rules(), piece);
  // A unit that is strung out may have figures this much nearer than its spot.
  const Length reach = is_pushed ? 2 * piece.unit.mobility.run : HitchRange(view.rules());
  UnitSet transports = 0;
  for (const int id : Members(view.game().transports() & view.OnTable(piece.side()))) {
    if (Within(view.At(id), view.At(piece), reach) && HasRoomFor(view, id, piece) &&
        (!is_pushed || JourneyTo(view, piece, {Order::kRun}, view.piece(id).now.spot)))
      Insert(transports, id);
  }
  return transports;
}

bool IsCutOff(const View& view, const Piece& piece) {
  if (!Has(view.game().transports(), piece.id) || !kLostWhenCutOff(view.rules())) return false;
  const UnitSet empty = EmptyTransports(view);
  const UnitSet others = view.state().on_table & view.game().combatants() & ~empty;
  const UnitSet own = AllOf(piece.side());
  return Has(empty, piece.id) && SquaredDistanceToNearest(view, others & ~own, view.At(piece)) <
                                     SquaredDistanceToNearest(view, others & own, view.At(piece));
}

bool Embark(Referee& referee, int unit) {
  for (const int id : Members(referee.game().transports() & referee.OnTable(SideOf(unit)))) {
    if (referee.piece(id).now.spot != referee.piece(unit).now.spot) continue;
    referee.edit(unit).carrier = static_cast<UnitId>(id);
    Erase(referee.edit().on_table, unit);
    referee.Report(EventKind::kBoard, unit, id);
    return true;
  }
  return false;
}

void Dismount(Referee& referee, int unit) {
  referee.Report(EventKind::kDismount, unit, referee.piece(unit).now.carrier);
  referee.edit(unit).carrier = kNoUnit;
}

void PutDown(Referee& referee, int unit) {
  const SpotId spot = referee.piece(referee.piece(unit).now.carrier).now.spot;
  Dismount(referee, unit);
  referee.edit(unit).spot = spot;
  Insert(referee.edit().on_table, unit);
  Displace(referee, unit, referee.board().At(spot), Manner::kEvade);
  if (referee.IsInPlay(unit) && referee.piece(unit).now.order != Order::kDown)
    SetOrder(referee, unit, Order::kDown, Reason::kDamage);
}

// Riders jump off a tank that is shot at.
static void DropRiders(Referee& referee, int, int target, bool) {
  if (target == kNoUnit || !referee.game().unit(target).takes_riders) return;
  for (const int id : Members(PassengersLike(referee, target, UnitType::kInfantry)))
    PutDown(referee, id);
}

static void LoseCutOffTransports(Referee& referee) {
  for (const int id : Members(referee.game().transports() & referee.state().on_table)) {
    if (IsCutOff(referee, referee.piece(id))) Destroy(referee, id, Fate::kCutOff);
  }
}

const Rule kTransportsRule(
    OnShot{DropRiders, /*rank=*/-10}, OnClose{LoseCutOffTransports, /*rank=*/-10},
    EventType{.kind = EventKind::kBoard, .sentence = "{unit} is aboard {target}."},
    EventType{.kind = EventKind::kDismount, .sentence = "{unit} gets out of {target}."});

}  // namespace ortona
