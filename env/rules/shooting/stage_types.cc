#include "env/rules/shooting/stage_types.h"

#include <array>

namespace ortona {
namespace {

int Pen(const Shot& shot) {
  int pen = shot.shell != nullptr ? shot.shell->pen : shot.weapon.pen;
  if (pen > 0 && shot.situation.is_plunging) pen += shot.rules.building.upper_storey_pen;
  if (!shot.target.unit.IsArmoured()) return pen;
  pen += shot.rules.armour.aspect[shot.indirect ? Aspect::kTop : shot.situation.aspect];
  if (shot.IsLongRange() && shot.shell == nullptr && !shot.weapon.shaped_charge) {
    pen += shot.rules.armour.long_range;
  }
  return pen;
}

// What the die and Pen together must reach.
int Toughness(const Shot& shot) {
  const Unit& target = shot.target.unit;
  const auto& damage = shot.rules.damage;
  if (target.IsVehicle())
    return target.IsArmoured() ? target.armour : SoftDamage(shot.rules, target);
  if (shot.situation.target_inside && !shot.IsBlast()) return damage.in_building;
  if (target.has_shield && !shot.weapon.IsHeavy() && !shot.IsBlast() &&
      !shot.damage.ignore_shield && shot.situation.aspect == Aspect::kFront) {
    return damage.gun_shield;
  }
  return damage.score[target.quality];
}

std::optional<Chance> PlanDamage(const Shot& shot) {
  return Chance{Toughness(shot) - Pen(shot) - shot.damage.modifier, shot.damage.reroll};
}

std::optional<Chance> PlanSave(const Shot& shot) {
  const int needed = 7 - shot.save.modifier - shot.situation.aid;
  if (needed > 6) return std::nullopt;
  return Chance{needed, shot.save.reroll};
}

std::optional<Chance> PlanExceptionalDamage(const Shot& shot) {
  if (shot.target.unit.IsVehicle()) return std::nullopt;
  return Chance{shot.damage.pick_casualties ? kAlwaysPicks : shot.rules.damage.exceptional, false};
}

constexpr std::array kStageTypes = {
    StageType{"damage", StageShape::kKeep, Purpose::kDamage, PlanDamage},
    StageType{"save", StageShape::kCancel, Purpose::kSave, PlanSave},
    StageType{"exceptional", StageShape::kPick, Purpose::kExceptional, PlanExceptionalDamage},
    StageType{"faces", StageShape::kFaces, Purpose::kVolley, PlanDamage},
    StageType{"penetration", StageShape::kPierce, Purpose::kPenetration, PlanDamage},
};

// Small arms at infantry in the open (11.3).
bool IsVolley(const Shot& shot) {
  return shot.rules.casualties == Casualties::kVolley && !shot.weapon.IsHeavy() &&
         !shot.IsBlast() && !shot.damage.pick_casualties &&
         shot.target.unit.type == UnitType::kInfantry && !shot.situation.target_inside;
}

const StageList& StageListFor(const Shot& shot) {
  if (shot.target.unit.IsArmoured()) return shot.rules.attack.armour;
  return IsVolley(shot) ? shot.rules.attack.volley : shot.rules.attack.troops;
}

}  // namespace

std::span<const StageType> StageTypes() { return kStageTypes; }

HitStages PlanStages(const Shot& shot) {
  HitStages stages;
  for (const uint8_t index : StageListFor(shot)) {
    const StageType& type = kStageTypes[index];
    if (const std::optional<Chance> chance = type.plan(shot)) {
      stages.push_back(
          {type.shape, type.purpose, static_cast<int16_t>(chance->needed), chance->reroll});
    }
  }
  return stages;
}

}  // namespace ortona
