#include "agents/inference/row_writer.h"

#include <algorithm>
#include <cmath>

#include "agents/features/goal.h"
#include "env/analysis/odds.h"
#include "env/rules/missions/mission.h"

namespace ortona {
namespace {

// Most gains are a small share of a hundred points.
constexpr float kGainScale = 4;
// A unit this far away counts for half of one that is near.
constexpr float kHalfWayInches = 12;

float InInches(Length length) { return static_cast<float>(length) * (1.0F / kInch); }

float Nearness(float squared_inches) {
  const float share = squared_inches * (1 / (kHalfWayInches * kHalfWayInches));
  return 1 / (1 + share * share);
}

// Roughly, in tens of regular riflemen.
float MeleeOf(const Piece& piece) {
  if (piece.unit.IsVehicle()) return piece.unit.IsArmoured() ? 1.5F : 0.2F;
  const int blows = piece.strength() + Count(piece.now.figures & piece.unit.assault_armed);
  return static_cast<float>(blows * (2 + Index(piece.unit.quality))) / 30;
}

void WriteWeapons(const Piece& piece, Row<UnitColumn> row) {
  using enum UnitColumn;
  for (const Arm& arm : piece.unit.arms) {
    if (piece.Carriers(arm) == 0) continue;
    const Weapon& weapon = arm.weapon;
    if (PicksCasualties(weapon.effects)) row[kIsSniper] = 1;
    if (weapon.flame_hits) row[kHasFlame] = 1;
    if (weapon.indirect_from) row[kLobs] = 1;
    if (weapon.shell)
      row[kBlast] = std::max(row[kBlast], static_cast<float>(weapon.shell->hits.TwiceMean()) / 10);
  }
}

float Spare(float inches, float moves, float run) { return Squash((moves * run - inches) / 6); }

}  // namespace

RowWriter::RowWriter(const Appraisal& appraisal)
    : appraisal_(appraisal),
      view_(appraisal.view()),
      turns_after_(static_cast<float>(appraisal.turns_after())) {
  for (const int id : Members(view_.state().on_table)) {
    const Piece piece = view_.piece(id);
    const Point at = view_.At(piece);
    presences_[piece.side()].push_back({.x = InInches(at.x),
                                        .y = InInches(at.y),
                                        .material = appraisal.Material(id),
                                        .melee = MeleeOf(piece),
                                        .charge = CanCharge(piece.unit) ? RunOf(piece) : 0,
                                        .reach = ReachOf(piece),
                                        .command = InInches(piece.unit.command.range),
                                        .id = piece.id,
                                        .is_to_act = appraisal.IsToAct(id)});
    WeighFire(id);
  }
  for (const int id : Members(view_.state().in_play & view_.game().combatants())) {
    if (const std::optional<SpotId> spot = appraisal.Whereabouts(id))
      AddToHolds(view_.piece(id), *spot);
  }
  for (int objective = 0; objective < appraisal.objectives(); ++objective) {
    for (const Side side : {0, 1})
      holds_[side][objective][HoldColumn::kChance] = 2 * appraisal.ChanceToHold(side, objective);
  }
}

float RowWriter::RunOf(const Piece& piece) const { return InInches(RunningSpeed(piece)); }

float RowWriter::ReachOf(const Piece& piece) const {
  return InInches(piece.unit.longest_range) + RunOf(piece) / 2;
}

float RowWriter::WholeWorth(int unit) const {
  return appraisal_.Material(unit) * appraisal_.future() + appraisal_.Stake(unit) + 0.01F;
}

// An enemy that has better things to shoot at is less of a threat.
void RowWriter::WeighFire(int unit) {
  const float best = appraisal_.Opportunity(unit);
  for (const int target : Members(best > 0 ? view_.OnTable(Other(SideOf(unit))) : 0)) {
    const float shot = appraisal_.Opportunity(unit, target);
    if (shot <= 0) continue;
    const float drawn = shot * shot / best;
    Fire& fire = fires_[target];
    fire.worth += drawn;
    fire.worth_now += appraisal_.IsToAct(unit) ? drawn : 0;
    fire.peril += drawn / WholeWorth(target);
    ++fire.firers;
  }
}

void RowWriter::AddToHolds(const Piece& piece, SpotId spot) {
  using enum HoldColumn;
  const float run = RunOf(piece);
  const auto moves_now = static_cast<float>(appraisal_.IsToAct(piece.id));
  const auto holds = static_cast<float>(CanHoldObjectives(piece.unit));
  for (int objective = 0; objective < appraisal_.objectives(); ++objective) {
    Hold& hold = holds_[piece.side()][objective];
    const float inches = appraisal_.map_analysis().InchesTo(piece.unit.type, objective, spot);
    const float nearness = Nearness(inches * inches);
    hold[kNear] += nearness * appraisal_.Material(piece.id) / 2;
    hold[kMeleeNear] += nearness * MeleeOf(piece) * holds / 2;
    if (inches == 0 && view_.IsOnTable(piece.id)) {
      const float peril = Squash(2 * fires_[piece.id].peril);
      hold[kPeril] = hold[kUnits] == 0 ? peril : std::min(hold[kPeril], peril);
      hold[kHolds] = std::max(hold[kHolds], holds);
      hold[kUnits] += 1 - hold[kUnits] / 2;
      hold[kMelee] += MeleeOf(piece);
      continue;
    }
    // Each further unit adds less.
    const auto count = [&](HoldColumn column, float weight) {
      hold[column] += weight * (1 - hold[column] / 2);
    };
    const auto in_a_move = static_cast<float>(inches <= run);
    const float in_time = (1 + Spare(inches, turns_after_ + moves_now, run)) / 2;
    count(kArriving, in_a_move * moves_now);
    count(kHoldersArriving, in_a_move * moves_now * holds);
    count(kInAMove, in_a_move);
    count(kInTime, in_time * in_time / 2);
    count(kHoldersInTime, in_time * in_time * holds / 2);
  }
}

void RowWriter::WriteUnit(const Piece& piece, Row<UnitColumn> row) const {
  using enum UnitColumn;
  const Fire& fire = fires_[piece.id];
  row.Set(kIsToAct, appraisal_.IsToAct(piece.id));
  if (!IsActivationChoice(view_.state())) {
    row.Set(kIsChooser, view_.state().choice().unit == piece.id);
    row.Set(kIsTarget, view_.state().choice().target == piece.id);
  }
  WriteWeapons(piece, row);
  if (piece.now.pins > 0) {
    row[kPins] = std::sqrt(static_cast<float>(piece.now.pins)) / 2;
    row.Set(kDisobeys, 1 - ChanceToObey(view_, piece, Order::kFire), 3);
  }
  row.Set(kIsAboard, view_.IsAboard(piece.id));
  row.Set(kIsTeam, piece.unit.is_team);
  row[kSpeed] = RunOf(piece) / 12;
  row[kFrailty] = 1 / static_cast<float>(std::max(1, piece.strength()));
  row[kRoutNear] =
      2 / static_cast<float>(std::max(1, PinsToRout(view_.rules(), piece) - piece.now.pins));
  row[kMelee] = MeleeOf(piece);
  row[kMaterial] = appraisal_.Material(piece.id);
  row[kStake] = appraisal_.Stake(piece.id);
  row[kPinCost] = kGainScale * appraisal_.PinCost(piece);
  row[kOpportunity] = kGainScale * appraisal_.Opportunity(piece.id);
  row[kThreat] = kGainScale * fire.worth;
  row[kThreatNow] = kGainScale * fire.worth_now;
  row[kPeril] = 2 * Squash(2 * fire.peril);
  row[kFirers] = std::sqrt(static_cast<float>(fire.firers)) / 2;
  if (row[kOpportunity] <= 0) return;
  int targets = 0;
  for (const int enemy : Members(view_.Enemies(piece))) {
    const float shot = appraisal_.Opportunity(piece.id, enemy);
    if (shot <= 0) continue;
    row[kBite] = std::max(row[kBite], 3 * shot / WholeWorth(enemy));
    ++targets;
  }
  row[kTargets] = std::sqrt(static_cast<float>(targets)) / 2;
}

void RowWriter::WritePlace(const Piece& piece, SpotId spot, bool moves_now,
                           Row<PlaceColumn> row) const {
  using enum PlaceColumn;
  row.Set(kCover, view_.board().CoverAt(spot, view_.state().terrain), 0.5F);
  row.Set(kIndoors, view_.board().IsRoom(spot));
  row[kShelter] = appraisal_.map_analysis().Shelter(piece.side(), spot);
  row[kOverwatch] = 2 * appraisal_.map_analysis().Overwatch(piece.id, spot);
  row[kClaim] = 2 * appraisal_.Claim(piece.id, spot);
  WriteNeighbours(piece, spot, row);
  WriteGoal(piece, spot, moves_now, row);
}

void RowWriter::WriteNeighbours(const Piece& piece, SpotId spot, Row<PlaceColumn> row) const {
  using enum PlaceColumn;
  const float x = InInches(view_.board().At(spot).x);
  const float y = InInches(view_.board().At(spot).y);
  const auto squared_to = [&](const Presence& other) {
    return (other.x - x) * (other.x - x) + (other.y - y) * (other.y - y);
  };
  float friends = 0;
  for (const Presence& other : presences_[piece.side()]) {
    if (other.id == piece.id) continue;
    const float squared = squared_to(other);
    friends += other.material * Nearness(squared);
    if (squared < other.command * other.command) row[kIsLed] = 1;
  }
  const float melee = MeleeOf(piece);
  const float charge = CanCharge(piece.unit) ? RunOf(piece) : 0;
  const float reach = ReachOf(piece);
  float enemies = 0;
  float reaching = 0;
  float reached = 0;
  float nearest = 100 * 100;
  for (const Presence& other : presences_[Other(piece.side())]) {
    const float squared = squared_to(other);
    enemies += other.material * Nearness(squared / 2);
    reaching += other.material * static_cast<float>(squared < other.reach * other.reach);
    reached += other.material * static_cast<float>(squared < reach * reach);
    nearest = std::min(nearest, squared);
    if (squared < charge * charge)
      row[kCharges] = std::max(row[kCharges], 2 * melee / (melee + other.melee));
    if (squared >= other.charge * other.charge) continue;
    const float odds = 2 * other.melee / (melee + other.melee);
    row[kCharged] = std::max(row[kCharged], odds);
    if (other.is_to_act) row[kChargedNow] = std::max(row[kChargedNow], odds);
  }
  row[kFriendsNear] = friends / 2;
  row[kEnemiesNear] = enemies / 2;
  row[kInTheirReach] = reaching / 4;
  row[kInItsReach] = reached / 4;
  row[kNearEnemy] = 2 * kHalfWayInches / (kHalfWayInches + std::sqrt(nearest));
}

void RowWriter::WriteGoal(const Piece& piece, SpotId spot, bool moves_now,
                          Row<PlaceColumn> row) const {
  using enum PlaceColumn;
  const MapAnalysis& map_analysis = appraisal_.map_analysis();
  const Mission& mission = view_.game().mission();
  const float run = RunOf(piece);
  const float moves = turns_after_ + static_cast<float>(moves_now);
  const float whole_way = InchesToGoal(appraisal_, piece, spot);
  row[kToGoal] = std::min(whole_way, 72.0F) / 24;

  float inches = whole_way;
  if (mission.BreaksThrough(piece.side())) {
    inches = map_analysis.InchesToZone(piece.unit.type, spot);
    row[kExitInTime] = Spare(whole_way, moves, run);
  } else if (appraisal_.objectives() > 0) {
    int goal = 0;
    while (goal + 1 < appraisal_.objectives() &&
           map_analysis.InchesTo(piece.unit.type, goal, spot) > inches)
      ++goal;
    const Hold& mine = HoldOn(goal, piece.side());
    const Hold& theirs = HoldOn(goal, Other(piece.side()));
    row[kGoalIsMine] = mine[HoldColumn::kChance];
    row[kGoalIsTheirs] = theirs[HoldColumn::kChance];
    row[kFriendsAtGoal] = mine[HoldColumn::kUnits];
    row[kEnemiesAtGoal] = theirs[HoldColumn::kUnits];
    row[kFriendsNearGoal] = mine[HoldColumn::kNear];
    row[kEnemiesNearGoal] = theirs[HoldColumn::kNear];
  } else {
    return;
  }
  row[kNearGoal] = 12 / (6 + inches);
  row.Set(kAtGoal, inches == 0);
  row.Set(kGoalInAMove, inches <= run);
  row[kGoalInTime] = Spare(inches, moves, run);
  if (mission.extra_turn && view_.state().turn <= mission.turns)
    row[kGoalInExtraTime] = Spare(inches, moves + 1, run);
}

}  // namespace ortona
