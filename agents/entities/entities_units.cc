// Units, the places of those that are split, their weapons and abilities, and pairs of them.

#include <algorithm>

#include "agents/entities/entities.h"
#include "env/rules/kernel/rulebook.h"

namespace ortona {

void Entities::WriteUnits(const EntityLayout& layout, float* out) const {
  Rows rows(layout, Entity::kUnits, out);
  for (const Side side : {viewer_, Other(viewer_)}) {
    for (const int id : Members(view_.game().units() & AllOf(side))) {
      const Piece piece = view_.piece(id);
      const UnitState& now = piece.now;
      const bool is_in_play = view_.IsInPlay(id);
      float* row = rows.Next({is_in_play ? RowOf(now.carrier) : -1,
                              is_in_play ? RowOf(now.ranged_on) : -1, RowOf(piece.unit.spotter)});
      WriteCondition(piece, Row<ConditionColumn>(row));
      const Row<SiteColumn> site(row += kCount<ConditionColumn>);
      if (view_.IsOnTable(id)) prospects_.WriteSite(id, compass_, site);
      if (Has(view_.state().wrecks, id)) compass_.Place(view_.At(id), site[SiteColumn::kX]);
      row += kCount<SiteColumn>;
      for (const int status : Members(is_in_play ? now.statuses : 0))
        row[status] = side == viewer_ || !Rule::book().statuses.values[status].is_secret ? 1 : 0;
      std::ranges::copy(catalogue_.FormOf(id, now).profile, row + kStatusColumns);
    }
  }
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

void Entities::WriteGroups(const EntityLayout& layout, float* out) const {
  using enum GroupColumn;
  Rows rows(layout, Entity::kGroups, out);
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

void Entities::WriteEquipment(const EntityLayout& layout, float* out) const {
  const State& state = view_.state();
  const ptrdiff_t num_weapons = layout.rows[Entity::kWeapons];
  const ptrdiff_t num_abilities = layout.rows[Entity::kAbilities];
  Rows abilities(layout, Entity::kAbilities, out);
  for (const Catalogue::Values& profile : catalogue_.abilities)
    std::ranges::copy(profile, abilities.Next());
  Rows weapons(layout, Entity::kWeapons, out);
  float* effects = out + layout.weapon_abilities;
  for (const Catalogue::WeaponKind& kind : catalogue_.weapons) {
    std::ranges::copy(kind.profile, weapons.Next({-1}) + kCount<FiringColumn>);
    std::fill_n(effects, catalogue_.abilities.size(), 0.0F);
    for (const int ability : kind.abilities) ++effects[ability];
    effects += num_abilities;
  }

  const Task& choice = state.choice();
  const UnitId firer = FirerIn(choice);
  for (const int id : Members(view_.game().units())) {
    const Piece piece = view_.piece(id);
    const Catalogue::Form& form = catalogue_.FormOf(id, piece.now);
    float* const carried = out + layout.unit_weapons + RowOf(id) * num_weapons;
    float* const had = out + layout.unit_abilities + RowOf(id) * num_abilities;
    std::fill_n(carried, catalogue_.weapons.size(), 0.0F);
    std::fill_n(had, catalogue_.abilities.size(), 0.0F);
    if (!view_.IsInPlay(id)) continue;
    for (const int ability : form.abilities) ++had[ability];
    for (int arm = 0; arm < std::ssize(form.weapons); ++arm) {
      const auto carriers = static_cast<float>(Count(piece.Carriers(piece.unit.arms[arm])));
      carried[form.weapons[arm]] += carriers;
      if (form.after_moving[arm] >= 0) carried[form.after_moving[arm]] += carriers;
      if (id != firer) continue;
      const Row<FiringColumn> row(weapons[form.weapons[arm]]);
      const ArmSet choosing =
          choice.kind == TaskKind::kTarget ? piece.unit.weapon_groups[choice.amount] : choice.arms;
      if (Has(choosing, arm)) ++row[FiringColumn::kIsChoosing];
      if (Has(state.shooting.indirect, arm)) ++row[FiringColumn::kIsIndirect];
      if (state.shooting.targets[arm] == kNoUnit) continue;
      ++row[FiringColumn::kIsDeclared];
      out[layout.tables[Entity::kWeapons].links + form.weapons[arm]] =
          static_cast<float>(RowOf(state.shooting.targets[arm]));
    }
  }
}

void Entities::WritePairs(const EntityLayout& layout, float* out) const {
  using enum PairColumn;
  const State& state = view_.state();
  const int units = Count(view_.game().units());
  for (const int from : Members(view_.game().units())) {
    float* const line = out + layout.pairs +
                        ptrdiff_t{RowOf(from)} * layout.rows[Entity::kUnits] * kCount<PairColumn>;
    std::fill_n(line, units * kCount<PairColumn>, 0.0F);
    if (!view_.IsOnTable(from)) continue;
    for (const int to : Members(state.on_table & ~Only<UnitSet>(from))) {
      const Row<PairColumn> row(line, RowOf(to));
      const Sight sight = view_.Look(state.units[from].spot, state.units[to].spot);
      row[kRange] = Scaled(Distance(view_.At(from), view_.At(to)));
      if (sight.visible()) {
        row[kSees] = 1;
        row.Set(kCover, sight.cover, 1.0F / 3);
      }
      if (SideOf(from) == SideOf(to)) continue;
      row[kLoss] = prospects_.StandingShot(from, to).loss;
      row[kPins] = prospects_.StandingShot(from, to).pins;
    }
  }
}

}  // namespace ortona
