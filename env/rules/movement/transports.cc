#include "env/rules/movement/transports.h"

#include <algorithm>

#include "env/rules/kernel/rulebook.h"
#include "env/rules/movement/destinations.h"

namespace ortona {
namespace {}  // namespace

int SeatsLeft(const View& view, int transport) {
  int seats = view.game().unit(transport).capacity;
  for (const int id : Members(view.Passengers(transport))) seats -= view.piece(id).strength();
  return seats;
}

UnitSet TransportsToBoard(const View& view, const Piece& piece) {
  if (piece.unit.type != UnitType::kInfantry || !view.IsOnTable(piece.id)) return 0;
  // A unit that is strung out may have figures this much nearer than its spot.
  const Length reach = 2 * piece.unit.mobility.run;
  UnitSet transports = 0;
  for (const int id : Members(view.game().transports() & view.OnTable(piece.side()))) {
    if (Within(view.At(id), view.At(piece), reach) && SeatsLeft(view, id) >= piece.strength() &&
        JourneyTo(view, piece, {Order::kRun}, view.piece(id).now.spot))
      Insert(transports, id);
  }
  return transports;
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

const Rule kTransportsRule(EventType{.kind = EventKind::kBoard,
                                     .sentence = "{unit} is aboard {target}."},
                           EventType{.kind = EventKind::kDismount,
                                     .sentence = "{unit} gets out of {target}."});

}  // namespace ortona
