#include "env/rules/morale/losses.h"

#include <algorithm>

#include "env/rules/kernel/rulebook.h"
#include "env/rules/morale/casualties.h"
#include "env/rules/morale/morale.h"
#include "env/rules/movement/movement.h"
#include "env/rules/movement/retreat.h"

namespace ortona {
namespace {

// Returns by how much it fails, or 0.
int RollLossTest(Referee& referee, int unit, int needed) {
  const int roll = referee.Die(Purpose::kLossTest, unit);
  referee.Report(EventKind::kLossTest, unit, kNoUnit, needed, roll, roll >= needed);
  return std::max(0, needed - roll);
}

void TestSixths(Referee& referee, const Piece& piece, int strength_before, int by) {
  if (!RollForOfficers(referee, piece.id, strength_before)) return;

  const int needed = ScoreToHoldBySixths(piece.unit, piece.strength(), piece.now.officers_lost);
  if (RollLossTest(referee, piece.id, needed) == 0) return;
  if (IsUnderHalf(piece.unit, piece.strength()))
    return Destroy(referee, piece.id, Fate::kBroken, by);
  FallBack(referee, piece.id, Order::kRun);
  if (referee.IsInPlay(piece.id) && piece.now.order != Order::kDown)
    SetOrder(referee, piece.id, Order::kDown, Reason::kFallBack);
}

void TestTenths(Referee& referee, const Piece& piece, int by) {
  if (LeavesAtHalfStrength(referee, piece.id, by)) return;
  if (Has(referee.state().tested, piece.id) || !IsATenth(piece.unit, piece.now.lost_this_turn))
    return;
  Insert(referee.edit().tested, piece.id);
  const int margin = RollLossTest(
      referee, piece.id, ScoreToHoldByTenths(referee.rules(), piece.unit, piece.strength()));
  if (margin == 0) return;
  if (margin >= kMarginToBreak) return Destroy(referee, piece.id, Fate::kBroken, by);
  if (margin == 2) return FallBack(referee, piece.id, Order::kAdvance);
  if (referee.state().move.unit == piece.id) {
    if (HasGoneBeyondAdvance(referee, piece)) return CutShort(referee, piece.id, Check::kStopped);
    SetOrder(referee, piece.id, Order::kAdvance, Reason::kHalted);
    return CutShort(referee, piece.id, Check::kHalted);
  }
  AddPins(referee, piece.id, 1);
  Routs(referee, piece.id, by);
}

}  // namespace

// Morale is 6 less sixths and officers lost, and with the die it must beat 6.
int ScoreToHoldBySixths(const Unit& unit, int strength, int officers_lost) {
  return SixthsLost(unit, strength) + officers_lost + 1;
}

int ScoreToHoldByTenths(const Ruleset& rules, const Unit& unit, int strength) {
  const int tenths_lost = 10 * (Count(unit.figures) - strength) / Count(unit.figures);
  return rules.losses.tenths_class[unit.quality] + 1 + std::max(0, tenths_lost - 1);
}

bool LeavesAtHalfStrength(Referee& referee, int unit, int by) {
  const Piece piece = referee.piece(unit);
  const bool leaves = MoraleSystemOf(referee.rules(), piece.unit) == MoraleSystem::kTenths &&
                      IsDownToHalf(piece.unit, piece.strength()) && !IgnoresLosses(piece);
  if (leaves) Destroy(referee, unit, Fate::kBroken, by);
  return leaves;
}

void LoseOfficer(Referee& referee, int unit) {
  uint8_t& lost = referee.edit(unit).officers_lost;
  lost = static_cast<uint8_t>(std::min(lost + 1, kMaxFiguresPerUnit));
  referee.Report(EventKind::kOfficerLost, unit, kNoUnit, lost);
}

bool RollForOfficers(Referee& referee, int unit, int strength_before) {
  const Piece piece = referee.piece(unit);
  if (MoraleSystemOf(referee.rules(), piece.unit) != MoraleSystem::kSixths) return false;
  const auto& losses = referee.rules().losses;
  const int further =
      SixthsLost(piece.unit, piece.strength()) - SixthsLost(piece.unit, strength_before);
  for (int sixth = 0; sixth < further; ++sixth) {
    if (referee.Die(Purpose::kOfficerLoss, unit) >= losses.officer_lost &&
        referee.Die(Purpose::kSave, unit) < losses.officer_saved)
      LoseOfficer(referee, unit);
  }
  return further > 0;
}

void TestLosses(Referee& referee, int unit, int strength_before, int by, bool scorched) {
  const Piece piece = referee.piece(unit);
  const MoraleSystem system = MoraleSystemOf(referee.rules(), piece.unit);
  const int lost = strength_before - piece.strength();
  const bool must_test = scorched || (system == MoraleSystem::kPins && !IgnoresLosses(piece) &&
                                      LossesForceTest(referee.rules(), lost, strength_before));
  if (must_test && !PassesMoraleTest(referee, unit))
    return Destroy(referee, unit, Fate::kBroken, by);
  if (IgnoresLosses(piece)) return;
  if (system == MoraleSystem::kSixths) TestSixths(referee, piece, strength_before, by);
  if (system == MoraleSystem::kTenths && lost > 0) TestTenths(referee, piece, by);
}

static void ForgetLosses(Referee& referee) {
  referee.edit().tested = 0;
  for (const int id : Members(referee.state().in_play)) referee.edit(id).lost_this_turn = 0;
}

const Rule kLossesRule(OnTurnEnd{ForgetLosses},
                       EventType{.kind = EventKind::kOfficerLost, .fields = {{{"total"}}}},
                       EventType{
                           .kind = EventKind::kLossTest,
                           .fields = {{{"needed"}, {"rolled"}, {"passed", FieldType::kFlag}}}});

}  // namespace ortona
