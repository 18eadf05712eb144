// The tables' rows, and the arrays that describe the moment.

#include "agents/entities/entities.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "env/model/differences.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/missions/mission.h"

namespace ortona {

Entities::Rows::Rows(const Entities& entities, Entity entity)
    : features_(entities.Features(entity)),
      mask_(entities.out_ + entities.layout_.tables[entity].mask),
      links_(entities.Links(entity, 0)),
      columns_(entities.layout_.tables[entity].columns),
      size_(entities.layout_.rows[entity]) {
  const ptrdiff_t stale = std::find(mask_, mask_ + size_, 0.0F) - mask_;
  std::fill_n(features_, stale * columns_, 0.0F);
  std::fill_n(mask_, stale, 0.0F);
  std::fill_n(links_, stale * entities.layout_.tables[entity].num_links, 0.0F);
}

float* Entities::Rows::Next(std::initializer_list<int> links) {
  for (const int link : links) *links_++ = static_cast<float>(link);
  mask_[used_] = 1;
  return (*this)[used_++];
}

Entities::Entities(const View& view, Side viewer, bool is_turned, const EntityLayout& layout,
                   EntityMemory& memory, float* out)
    : view_(view),
      viewer_(viewer),
      layout_(layout),
      memory_(memory),
      out_(out),
      catalogue_(memory.catalogue != nullptr ? *memory.catalogue
                                             : view.game().Derived<Catalogue>()),
      compass_(view.game().map(), viewer, is_turned),
      field_(view, catalogue_.bands),
      prospects_(field_, memory.crossfire, memory.garrisons, compass_) {
  const State& state = view.state();
  const Game& game = view.game();
  State& shown = memory.shown;
  const UnitId unit = state.choice().unit;
  if (unit != kNoUnit && SideOf(unit) == viewer && view.IsInPlay(unit)) actor_ = unit;

  const bool is_first = memory.viewer < 0;
  const bool is_anew = std::exchange(memory.viewer, viewer) != viewer;
  Crossfire::Changes changes = memory.crossfire.Update(field_);
  if (state.mission != shown.mission) changes.resized = game.units();
  const UnitSet marked = MarkedUnits();
  UnitSet changed =
      UnitsChanged(game, state, shown) | marked | std::exchange(memory.marked, marked);
  for (const int id : Members(game.with_uses()))
    changed |= static_cast<UnitSet>(state.uses[id] != shown.uses[id]) << id;
  if (is_anew) changed = game.units();
  if (changes.resized != 0) memory.garrisons = GarrisonsOf(view);
  if (changes.units != 0 || changes.resized != 0 || state.turn != shown.turn ||
      state.exited != shown.exited) {
    memory.points = VictoryPoints(view);
    memory.outcome_now = OutcomeOf(game, memory.points);
  }

  if (is_first) WriteCatalogue();
  UpdateUnits(changed, changes, is_anew);
  UpdateTable(is_first, is_anew, is_turned, changes.resized | (state.in_play ^ shown.in_play));
  WriteTasks();
  WriteGlobal();
  if (is_anew) std::ranges::copy(catalogue_.mission[viewer_], out + layout.mission);

  CopyUnits(game, state, changed, shown);
  if (game.with_uses() != 0) shown.uses = state.uses;
  shown.mission = state.mission;
  shown.turn = state.turn;
  memory.catalogue = &catalogue_;
}

void Entities::UpdateTable(bool is_first, bool is_anew, bool is_turned, UnitSet resized) const {
  const State& state = view_.state();
  const Map& map = view_.game().map();
  State& shown = memory_.shown;
  const bool is_redrawn = is_first || (is_anew && is_turned);
  const bool is_damaged = state.terrain.Differs(shown.terrain, map);
  if (is_redrawn || (is_damaged && state.terrain.feature_wear != shown.terrain.feature_wear))
    WriteTerrain();
  if (is_redrawn || is_damaged) WriteBuildings();
  if (is_redrawn) {
    WriteOutlines();
    WriteOpenings();
  } else {
    for (const int hole : {state.move.hole, shown.move.hole}) {
      if (hole >= 0) WriteWorks(hole);
    }
  }
  if (is_redrawn || is_damaged) {
    for (const TerrainChanges* terrain : {&state.terrain, &std::as_const(shown.terrain)})
      terrain->works.ForEach([&](int index) { WriteWorks(index); }, map.openings.size());
    shown.terrain = state.terrain;
  }
  shown.move.hole = state.move.hole;

  if (is_anew && !is_redrawn && !(map.zones[0].outline.empty() && map.zones[1].outline.empty()))
    WriteOutlines();
  if (is_anew || state.mission != shown.mission) WriteZones();
  if (is_anew || is_damaged || resized != 0) WriteOccupants();
  if (is_anew || resized != 0) {
    WriteGroups();
    WriteObjectives();
  }
  if (is_anew || !HaveSameTokens(state, shown)) {
    WriteTokens();
    CopyTokens(state, shown);
  }
}

void Entities::WriteGlobal() const {
  float* const global = out_ + layout_.global;
  std::fill_n(global, kCount<MomentColumn> + kChoiceColumns, 0.0F);
  WriteStanding(Row<MomentColumn>(global));
  WriteActivation(Row<MomentColumn>(global));
  if (!view_.state().is_over())
    global[kCount<MomentColumn> + Index(view_.state().choice().kind)] = 1;
}

UnitId Entities::FirerIn(const Task& task) {
  return ortona::RowOf(task.kind).operands == Operands::kUnitAndFirer ? task.target : task.unit;
}

void Entities::WriteTasks() const {
  using enum TaskColumn;
  const State& state = view_.state();
  Rows rows(*this, Entity::kTasks);
  for (int depth = state.depth - 1; depth >= 0; --depth) {
    const Task& task = state.pending[depth];
    const UnitId firer = FirerIn(task);
    const auto weapon = [&](int arm) {
      if (task.arms == 0 || firer == kNoUnit) return -1;
      const std::vector<int>& weapons = catalogue_.FormOf(firer, state.units[firer]).weapons;
      return arm < std::ssize(weapons) ? weapons[arm] : -1;
    };
    const Row<TaskColumn> row(rows.Next({Index(task.kind), RowOf(task.unit), RowOf(task.target),
                                         weapon(Lowest(task.arms)), weapon(Highest(task.arms))}));
    row.Set(kIsMine, IsChoice(task.kind) && task.side == viewer_);
    row.Set(kStrength, task.strength, kTenth);
    row.Set(kArms, Count(task.arms), kTenth);
    if (task.kind == TaskKind::kFacing) {  // A set of them.
      row.Set(kAmount, std::rotl(task.amount, Index(compass_.Turn(Facing::kNorth))), 1.0F / 255);
    } else {
      row.Set(kAmount, task.amount, kTenth);
    }
    if (task.spot != 0) compass_.Place(view_.board().At(task.spot), row[kX]);
  }
}

void Entities::WriteStanding(Row<MomentColumn> row) const {
  using enum MomentColumn;
  const State& state = view_.state();
  const Map& map = view_.game().map();
  const Side other = Other(viewer_);
  const int turns_left = view_.game().mission().turns - state.turn;
  const std::array<int, 2> points = memory_.points;
  row.Set(kSide, viewer_);
  row.Set(kIsMyChoice, !state.is_over() && state.to_move() == viewer_);
  row.Set(kIsOver, state.is_over());
  row.Set(kOutcome, state.Return(viewer_));
  row.Set(kIsDeployment, state.phase == Phase::kDeployment);
  row.Set(kIsEndOfTurn, state.phase == Phase::kEndOfTurn);
  row.Set(kTurn, state.turn, kTenth);
  row.Set(kTurnsLeft, turns_left, kTenth);
  row.Set(kIsLastTurn, turns_left <= 0);
  row.Set(kMyDice, state.DiceInBag(viewer_), kTenth);
  row.Set(kTheirDice, state.DiceInBag(other), kTenth);
  row.Set(kMyPoints, points[viewer_], kTenth);
  row.Set(kTheirPoints, points[other], kTenth);
  row.Set(kOutcomeNow, memory_.outcome_now * (1 - 2 * viewer_));
  compass_.Size({map.width, map.depth}, row[kWidth]);
  row[kSpacing] = Scaled(map.spacing);
  compass_.Heading(map.north_corner, row[kNorthX]);
  row.Set(kIHaveActed, Has(state.acted, viewer_));
  row.Set(kTheyHaveActed, Has(state.acted, other));
  row.Set(kIMaySetUp, Has(state.may_set_up, viewer_));
  row.Set(kTheyMaySetUp, Has(state.may_set_up, other));
  row.Set(kDial, state.dial, kTenth);
  row.Set(kActions, state.actions, kTenth);
  for (int feat = 0; feat < kCount<Feat>; ++feat) {
    (&row[kMyMarker])[feat] = static_cast<float>(Has(state.mission.feats[viewer_], feat));
    (&row[kTheirMarker])[feat] = static_cast<float>(Has(state.mission.feats[other], feat));
  }
}

void Entities::WriteActivation(Row<MomentColumn> row) const {
  using enum MomentColumn;
  const Board& board = view_.board();
  const Move& move = view_.state().move;
  if (move.unit != kNoUnit) {
    compass_.Place(board.At(move.from), row[kFromX]);
    compass_.Place(board.At(move.to), row[kToX]);
    row.Set(kProgress, move.step, 1 / static_cast<float>(std::max<int>(1, move.steps)));
  }
  row.Set(kHalted, move.check == Check::kHalted);
  row.Set(kStopped, move.check == Check::kStopped);
  const Shooting& shooting = view_.state().shooting;
  if (shooting.aimed_at != kNoSpot) compass_.Place(board.At(shooting.aimed_at), row[kAimX]);
  row.Set(kHasFired, shooting.has_fired);
  row.Set(kScorched, shooting.scorched);
  row.Set(kBusy, Count(shooting.busy), kTenth);
  row.Set(kExposed, Count(shooting.exposed), kTenth);
  row.Set(kNearest, Count(shooting.nearest), kTenth);
  row.Set(kBackBlasts, Count(shooting.back_blasts), kTenth);
  row.Set(kFiresSmoke, shooting.round == TokenKind::kSmoke);
  row.Set(kFiresGas, shooting.round == TokenKind::kGas);
  const Impact& impact = view_.state().impact;
  if (impact == Impact{}) return;
  compass_.Place(impact.at.point(), row[kImpactX]);
  row[kImpactRadius] = Scaled(Inches(impact.radius));
  row.Set(kDriftDirection, impact.direction, kTenth);
  row.Set(kDriftDistance, impact.distance, kTenth);
  row.Set(kIsDirectShell, impact.is_direct);
}

}  // namespace ortona
