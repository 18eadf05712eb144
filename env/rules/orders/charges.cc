#include "env/rules/orders/charges.h"

#include "env/rules/assault/assault.h"
#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/footprints.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/morale/morale.h"
#include "env/rules/movement/destinations.h"
#include "env/rules/orders/officers.h"
#include "env/rules/orders/orders.h"

namespace ortona {
namespace {

// kNoUnit if it sees none.
UnitId NearestEnemyInSight(const View& view, const Piece& piece) {
  UnitId nearest = kNoUnit;
  int least = INT32_MAX;
  for (const int id : Members(view.Enemies(piece))) {
    const int squared = SquaredDistance(view.At(id), view.At(piece));
    if (squared >= least || !view.IsVisible(piece.now.spot, view.piece(id).now.spot)) continue;
    least = squared;
    nearest = static_cast<UnitId>(id);
  }
  return nearest;
}

}  // namespace

UnitSet FollowersInCharge(const View& view, const Piece& leader) {
  const Effect* perk = FindPerk(leader, Perk::kLeadsCharge);
  if (perk == nullptr || !Leads(leader, leader)) return 0;
  UnitSet followers = 0;
  for (const int id : Members(view.state().waiting & view.OnTable(leader.side()))) {
    const Piece piece = view.piece(id);
    if (id != leader.id && piece.unit.type == UnitType::kInfantry &&
        IsInRangeOf(view, leader, piece, perk->distance) && !IsForbidden(view, piece, Order::kRun))
      Insert(followers, id);
  }
  return followers;
}

bool MayDeclareCharge(const View& view, const Piece& piece) {
  if (piece.unit.perks == 0 || piece.now.order != Order::kRun || piece.unit.IsVehicle() ||
      !view.IsOnTable(piece.id))
    return false;
  const bool tests = ValueToObey(view, piece, Order::kRun).has_value();
  if (FollowersInCharge(view, piece) != 0 || (tests && HasPerk(piece, Perk::kBanzai)))
    return NearestEnemyInSight(view, piece) != kNoUnit;
  return tests &&
         (HasPerk(piece, Perk::kChargesUntested) || HasPerk(piece, Perk::kChargeRerolls)) &&
         AssaultTargets(view, piece, {Order::kRun}) != 0;
}

void LeadCharge(Referee& referee, int unit) {
  const Piece leader = referee.piece(unit);
  if (!leader.now.Is(Status::kCharging)) return;
  for (const int id : Members(FollowersInCharge(referee, leader))) {
    PlaceOrder(referee, unit, id, Order::kRun);
    referee.edit(id).Set(Status::kTestPassed);
    referee.edit(id).Set(Status::kCharging);
  }
}

void ListCharges(const View& view, const Piece& piece, ActionList& options) {
  UnitSet targets = AssaultTargets(view, piece, {Order::kRun});
  const UnitId nearest = NearestEnemyInSight(view, piece);
  if (HasPerk(piece, Perk::kBanzai) && nearest != kNoUnit) targets &= Only<UnitSet>(nearest);
  if (targets != 0) return ListUnits(piece.side(), targets, options);
  // It runs at him as far as it can. With nobody in sight, it may go anywhere.
  const SpotSet spots = Destinations(view, piece, {Order::kRun});
  if (nearest == kNoUnit) return ListSpots(spots, options);
  std::optional<SpotId> best;
  int least = SquaredDistance(view.At(piece), view.At(nearest));
  spots.ForEach([&](SpotId spot) {
    const int squared = SquaredDistance(view.board().At(spot), view.At(nearest));
    if (squared >= least) return;
    least = squared;
    best = spot;
  });
  if (best) options.push_back(SpotAction(*best));
}

static void DeclareCharge(Referee& referee, const Task& task, Action answer) {
  if (answer == Say(Word::kYes)) {
    referee.edit(task.unit).Set(Status::kCharging);
    referee.Report(EventKind::kCharge, task.unit, kNoUnit);
  }
  Obey(referee, task.unit);
}

static constexpr auto kDeclaresCharges =
    AnyoneHas<Perk::kChargesUntested, Perk::kChargeRerolls, Perk::kBanzai, Perk::kLeadsCharge>;

const Rule kChargesRule(
    Choice{.kind = TaskKind::kDeclareCharge,
           .list = ListNoOrYes,
           .apply = DeclareCharge,
           .question = "Is this Run a charge? {unit} must then make straight for the enemy.",
           .labels = {{{Word::kYes, "Charge"}, {Word::kNo, "Just Run"}}},
           .safe_answer = Word::kNo,
           .can_arise = kDeclaresCharges},
    StatusType{.kind = Status::kCharging, .label = "Charging", .can_arise = kDeclaresCharges},
    EventType{.kind = EventKind::kCharge, .sentence = "It charges."});

}  // namespace ortona
