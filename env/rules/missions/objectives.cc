#include "env/rules/missions/objectives.h"

#include "env/rules/kernel/footprints.h"
#include "env/rules/kernel/rulebook.h"

namespace ortona {
namespace {

const FlagSetting kPassengersHold("mission.passengers_hold", /*if_absent=*/false);
const NumberSetting kHighestStorey("mission.highest_storey", {1, kMaxStoreys}, /*if_absent=*/2);

ObjectiveSet ObjectivesNear(const View& view, const Piece& piece) {
  const Game& game = view.game();
  ObjectiveSet near = 0;
  const Length range = view.rules().mission.objective_range;
  for (const auto& [spot, figures] : view.GroupsOf(piece)) {
    const Length reach = range + RadiusOf(view, piece, {spot, figures});
    for (const int index : Members(game.ObjectivesBy(spot))) {
      if (Within(view.board().At(spot), game.map().objectives[index].at, reach) &&
          !IsTooHighToHold(game, spot))
        Insert(near, index);
    }
  }
  return near != 0 && IsEmptyTransport(view, piece) ? 0 : near;
}

bool CarriesHolders(const View& view, int transport) {
  if (!Has(view.game().transports(), transport) || !PassengersHold(view.rules())) return false;
  for (const int id : Members(view.Passengers(transport))) {
    if (CanHoldObjectives(view.piece(id).unit)) return true;
  }
  return false;
}

// Where objectives stay taken, remembers who holds each now.
void NoteHolders(Referee& referee) {
  if (!referee.game().mission().victory.stay_taken) return;
  const std::array<ObjectiveSet, 2> held = HeldObjectives(referee);
  for (const Side side : {0, 1}) {
    const ObjectiveSet before = std::exchange(referee.edit().mission.taken[side], held[side]);
    for (const int index : Members(static_cast<ObjectiveSet>(held[side] & ~before))) {
      const Point at = referee.game().map().objectives[index].at;
      referee.Report(EventKind::kObjectiveTaken, kNoUnit, kNoUnit, side, index, at.x, at.y);
    }
  }
}

}  // namespace

bool PassengersHold(const Ruleset& rules) { return kPassengersHold(rules); }

bool IsTooHighToHold(const Game& game, SpotId spot) {
  return game.rules().footprints && game.board().spot(spot).storey >= kHighestStorey(game.rules());
}

bool Reaches(const View& view, const Piece& piece, Point point, Length range) {
  return std::ranges::any_of(view.GroupsOf(piece), [&](const Group& group) {
    return Within(view.board().At(group.spot), point, range + RadiusOf(view, piece, group)) &&
           !IsTooHighToHold(view.game(), group.spot);
  });
}

bool IsEmptyTransport(const View& view, const Piece& piece) {
  return view.rules().footprints && (piece.unit.capacity > 0 || piece.unit.tow != Tow::kNone) &&
         view.Passengers(piece.id) == 0;
}

Point NearestOpenSpot(const Board& board, Point point) {
  Point nearest = point;
  int least = INT32_MAX;
  for (int spot = 0; spot < board.first_room(); ++spot) {
    const int squared = SquaredDistance(board.At(spot), point);
    if (squared >= least || (board.GroundAt(spot, kUntouched) & kImpassable) != 0) continue;
    least = squared;
    nearest = board.At(spot);
  }
  return nearest;
}

Point OpenGroundNear(const Board& board, Point point) {
  const Point nearest = NearestOpenSpot(board, point);
  const Length spacing = board.map().spacing;
  const bool is_indoors = std::ranges::any_of(
      board.map().buildings, [&](const Building& it) { return it.footprint.Contains(point); });
  return !is_indoors && 2 * SquaredDistance(nearest, point) <= spacing * spacing ? point : nearest;
}

std::array<ObjectiveSet, 2> HeldObjectives(const View& view) {
  std::array<ObjectiveSet, 2> claimed{};
  std::array<ObjectiveSet, 2> contested{};
  const UnitSet scorers = view.state().on_table & Scorers(view.game());
  UnitSet close = view.state().split;
  for (const int id : Members(scorers))
    close |= static_cast<UnitSet>(view.game().ObjectivesBy(view.state().units[id].spot) != 0) << id;
  for (const int id : Members(scorers & close)) {
    const Piece piece = view.piece(id);
    const ObjectiveSet near = ObjectivesNear(view, piece);
    if (near == 0) continue;
    contested[Other(SideOf(id))] |= near;
    if (CanHoldObjectives(piece.unit) || CarriesHolders(view, id)) claimed[SideOf(id)] |= near;
  }
  const ObjectiveSet all = ObjectivesInPlay(view);
  for (const Side side : {0, 1}) claimed[side] &= all & ~contested[side];
  const ObjectiveSet vacant = ~(claimed[0] | claimed[1]);
  for (const Side side : {0, 1}) claimed[side] |= view.state().mission.taken[side] & vacant;
  const Mission& mission = view.game().mission();
  if (mission.victory.defender_holds_the_rest)
    claimed[Other(mission.attacker)] = all & ~claimed[mission.attacker];
  return claimed;
}

// The first objective is in the centre, and the rest are pairs that mirror each other.
void RollForObjectives(Referee& referee) {
  const Victory& victory = referee.game().mission().victory;
  if (victory.objectives != ObjectiveLayout::kScattered) return;
  const int count = referee.Sum(Purpose::kSetUp, kNoUnit, victory.count);
  const auto kept = static_cast<ObjectiveSet>(FirstN<ObjectiveSet>(count) << (1 - count % 2));
  referee.edit().mission.removed = ObjectivesInPlay(referee) & ~kept;
  referee.Report(EventKind::kObjectivesRolled, kNoUnit, kNoUnit, count);
}

static void NoteHoldersAtOrder(Referee& referee, int, Order) { NoteHolders(referee); }

static void NoteHoldersAfterMove(Referee& referee, int, SpotId) { NoteHolders(referee); }

const Rule kObjectivesRule(OnOrder{NoteHoldersAtOrder},
                           OnMoved{NoteHoldersAfterMove,
                                   /*rank=*/20},
                           OnClose{NoteHolders, /*rank=*/50},
                           EventType{.kind = EventKind::kObjectivesRolled,
                                     .fields = {{{"objectives"}}}},
                           EventType{.kind = EventKind::kObjectiveTaken,
                                     .fields = {{{"side", FieldType::kSide},
                                                 {"objective"},
                                                 {"x", FieldType::kLength},
                                                 {"y", FieldType::kLength}}}});

}  // namespace ortona
