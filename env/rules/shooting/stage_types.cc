#include "env/rules/shooting/stage_types.h"

#include <array>

#include "env/model/setting.h"
#include "env/rules/morale/casualties.h"

namespace ortona {
namespace {

const NumberSetting kPenAtPointBlank("armour.point_blank", {-12, 12}, /*if_absent=*/0);
// Whether `in_building` and `gun_shield` add to the score to kill, or replace it.
const FlagSetting kProtectionAdds("damage.protection_adds", /*if_absent=*/false);
const FlagSetting kAidNeedsSmallArms("damage.aid_needs_small_arms", /*if_absent=*/false);

constexpr int kNoSave = 7;
const NumberSetting kSoftSave("cover_save.soft", {2, kNoSave}, /*if_absent=*/5);
const NumberSetting kHardSave("cover_save.hard", {2, kNoSave}, /*if_absent=*/4);
const NumberSetting kDownSave("cover_save.down", {2, kNoSave}, /*if_absent=*/5);
const NumberSetting kDownInCover("cover_save.down_in_cover", {0, 6}, /*if_absent=*/2);
const NumberSetting kHiddenSave("cover_save.hidden", {0, 6}, /*if_absent=*/2);

int Pen(const Shot& shot) {
  int pen = shot.shell != nullptr ? shot.shell->pen : shot.weapon.pen;
  if (pen > 0 && shot.situation.is_plunging) pen += shot.rules.building.upper_storey_pen;
  if (!shot.target.unit.IsArmoured()) return pen;
  const Aspect aspect = shot.AspectStruck();
  pen += shot.rules.armour.aspect[aspect];
  if (shot.shell != nullptr || shot.weapon.shaped_charge || aspect == Aspect::kTop) return pen;
  if (shot.IsPointBlank()) pen += kPenAtPointBlank(shot.rules);
  return pen + (shot.IsLongRange() ? shot.rules.armour.long_range : 0);
}

bool MeetsShield(const Shot& shot) {
  return shot.target.unit.has_shield && !shot.IsBlast() && !shot.damage.ignore_shield &&
         shot.situation.aspect == Aspect::kFront;
}

// What the die and Pen together must reach.
int Toughness(const Shot& shot) {
  const Unit& target = shot.target.unit;
  const auto& damage = shot.rules.damage;
  if (target.IsVehicle())
    return target.IsArmoured() ? target.armour : SoftDamage(shot.rules, target);
  const int score = damage.score[target.quality];
  const bool adds = kProtectionAdds(shot.rules);
  if (shot.situation.target_inside && !shot.IsBlast() && !shot.damage.ignore_building)
    return damage.in_building + (adds ? score : 0);
  if (MeetsShield(shot) && (adds || !shot.weapon.IsHeavy()))
    return damage.gun_shield + (adds ? score : 0);
  return score;
}

std::optional<Chance> PlanDamage(const Shot& shot) {
  return Chance{Toughness(shot) - Pen(shot) - shot.damage.modifier, shot.damage.reroll};
}

// Rule 5.7.
std::optional<Chance> PlanCoverSave(const Shot& shot) {
  if (shot.indirect || shot.weapon.flame_hits || shot.hit.ignore_cover) return std::nullopt;
  const Ruleset& rules = shot.rules;
  Cover cover = shot.situation.cover;
  if (cover == Cover::kNone && shot.IsSmallArm() && MeetsShield(shot)) cover = Cover::kSoft;
  const bool is_down =
      shot.target.IsDown() && !shot.IsPointBlank() && shot.target.unit.type != UnitType::kCavalry;

  int needed = is_down ? kDownSave(rules) : kNoSave;
  if (cover != Cover::kNone)
    needed = (cover == Cover::kSoft ? kSoftSave : kHardSave)(rules) -
             (is_down ? kDownInCover(rules) : 0);
  if (needed >= kNoSave) return std::nullopt;
  needed -=
      shot.cover_save.modifier + (shot.target.now.Is(Status::kHidden) ? kHiddenSave(rules) : 0);
  if (needed >= kNoSave) return std::nullopt;
  return Chance{std::max(2, needed), shot.cover_save.reroll};
}

std::optional<Chance> PlanSave(const Shot& shot) {
  const bool is_aided = shot.IsSmallArm() || !kAidNeedsSmallArms(shot.rules);
  const int needed = kNoSave - shot.save.modifier - (is_aided ? shot.situation.aid : 0);
  if (needed > 6) return std::nullopt;
  return Chance{needed, shot.save.reroll};
}

std::optional<Chance> PlanExceptionalDamage(const Shot& shot) {
  if (shot.target.unit.IsVehicle()) return std::nullopt;
  if (!shot.damage.pick_casualties && PicksOnlyLeaders(shot.rules) &&
      shot.rules.damage.exceptional > 6)
    return std::nullopt;
  return Chance{shot.damage.pick_casualties ? kAlwaysPicks : shot.rules.damage.exceptional, false};
}

constexpr std::array kStageTypes = {
    StageType{"damage", StageShape::kKeep, Purpose::kDamage, PlanDamage},
    StageType{"save", StageShape::kCancel, Purpose::kSave, PlanSave},
    StageType{"exceptional", StageShape::kPick, Purpose::kExceptional, PlanExceptionalDamage},
    StageType{"faces", StageShape::kFaces, Purpose::kVolley, PlanDamage},
    StageType{"penetration", StageShape::kPierce, Purpose::kPenetration, PlanDamage},
    StageType{"cover_save", StageShape::kCancel, Purpose::kCoverSave, PlanCoverSave},
};

// Small arms at infantry in the open (11.3).
bool IsVolley(const Shot& shot) {
  return shot.rules.casualties == Casualties::kVolley && shot.IsSmallArm() &&
         !shot.damage.pick_casualties && shot.target.unit.type == UnitType::kInfantry &&
         !shot.situation.target_inside;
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
