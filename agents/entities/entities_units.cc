// Units, the places of those that are split, their weapons and abilities, and pairs of them.

#include <algorithm>

#include "agents/entities/entities.h"
#include "env/rules/kernel/rulebook.h"

namespace ortona {

UnitSet Entities::MarkedUnits() const {
  const State& state = view_.state();
  UnitSet marked = state.move.asked | state.impact.victims | state.shooting.splashed;
  const auto mark = [&](UnitId id) { marked |= id == kNoUnit ? 0 : Only<UnitSet>(id); };
  for (const UnitId id : {state.choice().unit, state.choice().target, state.actor, state.move.unit})
    mark(id);
  if (state.shooting.targets != Shooting::kNoTargets)
    std::ranges::for_each(state.shooting.targets, mark);
  return marked;
}

void Entities::UpdateUnits(UnitSet changed, const Crossfire::Changes& changes, bool is_anew) const {
  const State& state = view_.state();
  const bool has_new_ground = is_anew || (changes.moved | changes.resized) != 0;
  if (has_new_ground) WriteGrounds();
  // A shot's worth falls with its target's figures, and its threat with its firer's order.
  const UnitSet stirred = changes.units | (state.waiting ^ memory_.shown.waiting);
  UnitSet with_new_fire = has_new_ground ? state.on_table : 0;
  for (const int id : Members(state.on_table & ~with_new_fire)) {
    if (Has(stirred, id)) with_new_fire |= memory_.crossfire.EngagedWith(id);
    if (changes.shots[id] != 0)
      with_new_fire |= Only<UnitSet>(id) | UnitSet{changes.shots[id]}
                                               << UnitOf(Other(SideOf(id)), 0);
  }
  for (const int id : Members(with_new_fire)) {
    SiteRow& site = memory_.sites[id];
    prospects_.WriteFire(id, Row<SiteColumn>(site.data()));
    std::ranges::copy(site, Features(Entity::kUnits, RowOf(id)) + kCount<ConditionColumn>);
  }
  for (const int id : Members(changed)) {
    const UnitState& now = state.units[id];
    const UnitState& was = memory_.shown.units[id];
    const bool is_reformed =
        is_anew || now.statuses != was.statuses || Has(state.in_play ^ memory_.shown.in_play, id);
    WriteUnit(id, is_reformed);
    if (is_reformed || now.figures != was.figures || now.spent != was.spent) WriteEquipment(id);
  }
  WriteFiring();
  WritePairs(changes, is_anew);
}

void Entities::WriteGrounds() const {
  for (const Side side : {0, 1}) {
    Sites sites(view_);
    SiteNumbers selves{};
    std::array<float*, kMaxUnitsPerSide> rows;
    for (const int id : Members(view_.OnTable(side))) {
      selves[sites.size()] = id;
      rows[sites.size()] = memory_.sites[id].data();
      sites.Add(view_.state().units[id].spot, Facing::kNorth);
    }
    prospects_.WriteGround(side, sites, selves, rows);
  }
}

void Entities::WriteUnit(int id, bool with_profile) const {
  const Piece piece = view_.piece(id);
  const UnitState& now = piece.now;
  const bool is_in_play = view_.IsInPlay(id);
  float* const links = Links(Entity::kUnits, RowOf(id));
  links[0] = static_cast<float>(is_in_play ? RowOf(now.carrier) : -1);
  links[1] = static_cast<float>(is_in_play ? RowOf(now.ranged_on) : -1);
  links[2] = static_cast<float>(RowOf(piece.unit.spotter));
  float* row = Features(Entity::kUnits, RowOf(id));
  std::fill_n(row, kCount<ConditionColumn>, 0.0F);
  WriteCondition(piece, Row<ConditionColumn>(row));
  row += kCount<ConditionColumn>;
  if (!view_.IsOnTable(id)) std::fill_n(row, kCount<SiteColumn>, 0.0F);
  if (Has(view_.state().wrecks, id)) compass_.Place(view_.At(id), row[Index(SiteColumn::kX)]);
  if (!with_profile) return;
  row += kCount<SiteColumn>;
  std::fill_n(row, kStatusColumns, 0.0F);
  for (const int status : Members(is_in_play ? now.statuses : 0))
    row[status] =
        piece.side() == viewer_ || !Rule::book().statuses.values[status].is_secret ? 1 : 0;
  std::ranges::copy(catalogue_.FormOf(id, now).profile, row + kStatusColumns);
}

void Entities::WriteCondition(const Piece& piece, Row<ConditionColumn> row) const {
  using enum ConditionColumn;
  const State& state = view_.state();
  const UnitState& now = piece.now;
  const int id = piece.id;
  row.Set(kIsMine, piece.side() == viewer_);
  row.Set(kExited, Has(state.exited, id));
  row.Set(kIsWreck, Has(state.wrecks, id));
  row.Set(kIsActor, state.choice().unit == id);
  if (!view_.IsInPlay(id)) return;
  row[kInPlay] = 1;
  row.Set(kWaiting, view_.AwaitsOrder(id));
  if (view_.IsOnTable(id)) {
    row[kOnTable] = 1;
    row[kRadius] = Scaled(RadiusOf(view_, piece));
    if (piece.unit.has_facing) compass_.Heading(now.facing, row[kFacingX]);
  }
  row.Set(kPins, now.pins, kTenth);
  if (now.order != Order::kNone) (&row[kOrderFire])[Index(now.order) - Index(Order::kFire)] = 1;
  row.Set(kFigures, piece.strength(), kTenth);
  for (int role = 0; role < Index(Role::kSoldier); ++role)
    (&row[kOfficers])[role] =
        0.5F * static_cast<float>(Count(now.figures & piece.unit.roles.values[role]));
  row.Set(kAssaultArmed, Count(now.figures & piece.unit.assault_armed), kTenth);
  row.Set(kUnarmed, Count(now.figures & piece.unit.unarmed), kTenth);
  row[kWorth] = Prospects::Worth(piece);
  row.Set(kImmobilised, now.immobilised);
  if (now.ranged_on != kNoUnit) row.Set(kRanging, 7 - now.ranging, 1.0F / 6);
  row.Set(kAim, now.aim, 1.0F / 3);
  row.Set(kOfficersLost, now.officers_lost, kTenth);
  row.Set(kLostThisTurn, now.lost_this_turn, kTenth);
  row.Set(kUses, state.uses[id], kTenth);
  row.Set(kLaidIndirect, Has(state.laid, id));
  row.Set(kHasCalled, Has(state.called, id));
  row.Set(kTested, Has(state.tested, id));
  row.Set(kIsTarget, state.choice().target == id);
  row.Set(kIsActive, state.actor == id);
  row.Set(kIsMoving, state.move.unit == id);
  row.Set(kWasAsked, Has(state.move.asked, id));
  row.Set(kIsUnderShell, Has(state.impact.victims | state.shooting.splashed, id));
  row.Set(kArmsAimedAt, std::ranges::count(state.shooting.targets, id), kTenth);
}

void Entities::WriteGroups() const {
  using enum GroupColumn;
  Rows rows(*this, Entity::kGroups);
  for (const Side side : {viewer_, Other(viewer_)}) {
    for (const int id : Members(view_.state().split & view_.OnTable(side))) {
      const Piece piece = view_.piece(id);
      const auto& roles = piece.unit.roles;
      for (const auto& [place, figures] : view_.GroupsOf(piece)) {
        if (rows.is_full()) return;
        const Spot& spot = view_.board().spot(place);
        const Row<GroupColumn> row(rows.Next({RowOf(id), spot.room}));
        compass_.Place(spot.at, row[kX]);
        row.Set(kStorey, spot.storey, 0.5F);
        row.Set(kFigures, Count(figures), kTenth);
        row.Set(kLeaders, Count(figures & (roles[Role::kOfficer] | roles[Role::kNco])), 0.5F);
        row.Set(kGunners, Count(figures & roles[Role::kGunner]), 0.5F);
        row.Set(kAntiTank, Count(figures & roles[Role::kAntiTank]), 0.5F);
      }
    }
  }
}

void Entities::WriteCatalogue() const {
  std::fill_n(out_ + layout_.tables[Entity::kUnits].mask, Count(view_.game().units()), 1.0F);
  Rows abilities(*this, Entity::kAbilities);
  for (const Catalogue::Values& profile : catalogue_.abilities)
    std::ranges::copy(profile, abilities.Next());
  Rows weapons(*this, Entity::kWeapons);
  float* effects = out_ + layout_.weapon_abilities;
  for (const Catalogue::WeaponKind& kind : catalogue_.weapons) {
    std::ranges::copy(kind.profile, weapons.Next({-1}) + kCount<FiringColumn>);
    for (const int ability : kind.abilities) ++effects[ability];
    effects += layout_.rows[Entity::kAbilities];
  }
  std::ranges::copy(catalogue_.rules, out_ + layout_.rules);
}

void Entities::WriteEquipment(int id) const {
  const Piece piece = view_.piece(id);
  const Catalogue::Form& form = catalogue_.FormOf(id, piece.now);
  float* const carried =
      out_ + layout_.unit_weapons + ptrdiff_t{RowOf(id)} * layout_.rows[Entity::kWeapons];
  float* const had =
      out_ + layout_.unit_abilities + ptrdiff_t{RowOf(id)} * layout_.rows[Entity::kAbilities];
  std::fill_n(carried, catalogue_.weapons.size(), 0.0F);
  std::fill_n(had, catalogue_.abilities.size(), 0.0F);
  if (!view_.IsInPlay(id)) return;
  for (const int ability : form.abilities) ++had[ability];
  for (int arm = 0; arm < std::ssize(form.weapons); ++arm) {
    const auto carriers = static_cast<float>(Count(piece.Carriers(piece.unit.arms[arm])));
    carried[form.weapons[arm]] += carriers;
    if (form.after_moving[arm] >= 0) carried[form.after_moving[arm]] += carriers;
  }
}

void Entities::WriteFiring() const {
  for (const int weapon : memory_.firing) {
    std::fill_n(Features(Entity::kWeapons, weapon), kCount<FiringColumn>, 0.0F);
    *Links(Entity::kWeapons, weapon) = -1;
  }
  memory_.firing.clear();
  const State& state = view_.state();
  const Task& choice = state.choice();
  const UnitId id = FirerIn(choice);
  if (id == kNoUnit || !view_.IsInPlay(id)) return;
  const Piece firer = view_.piece(id);
  const ArmSet choosing =
      choice.kind == TaskKind::kTarget ? firer.unit.weapon_groups[choice.amount] : choice.arms;
  for (const int arm : Members(firer.unit.AllArms())) {
    const UnitId target = state.shooting.targets[arm];
    if (!Has(static_cast<ArmSet>(choosing | state.shooting.indirect), arm) && target == kNoUnit)
      continue;
    const int weapon = catalogue_.FormOf(id, firer.now).weapons[arm];
    memory_.firing.push_back(weapon);
    const Row<FiringColumn> row(Features(Entity::kWeapons, weapon));
    if (Has(choosing, arm)) ++row[FiringColumn::kIsChoosing];
    if (Has(state.shooting.indirect, arm)) ++row[FiringColumn::kIsIndirect];
    if (target == kNoUnit) continue;
    ++row[FiringColumn::kIsDeclared];
    *Links(Entity::kWeapons, weapon) = static_cast<float>(RowOf(target));
  }
}

void Entities::WritePairs(const Crossfire::Changes& changes, bool is_anew) const {
  using enum PairColumn;
  const Crossfire& crossfire = memory_.crossfire;
  const UnitSet units = view_.game().units();
  const UnitSet on_table = view_.state().on_table;
  const std::array first_rows = {RowOf(UnitOf(0, 0)), RowOf(UnitOf(1, 0)) - kMaxUnitsPerSide};
  const UnitSet moved = is_anew ? units : changes.moved;
  for (const int from : Members(units)) {
    float* const line = out_ + layout_.pairs +
                        ptrdiff_t{first_rows[SideOf(from)] + from} * layout_.rows[Entity::kUnits] *
                            kCount<PairColumn>;
    const auto row_of = [&](int to) { return Row<PairColumn>(line, first_rows[SideOf(to)] + to); };
    const UnitSet others = Has(on_table, from) ? on_table & ~Only<UnitSet>(from) : 0;
    const UnitSet redone = Has(moved, from) ? units : moved;
    if (redone == units) {
      std::fill_n(line, Count(units) * kCount<PairColumn>, 0.0F);
    } else {
      for (const int to : Members(redone))
        std::fill_n(&row_of(to)[kRange], kCount<PairColumn>, 0.0F);
    }
    for (const int to : Members(redone & others)) {
      const Row<PairColumn> row = row_of(to);
      const Sight sight = crossfire.Look(from, to);
      row[kRange] = Scaled(crossfire.Range(from, to));
      row.Set(kSees, sight.visible());
      row.Set(kCover, sight.cover, 1.0F / 3);
    }
    const UnitSet shots = UnitSet{changes.shots[from]} << UnitOf(Other(SideOf(from)), 0);
    for (const int to : Members(others & (redone | shots) & crossfire.EngagedWith(from))) {
      row_of(to)[kLoss] = crossfire.Shot(from, to).loss;
      row_of(to)[kPins] = crossfire.Shot(from, to).pins;
    }
  }
}

}  // namespace ortona
