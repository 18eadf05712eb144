#include "env/rules/reactions/mines.h"

#include <algorithm>

#include "env/rules/kernel/route.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/morale/casualties.h"
#include "env/rules/morale/morale.h"
#include "env/rules/movement/movement.h"
#include "env/rules/reactions/hazards.h"
#include "env/rules/shooting/armour.h"

namespace ortona {
namespace {

constexpr Bounds kMineScores{1, 7};
const NumberSetting kMinesGoOff("mines.go_off", kMineScores, /*if_absent=*/3);
const NumberSetting kMinesUnderVeterans("mines.under_veterans", kMineScores, /*if_absent=*/4);
const NumberSetting kMinesUnderEngineers("mines.under_engineers", kMineScores, /*if_absent=*/6);
const DiceSetting kMineHits("mines.hits", /*if_absent=*/{.dice = 1, .sides = 3});
const DiceSetting kMinePins("mines.pins", /*if_absent=*/{.dice = 1, .sides = 3});
const NumberSetting kMinePen("mines.pen", {0, 12}, /*if_absent=*/2);
const NumberSetting kMinePenOnVehicles("mines.vehicle_pen", {0, 12}, /*if_absent=*/5);
const NumberSetting kMinesClearedOn("mines.clear", {2, 7}, /*if_absent=*/4);

void SufferMine(Referee& referee, int unit) {
  const Piece piece = referee.piece(unit);
  const MineAttack mine = PlanMineAttack(referee.rules(), piece);
  const Chance harm{mine.needed, false};
  AddPins(referee, unit, referee.Sum(Purpose::kPins, unit, mine.pins));
  if (piece.unit.IsVehicle()) {
    const bool is_armoured = piece.unit.IsArmoured();
    const int roll = referee.Die(is_armoured ? Purpose::kPenetration : Purpose::kDamage, unit);
    if (harm.IsMetBy(roll) && is_armoured)
      RollOnDamageTable(referee, kNoUnit, unit, PenetrationAt(referee.rules(), roll - mine.needed));
    if (harm.IsMetBy(roll) && !is_armoured) Destroy(referee, unit, Fate::kKnockedOut);
    if (referee.IsInPlay(unit)) Routs(referee, unit, kNoUnit);
    return;
  }
  int killed = 0;
  for (int hits = referee.Sum(Purpose::kBlastHits, unit, mine.hits); hits > 0; --hits)
    killed += static_cast<int>(harm.IsMetBy(referee.Die(Purpose::kDamage, unit)));
  LoseFigures(referee, unit, Fallen(piece.now.figures, killed), kNoUnit);
}

void OfferToClearMines(Referee& referee, int unit, Order order) {
  OfferToClear(referee, unit, order, Terrain::kMines, TaskKind::kClearMines);
}

void ClearMines(Referee& referee, const Task& task) {
  const std::optional<int> minefield =
      HazardInReach(referee, referee.piece(task.unit), Terrain::kMines);
  if (!minefield) return;
  const int roll = referee.Die(Purpose::kMines, task.unit);
  const bool clears = roll >= kMinesClearedOn(referee.rules());
  referee.Report(EventKind::kMinesCleared, task.unit, kNoUnit, *minefield, clears, roll == 1);
  if (clears) referee.edit().terrain.Remove(referee.game().map(), *minefield);
  if (roll == 1) SufferMine(referee, task.unit);
}

}  // namespace

MineAttack PlanMineAttack(const Ruleset& rules, const Piece& piece) {
  const Unit& unit = piece.unit;
  int goes_off =
      unit.quality == Quality::kVeteran ? kMinesUnderVeterans(rules) : kMinesGoOff(rules);
  if (HasPerk(piece, Perk::kEngineers)) goes_off = kMinesUnderEngineers(rules);
  if (unit.IsTroops()) {
    return {goes_off, kMineHits(rules), rules.damage.score[unit.quality] - kMinePen(rules),
            kMinePins(rules)};
  }
  const int toughness = unit.IsArmoured() ? unit.armour : SoftDamage(rules, unit);
  return {goes_off, {.plus = 1}, toughness - kMinePenOnVehicles(rules), kMinePins(rules)};
}

bool CrossMines(Referee& referee, int unit, int minefield, int step) {
  const Piece piece = referee.piece(unit);
  const int needed = PlanMineAttack(referee.rules(), piece).goes_off;
  const bool goes_off = referee.Die(Purpose::kMines, unit) >= needed;
  referee.Report(EventKind::kMines, unit, kNoUnit, minefield, needed, goes_off);
  if (!goes_off) return false;
  Put(referee.game(), referee.edit(), unit, PlacementAt(referee, piece, step));
  // As after an ambush, it has left its start and must find room where it is.
  Move& move = referee.edit().move;
  Insert(move.asked, unit);
  CutShort(referee, unit, Check::kStopped);
  Erase(move.asked, unit);
  if (referee.IsInPlay(unit)) SufferMine(referee, unit);
  return true;
}

const Rule kMinesRule(OnOrder{OfferToClearMines, /*rank=*/-20},
                      Choice{.kind = TaskKind::kClearMines,
                             .list = ListIfInReach<Terrain::kMines>,
                             .apply = IfYes<ClearMines>,
                             .question = "Does {unit} try to clear the minefield?",
                             .labels = {{{Word::kYes, "Clear it"}, {Word::kNo, "Leave it"}}},
                             .safe_answer = Word::kYes,
                             .can_arise = HasEngineersAnd<Terrain::kMines>},
                      EventType{.kind = EventKind::kMines,
                                .fields = {{{"terrain", FieldType::kTerrain},
                                            {"needed"},
                                            {"exploded", FieldType::kFlag}}}},
                      EventType{.kind = EventKind::kMinesCleared,
                                .fields = {{{"terrain", FieldType::kTerrain},
                                            {"gone", FieldType::kFlag},
                                            {"exploded", FieldType::kFlag}}}});

}  // namespace ortona
