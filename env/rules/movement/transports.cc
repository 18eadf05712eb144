#include "env/rules/movement/transports.h"

#include <algorithm>

#include "env/rules/morale/casualties.h"
#include "env/rules/movement/destinations.h"
#include "env/rules/movement/movement.h"
#include "env/rules/orders/orders.h"
#include "env/rules/shooting/blast.h"

namespace ortona {
namespace {

void Tumble(Referee& referee, int unit) {
  const Piece piece = referee.piece(unit);
  const SpotId wreck = referee.piece(piece.now.carrier).now.spot;
  Dismount(referee, unit);
  referee.edit(unit).spot = wreck;
  Insert(referee.edit().on_table, unit);
  Displace(referee, unit, referee.board().At(wreck), Manner::kEvade);
  if (!referee.IsInPlay(unit)) return;
  if (piece.now.order != Order::kDown) SetOrder(referee, unit, Order::kDown, Reason::kDamage);

  const Chance kill{referee.rules().damage.score[piece.unit.quality], false};
  const int hits = referee.Sum(Purpose::kBlastHits, unit, referee.rules().transport.hits);
  int killed = 0;
  for (int hit = 0; hit < hits; ++hit)
    killed += static_cast<int>(kill.IsMetBy(referee.Die(Purpose::kDamage, unit)));
  LoseFigures(referee, unit, Fallen(piece.now.figures, killed), kNoUnit);
}

}  // namespace

int SeatsLeft(const View& view, int transport) {
  int seats = view.game().unit(transport).capacity;
  for (const int id : Members(view.Passengers(transport))) seats -= view.piece(id).strength();
  return seats;
}

UnitSet TransportsToBoard(const View& view, const Piece& piece) {
  if (piece.unit.type != UnitType::kInfantry || !view.IsOnTable(piece.id)) return 0;
  // A unit that is strung out may have figures this much nearer than its spot.
  const Length reach = 2 * view.rules().movement[piece.unit.type].run;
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

void AbandonTransport(Referee& referee, int transport) {
  const auto pending = std::span(referee.state().pending).first(referee.state().depth);
  if (referee.Passengers(transport) != 0 &&
      std::ranges::count(pending, TaskKind::kUnload, &Task::kind) == 0)
    referee.Push({.kind = TaskKind::kUnload});
}

void Unload(Referee& referee, const Task&) {
  for (const int id : Members(referee.state().in_play & ~referee.state().on_table)) {
    if (referee.IsAboard(id) && !referee.IsInPlay(referee.piece(id).now.carrier))
      Tumble(referee, id);
  }
}

}  // namespace ortona
