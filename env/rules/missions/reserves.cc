#include "env/rules/missions/reserves.h"

#include <algorithm>

#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/arrivals.h"
#include "env/rules/kernel/rulebook.h"

namespace ortona {
namespace {

// How a side stands to its mission's limits, when `unit` is the next to be told how it arrives.
struct Quotas {
  Quotas(const View& view, int unit) {
    const Game& game = view.game();
    const SetUp& set_up = game.mission().set_up[SideOf(unit)];
    int units = 0;
    int deployed = 0;
    int reserves = 0;
    for (const int id : Members(game.combatants() & AllOf(SideOf(unit)))) {
      const Piece piece = view.piece(id);
      if (view.IsAboard(id)) continue;
      ++units;
      if (id >= unit && HasChoiceOfArrival(game, id)) {
        ++undecided;
      } else if (IsInReserve(view, piece)) {
        ++reserves;
      } else if (view.IsOnTable(id) || view.AwaitsOrder(id)) {
        ++deployed;
      }
    }
    units = std::max(0, units - set_up.deployed);
    const int least = (units * set_up.least_reserves + 99) / 100;
    to_deploy = std::max(0, set_up.deployed - deployed);
    to_reserve = std::max(0, least - reserves);
    may_reserve = reserves < std::max(least, units * set_up.most_reserves / 100);
  }

  // Whether a unit can be spared from the places that must be filled.
  bool HasSlack() const { return undecided > to_deploy + to_reserve; }

  int undecided = 0;
  int to_deploy;
  int to_reserve;
  bool may_reserve;
};

void ListArrivals(const View& view, const Task& task, ActionList& options) {
  const SetUp& set_up = view.game().mission().set_up[task.side];
  const Quotas quotas(view, task.unit);
  const bool may_deploy = !set_up.is_first_wave || DeploysForward(view, view.piece(task.unit));
  if (quotas.to_deploy > 0 || (quotas.HasSlack() && may_deploy))
    options.push_back(Say(Word::kDeploy));
  if (quotas.HasSlack() && set_up.is_first_wave) options.push_back(Say(Word::kFirstWave));
  if (!quotas.may_reserve || quotas.undecided <= quotas.to_deploy ||
      (!quotas.HasSlack() && quotas.to_reserve == 0))
    return;
  options.push_back(Say(Word::kReserve));
  if (set_up.may_outflank && OutflankingTurn(view.rules()) <= view.game().mission().turns)
    options.push_back(Say(Word::kOutflank));
}

std::string WhyNotArrive(const View& view, const Task& task, Action action) {
  if (action < Say(Word::kDeploy) || action > Say(Word::kOutflank)) return "";
  const SetUp& set_up = view.game().mission().set_up[task.side];
  const Quotas quotas(view, task.unit);
  if (action == Say(Word::kOutflank) && !set_up.may_outflank)
    return "This mission allows no outflanking.";
  if (action == Say(Word::kFirstWave) && !set_up.is_first_wave)
    return "Your side has no first wave in this mission.";
  if (action >= Say(Word::kReserve) && !quotas.may_reserve)
    return "No more units may be in reserve.";
  if (quotas.HasSlack()) {
    return action == Say(Word::kDeploy) ? "No more units may start on the table."
                                        : "The game is too short for it to come on.";
  }
  return quotas.to_deploy > 0 ? "More units must start on the table."
                              : "More units must be in reserve.";
}

void ChooseArrival(Referee& referee, const Task& task, Action answer) {
  if (answer == Say(Word::kDeploy)) return;
  const int later = answer - Say(Word::kFirstWave);
  constexpr std::array kStatuses{Status::kFirstWave, Status::kInReserve, Status::kOutflanking};
  Erase(referee.edit().waiting, task.unit);
  referee.edit(task.unit).Set(kStatuses.at(later));
  referee.Report(EventKind::kArrival, task.unit, kNoUnit, Index(Arrival::kFirstWave) + later);
  if (answer == Say(Word::kOutflank)) referee.Push(TaskKind::kFlank, task.unit);
}

void ListFlanks(const View&, const Task&, ActionList& options) {
  options.push_back(Say(Word::kLeft));
  options.push_back(Say(Word::kRight));
}

// It reports nothing, since the other side hears every event.
void ChooseFlank(Referee& referee, const Task& task, Action flank) {
  referee.edit(task.unit).Set(flank == Say(Word::kLeft) ? Status::kLeftFlank : Status::kRightFlank);
}

void AskNextArrival(Referee& referee, const Task& task) {
  for (const int id : Members(referee.state().in_play)) {
    const bool outflanks = referee.piece(id).now.Is(Status::kOutflanking);
    if (id < task.amount || (!outflanks && !HasChoiceOfArrival(referee.game(), id))) continue;
    referee.Push({.kind = TaskKind::kSetUp, .amount = static_cast<uint8_t>(id + 1)});
    if (outflanks) referee.Report(EventKind::kArrival, id, kNoUnit, Arrival::kOutflanking);
    return referee.Push(outflanks ? TaskKind::kFlank : TaskKind::kArrival, id);
  }
}

// Of the edges by which it may come on, the nearest to where it is bound.
Facing EdgeUsed(const View& view, const Piece& piece) {
  const Board& board = view.board();
  Facing used = board.map().zones[piece.side()].edge;
  int least = INT32_MAX;
  for (int spot = 0; spot < board.first_doorstep(); ++spot) {
    const int squared = SquaredDistance(board.At(spot), board.At(view.state().move.to));
    for (const Facing edge : {Facing::kNorth, Facing::kEast, Facing::kSouth, Facing::kWest}) {
      if (squared >= least || !IsOnEdge(board, spot, edge) || !IsEntrance(view, piece, edge, spot))
        continue;
      least = squared;
      used = edge;
    }
  }
  return used;
}

bool ComeOn(Referee& referee, const Task& move) {
  if (move.amount != Index(Manner::kEnter)) return false;
  const Piece piece = referee.piece(move.unit);
  if (piece.now.Is(Status::kOutflanking)) {
    referee.Report(EventKind::kOutflank, piece.id, kNoUnit, EdgeUsed(referee, piece));
  } else if (referee.game().mission().set_up[Other(piece.side())].entrance ==
                 Entrance::kUnusedEdge &&
             referee.state().move.asked == 0) {
    referee.edit().mission.last_edge[piece.side()] = Only<uint8_t>(Index(EdgeUsed(referee, piece)));
  }
  for (const Status status : {Status::kFirstWave, Status::kInReserve, Status::kOutflanking,
                              Status::kLeftFlank, Status::kRightFlank})
    referee.edit(piece.id).Set(status, false);
  return false;
}

bool HasDeployment(const Game& game) { return game.mission().has_deployment; }

bool HasOutflankers(const Game& game) {
  for (const int id : Members(game.units())) {
    const SetUp& set_up = game.mission().set_up[SideOf(id)];
    if (set_up.may_outflank &&
        (game.unit(id).arrival == Arrival::kOutflanking || set_up.most_reserves > 0))
      return true;
  }
  return false;
}

}  // namespace

bool HasChoiceOfArrival(const Game& game, int unit) {
  const Unit& listed = game.unit(unit);
  return game.mission().has_deployment && listed.arrival == Arrival::kDeployed && !listed.place &&
         listed.carrier == kNoUnit && listed.can_move && !listed.is_spotter &&
         unit != game.mission().hunted[SideOf(unit)];
}

bool DeploysForward(const View& view, const Piece& piece) {
  return HasPerk(piece, Perk::kDeploysForward) &&
         view.game().mission().set_up[piece.side()].deploys_forward;
}

const Rule kReservesRule(
    OnMove{ComeOn, /*rank=*/-100},
    Procedure{.kind = TaskKind::kSetUp, .operands = Operands::kNone, .run = AskNextArrival},
    Choice{.kind = TaskKind::kArrival,
           .list = ListArrivals,
           .apply = ChooseArrival,
           .question = "How does {unit} come into the battle?",
           .why_not = WhyNotArrive,
           .can_arise = HasDeployment},
    Choice{.kind = TaskKind::kFlank,
           .list = ListFlanks,
           .apply = ChooseFlank,
           .question = "By which flank does {unit} come, as seen from your own edge? It is secret.",
           .labels = {{{Word::kLeft, "Left flank"}, {Word::kRight, "Right flank"}}},
           .can_arise = HasOutflankers},
    StatusType{.kind = Status::kFirstWave, .label = "first wave", .can_arise = HasDeployment},
    StatusType{.kind = Status::kInReserve, .label = "in reserve", .can_arise = HasDeployment},
    StatusType{.kind = Status::kOutflanking, .label = "outflanking", .can_arise = HasOutflankers},
    StatusType{.kind = Status::kLeftFlank,
               .label = "left flank",
               .can_arise = HasOutflankers,
               .is_secret = true},
    StatusType{.kind = Status::kRightFlank,
               .label = "right flank",
               .can_arise = HasOutflankers,
               .is_secret = true},
    EventType{.kind = EventKind::kArrival, .fields = {{NamedField<Arrival>("arrives")}}},
    EventType{.kind = EventKind::kOutflank,
              .fields = {{NamedField<Facing>("edge")}},
              .sentence = "It has come round by the {edge} edge."});

}  // namespace ortona
