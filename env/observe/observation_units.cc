// The rows of an observation that describe units.

#include <algorithm>
#include <cstring>

#include "env/observe/observation.h"
#include "env/rules/artillery/tempo.h"
#include "env/rules/missions/deployment.h"

namespace ortona {
namespace {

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
  row.Set(kIsRecce, HasTrigger(unit.effects, Trigger::kTargeted));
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

}  // namespace

void Observer::WriteBlankUnits(Side viewer, float* out) {
  for (int spot = static_cast<int>(places_.size()); spot < game_.board().num_spots(); ++spot)
    places_.push_back(PlaceOf(game_.board(), spot, kUntouched));
  const State fresh = Mustered(game_);
  for (const int id : Members(game_.units())) {
    const Row<UnitFeature> row(out, RowOf(viewer, id));
    row.Set(UnitFeature::kInPlay, true);
    row.Set(UnitFeature::kIsMine, SideOf(id) == viewer);
    WriteProfile(game_.rules(), game_.unit(id), row);
    WriteFigures(View(game_, fresh).piece(id), row);
  }
}

void Observer::WriteUnit(const State& state, Side viewer, int id, float* out) const {
  using enum UnitFeature;
  const View view(game_, state);
  const Piece piece = view.piece(id);
  const UnitState& now = piece.now;
  const Row<UnitFeature> row(out, RowOf(viewer, id));
  const auto name = [&](UnitFeature feature, UnitId other) {
    row.Set(feature, RowOf(viewer, other) + 1, 1.0F / kMaxUnits);
  };
  if (!view.IsInPlay(id)) {
    std::fill_n(&row[kInPlay], kCount<UnitFeature>, 0.0F);
    if (Has(state.wrecks, id)) {
      row[kX] = Scaled(view.At(piece).x);
      row[kY] = Scaled(view.At(piece).y);
      row[kImmobilised] = 1;
    }
  } else {
    // With no order this writes the pins' place, which is set next.
    static_assert(Index(kOrderFire) == Index(kPins) + Index(Order::kFire));
    row[static_cast<UnitFeature>(Index(kPins) + Index(now.order))] = 1;
    row.Set(kPins, now.pins, kTenth);
    if (now.figures != piece.unit.figures || now.spent != 0) WriteFigures(piece, row);
    if (now.ranged_on != kNoUnit) {
      row.Set(kRanging, 7 - now.ranging, 1.0F / 6);
      name(kRangedOn, now.ranged_on);
    }
    if (!view.IsOnTable(id) && view.IsAboard(id)) name(kAboard, now.carrier);
    if (piece.unit.ordnance != 0) {
      row.Set(kAim, now.aim, 1.0F / 3);
      row.Set(kCumbersome, IsCumbersome(view, piece));
    }
    if (game_.rules().morale != MoraleSystem::kPins) {
      row.Set(kOfficersLost, now.officers_lost, kTenth);
      row.Set(kLostThisTurn, now.lost_this_turn, kTenth);
    }
  }
  if (view.IsOnTable(id)) {
    const std::array<float, 4> place = state.terrain.AffectsGround()
                                           ? PlaceOf(view.board(), now.spot, state.terrain)
                                           : places_[now.spot];
    row[kOnTable] = 1;
    std::memcpy(&row[kX], place.data(), sizeof(place));
    if (piece.unit.has_facing) {
      row.Set(kFacingX, Direction(now.facing).x);
      row.Set(kFacingY, Direction(now.facing).y);
      row.Set(kImmobilised, now.immobilised);
    }
  }
  row.Set(kWaiting, view.AwaitsOrder(id));
  if (!Has(state.exited | state.called | state.laid | state.tested | state.split, id)) return;
  row.Set(kExited, Has(state.exited, id));
  row.Set(kLaidIndirect, Has(state.laid, id));
  row.Set(kTested, Has(state.tested, id));
  if (Has(state.called, id)) row[kBarrageReady] = 0;
  if (Has(state.split, id))
    row.Set(kDetached, piece.strength() - Count(view.GroupsOf(piece)[0].figures), kTenth);
}

}  // namespace ortona
