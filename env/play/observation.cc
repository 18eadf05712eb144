#include "env/play/observation.h"

#include <algorithm>
#include <cstring>

#include "env/rules/deployment.h"
#include "env/rules/mission.h"
#include "env/rules/tempo.h"

namespace ortona {
namespace {

constexpr float kTenth = 0.1F;

void WriteFigures(const Piece& piece, Row<UnitFeature> row) {
  const FigureSet alive = piece.now.figures;
  row.Set(UnitFeature::kFigures, Count(alive), kTenth);
  for (int role = 0; role < Index(Role::kSoldier); ++role) {
    const auto feature = static_cast<UnitFeature>(Index(UnitFeature::kOfficers) + role);
    if (piece.unit.roles.values[role] != 0)
      row.Set(feature, Count(alive & piece.unit.roles.values[role]));
  }
  int loaded = 0;
  int shots = 0;
  for (const Arm& arm : piece.unit.arms) {
    const int carriers = Count(piece.Carriers(arm));
    if (arm.weapon.CanBeSpent()) loaded += carriers;
    shots += carriers * arm.weapon.shots;
  }
  row.Set(UnitFeature::kLoaded, loaded);
  row.Set(UnitFeature::kShots, shots, kTenth);
}

void WriteProfile(const Ruleset& rules, const Unit& unit, Row<UnitFeature> row) {
  using enum UnitFeature;
  int pen = 0;
  for (const Arm& arm : unit.arms) {
    pen = std::max({pen, arm.weapon.pen, arm.weapon.shell ? arm.weapon.shell->pen : 0});
  }
  row.Set(kIsInfantry, unit.type == UnitType::kInfantry);
  row.Set(kIsGun, unit.type == UnitType::kGun);
  row.Set(kIsVehicle, unit.IsVehicle());
  row.Set(kIsSpotter, unit.is_spotter);
  row.Set(kMorale, rules.tests.base[unit.quality], kTenth);
  row.Set(kArmour, unit.armour, kTenth);
  row.Set(kRange, Scaled(unit.longest_range));
  row.Set(kPen, pen, kTenth);
  row.Set(kPoints, unit.points, 0.01F);
  row.Set(kIsCavalry, unit.type == UnitType::kCavalry);
  row.Set(kIsRecce, unit.is_recce);
  row.Set(kHasRadio, unit.has_radio);
  row.Set(kHasGrenades, unit.has_anti_tank_grenades);
  row.Set(kCapacity, unit.capacity, kTenth);
  row.Set(kBarrageReady, unit.is_observer);
}

std::array<float, 4> PlaceOf(const Board& board, int id, const TerrainChanges& terrain) {
  static_assert(Index(UnitFeature::kCover) == Index(UnitFeature::kX) + 3);
  const Spot& spot = board.spot(id);
  return {Scaled(spot.at.x), Scaled(spot.at.y),
          board.IsRoom(id) ? static_cast<float>(spot.storey + 1) / 2 : 0,
          static_cast<float>(board.CoverAt(id, terrain)) * (1.0F / 3)};
}

// Every game has room for all that its own start holds.
int MostTokens(const Game& game) {
  for (const int id : Members(game.units())) {
    const Unit& unit = game.unit(id);
    const auto lays_smoke = [](const Arm& arm) { return arm.weapon.smoke > 0; };
    if (unit.ordnance != 0 || unit.is_observer || std::ranges::any_of(unit.arms, lays_smoke))
      return kMaxTokens;
  }
  return game.start().num_tokens;
}

}  // namespace

std::vector<std::string> GlobalFeatureNames() {
  std::vector<std::string> names(kNames<GlobalFeature>.begin(), kNames<GlobalFeature>.end());
  for (int kind = 0; kind < kNumChoices; ++kind)
    names.push_back("choice_" + std::string(kNames<TaskKind>[kind]));
  return names;
}

Shape Shape::Of(const Game& game) {
  const Map& map = game.map();
  const auto count = [](size_t size) { return static_cast<int>(size); };
  return {count(std::max(game.army(0).units.size(), game.army(1).units.size())),
          count(map.objectives.size() + map.buildings.size()),
          MostTokens(game),
          count(map.rooms.size()),
          count(map.openings.size()),
          count(map.features.size())};
}

Shape Shape::With(const Shape& other) const {
  return {std::max(units_per_side, other.units_per_side),
          std::max(markers, other.markers),
          std::max(tokens, other.tokens),
          std::max(rooms, other.rooms),
          std::max(openings, other.openings),
          std::max(terrain, other.terrain)};
}

std::vector<Part> Observer::Parts() const {
  return {{"units", 0, {unit_rows(), kCount<UnitFeature>}},
          {"markers", markers_at(), {shape_.markers, kCount<MarkerFeature>}},
          {"tokens", tokens_at(), {shape_.tokens, kCount<TokenFeature>}},
          {"rooms", rooms_at(), {shape_.rooms, kCount<RoomFeature>}},
          {"openings", openings_at(), {shape_.openings, kCount<OpeningFeature>}},
          {"terrain", terrain_at(), {shape_.terrain, kCount<TerrainFeature>}},
          {"global", globals_at(), {kNumGlobalFeatures}}};
}

Observer::Observer(const Game& game, const Shape& padding)
    : game_(game), shape_(Shape::Of(game).With(padding)) {
  for (int spot = 0; spot < game.board().num_spots(); ++spot)
    places_.push_back(PlaceOf(game.board(), spot, kUntouched));
  for (const int id : Members(game.units())) {
    if (game.unit(id).has_facing) Insert(with_facing_, id);
  }
  const State fresh = Mustered(game);
  for (const Side viewer : {0, 1}) {
    blank_[viewer].resize(size());
    float* out = blank_[viewer].data();
    for (const int id : Members(game.units())) {
      const Row<UnitFeature> row(out, RowOf(viewer, id));
      row.Set(UnitFeature::kInPlay, true);
      row.Set(UnitFeature::kIsMine, SideOf(id) == viewer);
      WriteProfile(game.rules(), game.unit(id), row);
      WriteFigures(View(game, fresh).piece(id), row);
    }
    WriteBlankTable(out);
    const Row<GlobalFeature> global(out + globals_at());
    global.Set(GlobalFeature::kSide, viewer);
    global.Set(GlobalFeature::kIsAttrition, game.mission().victory == Victory::kAttrition);
    global.Set(GlobalFeature::kIsPointDefence, game.mission().victory == Victory::kPointDefence);
    global.Set(GlobalFeature::kIsEnvelopment, game.mission().victory == Victory::kEnvelopment);
    global.Set(GlobalFeature::kIsAttacker, game.mission().victory >= Victory::kPointDefence &&
                                               game.mission().attacker == viewer);
  }
}

void Observer::Write(const State& state, Side viewer, std::span<float> out) const {
  std::memcpy(out.data(), blank_[viewer].data(), out.size_bytes());
  WriteUnits(state, viewer, out.data());
  WriteConditions(state, viewer, out.data());
  WriteTable(state, viewer, out.data());
  WriteActivation(state, viewer, out.data());
  WriteScore(state, viewer, out.data());
}

// This is the hottest loop of random play, so each set of units is visited only
// for the features in which it differs from the blank.
void Observer::WriteUnits(const State& state, Side viewer, float* out) const {
  using enum UnitFeature;
  const View view(game_, state);
  for (const Side side : {0, 1}) {
    float* const rows = &Row<UnitFeature>(out, RowOf(viewer, UnitOf(side, 0)))[kInPlay];
    const auto among = [&](UnitSet units) {
      return Members(static_cast<uint32_t>(units >> UnitOf(side, 0)));
    };
    const UnitState* const units = &state.units[UnitOf(side, 0)];
    for (const int index : among(game_.units() & ~state.in_play)) {
      std::fill_n(&Row<UnitFeature>(rows, index)[kInPlay], kCount<UnitFeature>, 0.0F);
    }
    for (const int index : among(state.waiting)) Row<UnitFeature>(rows, index)[kWaiting] = 1;
    for (const int index : among(state.on_table)) {
      const Row<UnitFeature> row(rows, index);
      const SpotId spot = units[index].spot;
      const std::array<float, 4> place = !state.terrain.AffectsGround()
                                             ? places_[spot]
                                             : PlaceOf(view.board(), spot, state.terrain);
      row[kOnTable] = 1;
      std::memcpy(&row[kX], place.data(), sizeof(place));
    }
    for (const int index : among(state.in_play)) {
      const Row<UnitFeature> row(rows, index);
      const Piece piece = view.piece(UnitOf(side, index));
      // With no order this writes the pins' place, which is set next.
      static_assert(Index(kFire) == Index(kPins) + Index(Order::kFire));
      row[static_cast<UnitFeature>(Index(kPins) + Index(piece.now.order))] = 1;
      row.Set(kPins, piece.now.pins, kTenth);
      if (piece.now.figures != piece.unit.figures || piece.now.spent != 0) WriteFigures(piece, row);
      if (piece.now.ranged_on == kNoUnit) continue;
      row.Set(kRanging, 7 - piece.now.ranging, 1.0F / 6);
      row.Set(kRangedOn, RowOf(viewer, piece.now.ranged_on) + 1, 1.0F / kMaxUnits);
    }
    for (const int index : among(state.on_table & with_facing_)) {
      const Row<UnitFeature> row(rows, index);
      row.Set(kFacingX, Direction(units[index].facing).x);
      row.Set(kFacingY, Direction(units[index].facing).y);
      row.Set(kImmobilised, units[index].immobilised);
    }
  }
}

// What only some units ever have.
void Observer::WriteConditions(const State& state, Side viewer, float* out) const {
  using enum UnitFeature;
  const View view(game_, state);
  const auto row = [&](int id) { return Row<UnitFeature>(out, RowOf(viewer, id)); };
  for (const int id : Members(state.exited)) row(id)[kExited] = 1;
  for (const int id : Members(state.called)) row(id)[kBarrageReady] = 0;
  for (const int id : Members(state.laid)) row(id)[kLaidIndirect] = 1;
  for (const int id : Members(state.tested)) row(id)[kTested] = 1;
  for (const int id : Members(state.split)) {
    const Piece piece = view.piece(id);
    row(id).Set(kDetached, piece.strength() - Count(view.GroupsOf(piece)[0].figures), kTenth);
  }
  for (const int id : Members(state.in_play & ~state.on_table)) {
    if (view.IsAboard(id))
      row(id).Set(kAboard, RowOf(viewer, state.units[id].carrier) + 1, 1.0F / kMaxUnits);
  }
  for (const int id : Members(state.in_play & game_.ordnance())) {
    row(id).Set(kAim, state.units[id].aim, 1.0F / 3);
    row(id).Set(kCumbersome, IsCumbersome(view, view.piece(id)));
  }
  if (game_.rules().morale == MoraleSystem::kPins) return;
  for (const int id : Members(state.in_play)) {
    row(id).Set(kOfficersLost, state.units[id].officers_lost, kTenth);
    row(id).Set(kLostThisTurn, state.units[id].lost_this_turn, kTenth);
  }
}

void Observer::WriteActivation(const State& state, Side viewer, float* out) const {
  using enum GlobalFeature;
  const Row<GlobalFeature> global(out + globals_at());
  if (state.is_over()) return global.Set(kIsOver, true);
  const auto unit = [&](int id) { return Row<UnitFeature>(out, RowOf(viewer, id)); };
  const Task& choice = state.choice();
  out[globals_at() + kCount<GlobalFeature> + Index(choice.kind)] = 1;
  global.Set(kIsMyChoice, choice.side == viewer);
  if (choice.unit != kNoUnit) unit(choice.unit)[UnitFeature::kIsActor] = 1;
  if (choice.target != kNoUnit) unit(choice.target)[UnitFeature::kIsTarget] = 1;
  if (choice.kind != TaskKind::kFacing) global.Set(kAmount, choice.amount, kTenth);
  global.Set(kDial, state.dial, 0.05F);
  global.Set(kActions, state.actions, 1.0F / 3);
  global.Set(kIMaySetUp, Has(state.may_set_up, viewer));
  global.Set(kTheyMaySetUp, Has(state.may_set_up, Other(viewer)));
  if (state.depth == 1 && state.move.hole < 0) return;

  // The one point that the choice is about, if there is one.
  Point focus = state.impact.at.point();
  if (state.move.hole >= 0) focus = game_.board().opening(state.move.hole).at;
  if (state.shooting.aimed_at != kNoSpot) focus = game_.board().At(state.shooting.aimed_at);
  if (choice.kind == TaskKind::kAdjustTo) focus = game_.board().At(choice.spot);
  global[kFocusX] = Scaled(focus.x);
  global[kFocusY] = Scaled(focus.y);
  global.Set(kHasHoled, state.move.hole >= 0);
  global.Set(kHasFired, state.shooting.has_fired);
  global.Set(kImpactRadius, state.impact.radius, kTenth);
  global.Set(kDriftDirection, state.impact.direction, kTenth);
  global.Set(kDriftDistance, state.impact.distance, kTenth);
  global.Set(kIsDirectShell, state.impact.is_direct);
  global.Set(kIsCloud, state.shooting.round > TokenKind::kBlast);

  if (choice.arms != 0) global.Set(kArms, Count(choice.arms), kTenth);
  if (state.shooting.indirect != 0)
    global.Set(kIndirectArms, Count(state.shooting.indirect), kTenth);
  global.Set(kScorched, state.shooting.scorched);
  for (const UnitId target : state.shooting.targets) {
    if (target != kNoUnit) unit(target)[UnitFeature::kArmsAimedAt] += kTenth;
  }
  for (const Task& task : std::span(state.pending).first(state.depth)) {
    if (task.kind == TaskKind::kAftermath) {
      global.Set(kWoundsPending, task.amount, kTenth);
      global.Set(kStrengthBefore, task.strength, kTenth);
    } else if (task.kind == TaskKind::kFight) {
      global.Set(kIsCharge, true);
      unit(task.target)[UnitFeature::kIsTarget] = 1;
    } else if (task.kind == TaskKind::kMove) {
      const Point from = game_.board().At(state.move.from);
      const Point to = game_.board().At(state.move.to);
      global[kFromX] = Scaled(from.x);
      global[kFromY] = Scaled(from.y);
      global[kToX] = Scaled(to.x);
      global[kToY] = Scaled(to.y);
      for (const int id : Members(state.move.asked & state.in_play))
        unit(id)[UnitFeature::kWasAsked] = 1;
    }
  }
}

void Observer::WriteScore(const State& state, Side viewer, float* out) const {
  using enum GlobalFeature;
  const View view(game_, state);
  std::array<int, 2> points{};
  const std::array<ObjectiveSet, 2> held = HeldObjectives(view);
  for (const Side side : {0, 1}) {
    for (const int objective : Members(held[side])) {
      const Row<MarkerFeature> row(out + markers_at(), objective);
      row[side == viewer ? MarkerFeature::kIsMine : MarkerFeature::kIsTheirs] = 1;
      ++points[side];
    }
  }
  if (!game_.mission().HasObjectives()) points = VictoryPoints(view);

  const Row<GlobalFeature> global(out + globals_at());
  global.Set(kTurn, state.turn, kTenth);
  global.Set(kTurnsLeft, game_.mission().turns - state.turn, kTenth);
  global.Set(kMyDice, state.DiceInBag(viewer), kTenth);
  global.Set(kTheirDice, state.DiceInBag(Other(viewer)), kTenth);
  global.Set(kMyPoints, points[viewer], kTenth);
  global.Set(kTheirPoints, points[Other(viewer)], kTenth);
}

}  // namespace ortona
