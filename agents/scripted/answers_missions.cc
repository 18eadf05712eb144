#include "agents/scripted/answers_missions.h"

#include <algorithm>

#include "env/rules/missions/objectives.h"
#include "env/rules/missions/reserves.h"

namespace ortona {
namespace {

constexpr int kLeastSquad = 5;
// It sends no more than one unit in this many round a flank.
constexpr int kUnitsPerOutflanker = 8;
constexpr Length kShortRange = Inches(12);

bool IsSquad(const Unit& unit) {
  return unit.IsTroops() && !unit.is_team && Count(unit.figures) >= kLeastSquad;
}

// Whether what it is after lies at the enemy's end of the table.
bool HasFarGoal(const Mission& mission, Side side) {
  const Scoring& scoring = mission.ScoringOf(side);
  return scoring.SeeksFarZone() || scoring.base ||
         (mission.IsAttacker(side) && mission.victory.objectives == ObjectiveLayout::kDefended);
}

// An outflanker misses two turns, and is spared the walk under fire. That suits a weapon of short
// range, and a unit that has the whole table to cross.
bool IsWorthOutflanking(const View& view, const Piece& piece) {
  const UnitSet army = Scorers(view.game()) & AllOf(piece.side());
  int outflankers = 1;
  for (const int id : Members(army))
    outflankers += static_cast<int>(view.piece(id).now.Is(Status::kOutflanking));
  if (!Has(army, piece.id) || outflankers * kUnitsPerOutflanker > Count(army) + 2) return false;
  const Unit& unit = piece.unit;
  if (unit.rank != Rank::kNone || unit.is_observer || unit.arms.empty()) return false;
  return unit.longest_range <= kShortRange ||
         (HasFarGoal(view.game().mission(), piece.side()) && IsSquad(unit));
}

float LikingForArrival(const View& view, const Piece& piece, Word word) {
  const SetUp& set_up = view.game().mission().set_up[piece.side()];
  const Unit& unit = piece.unit;
  switch (word) {
    case Word::kDeploy:
      // Where only a few may deploy, they must hold out alone.
      return set_up.deployed > 0 && !IsSquad(unit) ? 0.2F : 0.4F;
    case Word::kFirstWave:
      return 0.3F;
    case Word::kOutflank:
      return IsWorthOutflanking(view, piece) ? 0.6F : -0.1F;
    default:
      break;
  }
  // If some must wait, let them be those that can fight on the move, and not every squad.
  const bool can_wait = unit.IsVehicle() || (IsSquad(unit) && piece.id % 2 == 1);
  return set_up.least_reserves > 0 && can_wait ? 0.5F : 0;
}

// Far from the enemy's zone, and from the edges by which he may outflank.
float LikingForBase(const View& view, Side side, Point at) {
  constexpr Length kSafelyInland = Inches(30);
  const Map& map = view.game().map();
  const Length away = Distance(at, map.zones[Other(side)].area.Nearest(at));
  const bool lies_east_west = Direction(map.zones[side].edge).x == 0;
  const Length inland =
      lies_east_west ? std::min(at.x, map.width - at.x) : std::min(at.y, map.depth - at.y);
  return static_cast<float>(ToInches(away + std::min(inland, kSafelyInland) / 2)) / 48;
}

// Troops that have ground to keep and nothing to shoot at lose nothing by waiting.
float LikingForAmbush(const Appraisal& appraisal, const Piece& piece) {
  const Mission& mission = appraisal.view().game().mission();
  const bool stays = piece.unit.is_team || piece.unit.type == UnitType::kGun ||
                     mission.IsAttacker(Other(piece.side()));
  const bool can_wait = stays && piece.unit.longest_range > kShortRange && piece.now.pins == 0 &&
                        appraisal.Opportunity(piece.id) == 0;
  return can_wait ? 0.1F : -0.1F;
}

}  // namespace

Factors FactorsOfSetUp(const Appraisal& appraisal, Action action) {
  const View& view = appraisal.view();
  const Task& task = view.state().choice();
  Factors factors;
  float& liking = factors[Factor::kPreference];
  if (task.kind == TaskKind::kArrival)
    liking = LikingForArrival(view, view.piece(task.unit), static_cast<Word>(action));
  if (task.kind == TaskKind::kPlaceBase)
    liking = LikingForBase(view, task.side, view.board().At(ToSpot(action)));
  if (task.kind == TaskKind::kStartInAmbush && action == Say(Word::kYes))
    liking = LikingForAmbush(appraisal, view.piece(task.unit));
  return factors;
}

}  // namespace ortona
