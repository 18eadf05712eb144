#include "env/rules/artillery/demolition.h"

#include <algorithm>

#include "env/rules/artillery/bombs.h"
#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/actions.h"
#include "env/rules/kernel/footprints.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/tokens.h"

namespace ortona {
namespace {

const LengthSetting kChargeReach("demolition_charge.reach", {0, 12 * kInch},
                                 /*if_absent=*/2 * kInch);
const LengthSetting kLeastRun("demolition_charge.least_run", {0, 24 * kInch},
                              /*if_absent=*/3 * kInch);

// From a room it reaches that one and those beside it, and from outdoors any that is near.
bool ReachesRoom(const View& view, const Piece& piece, SpotId room, Length reach) {
  const Board& board = view.board();
  if (board.spot(room).storey > 0 || view.state().terrain.IsShut(board.spot(room).building))
    return false;
  const Box& floor = board.RoomAt(room).floor;
  if (!view.IsInside(piece)) return Within(floor.Nearest(view.At(piece)), view.At(piece), reach);
  return board.spot(piece.now.spot).storey == 0 && board.RoomAt(piece.now.spot).floor.Meets(floor);
}

bool ReachesGround(const View& view, const Piece& piece, SpotId spot, Length reach) {
  const Board& board = view.board();
  const int building = board.spot(spot).building;
  return !view.IsInside(piece) && Within(board.At(spot), view.At(piece), reach) &&
         (building < 0 || Has(view.state().terrain.ruined, building)) &&
         board.IsVisible(piece.now.spot, spot, view.state().terrain);
}

}  // namespace

void ListChargeSpots(const View& view, const Piece& piece, ActionList& options) {
  const Board& board = view.board();
  const Length reach = kChargeReach(view.rules()) + RadiusOf(view, piece);
  for (int spot = 0; spot < board.first_doorstep(); ++spot)
    options.PushIf(ReachesGround(view, piece, spot, reach), SpotAction(spot));
  for (int room = board.first_room(); room < board.num_spots(); ++room)
    options.PushIf(ReachesRoom(view, piece, room, reach), SpotAction(room));
}

std::optional<SpotId> PlaceOfCharge(const View& view, int unit) {
  const std::optional<int> laid = FindToken(view.state(), TokenKind::kCharge, unit);
  if (!laid) return std::nullopt;
  const Board& board = view.board();
  const Point at = view.state().tokens[*laid].at.point();
  for (int room = board.first_room(); room < board.num_spots(); ++room) {
    if (board.spot(room).storey == 0 && board.RoomAt(room).floor.Contains(at) &&
        !Has(view.state().terrain.ruined, board.spot(room).building))
      return static_cast<SpotId>(room);
  }
  return board.NearestLatticeSpot(at);
}

bool IsFarEnoughToDetonate(const View& view, SpotId from, SpotId to) {
  return from != to &&
         Distance(view.board().At(from), view.board().At(to)) >= kLeastRun(view.rules());
}

static WordSet OfferCharge(const View& view, const Piece& firer, int group) {
  if (group != 0 || !HasPerk(firer, Perk::kDemolitionCharge) || firer.HasAdvanced() ||
      firer.now.Is(Status::kChargeLaid) || !HasSpareToken(view.state()))
    return 0;
  ActionList spots;
  ListChargeSpots(view, firer, spots);
  return OfferIf(!spots.empty(), Word::kLayCharge);
}

static void BeginLaying(Referee& referee, const Piece& firer, int, Word) {
  referee.Push(TaskKind::kLayCharge, firer.id);
}

static void ListPlacesForCharge(const View& view, const Task& task, ActionList& options) {
  ListChargeSpots(view, view.piece(task.unit), options);
}

static void LayCharge(Referee& referee, const Task& task, Action spot) {
  referee.edit(task.unit).Set(Status::kChargeLaid);
  PlaceToken(referee, {Mark::At(referee.board().At(ToSpot(spot))), TokenKind::kCharge, task.unit,
                       static_cast<uint8_t>(ChargeAcross(referee.rules()))});
  CountDifficultAction(referee, task.unit);
}

// Only a Run that has got where it was going counts.
static void OfferDetonation(Referee& referee, int unit, SpotId from) {
  const State& state = referee.state();
  if (state.num_tokens == 0 || !FindToken(state, TokenKind::kCharge, unit)) return;
  const UnitState& now = state.units[unit];
  if (unit == state.actor && now.order == Order::kRun && state.move.from == from &&
      state.move.to == now.spot && IsFarEnoughToDetonate(referee, from, now.spot))
    referee.Push(TaskKind::kDetonate, unit);
}

static void ForgetCharge(Referee& referee, int unit, Fate, int) {
  if (const std::optional<int> laid = FindToken(referee.state(), TokenKind::kCharge, unit))
    RemoveToken(referee.edit(), *laid);
}

static void Detonate(Referee& referee, const Task& task) {
  const std::optional<SpotId> spot = PlaceOfCharge(referee, task.unit);
  if (!spot) return;
  ForgetCharge(referee, task.unit, Fate::kWithdrawn, kNoUnit);
  referee.Report(EventKind::kDetonation, task.unit, kNoUnit, *spot);
  SetOffCharge(referee, task.unit, *spot);
}

const Rule kDemolitionChargeRule(
    SpecialShot{OfferCharge, BeginLaying, /*replaces_shooting=*/Word::kLayCharge},
    OnMoved{OfferDetonation, /*rank=*/-5}, OnLoss{ForgetCharge},
    StatusType{.kind = Status::kChargeLaid,
               .label = "Charge used",
               .can_arise = AnyoneHas<Perk::kDemolitionCharge>},
    Choice{.kind = TaskKind::kLayCharge,
           .takes = {.spots = true},
           .list = ListPlacesForCharge,
           .apply = LayCharge,
           .question = "Where does {unit} lay its demolition charge?",
           .refusal = "It takes ground within reach, or a ground-floor room beside the unit.",
           .can_arise = AnyoneHas<Perk::kDemolitionCharge>},
    Choice{.kind = TaskKind::kDetonate,
           .list = ListNoOrYes,
           .apply = IfYes<Detonate>,
           .question = "Does {unit} set off its demolition charge?",
           .labels = {{{Word::kYes, "Set it off"}, {Word::kNo, "Wait"}}},
           .safe_answer = Word::kNo,
           .can_arise = AnyoneHas<Perk::kDemolitionCharge>},
    EventType{.kind = EventKind::kDetonation,
              .fields = {{{"spot", FieldType::kSpot}}},
              .sentence = "{unit} sets off its charge {at}."});

}  // namespace ortona
