#include "env/rules/shooting/shot.h"

#include <algorithm>

#include "env/model/setting.h"
#include "env/rules/kernel/abilities.h"
#include "env/rules/shooting/blast.h"
#include "env/rules/shooting/ranging.h"
#include "env/rules/shooting/stage_types.h"

namespace ortona {
namespace {

const NumberSetting kMostPinsToHit("to_hit.most_pins", {0, 99}, /*if_absent=*/99);
// In place of the modifiers for cover.
const NumberSetting kHiddenInSoftCover("to_hit.hidden_soft", {-12, 12}, /*if_absent=*/-4);
const NumberSetting kHiddenInHardCover("to_hit.hidden_hard", {-12, 12}, /*if_absent=*/-5);
const FlagSetting kBlastDownRoundsUp("damage.blast_down_rounds_up", /*if_absent=*/false);
const FlagSetting kFlamesRollToHit("flame.rolls_to_hit", /*if_absent=*/false);
const FlagSetting kFlamesStrikeTop("flame.strikes_top", /*if_absent=*/false);
const FlagSetting kFlamesEnterOpenTops("flame.enters_open_tops", /*if_absent=*/false);
// Under armour_pins = "by_quality", from a hit that could not do damage.
const NumberSetting kPinsRegulars("armour.pins_regulars", {1, 7}, /*if_absent=*/4);

const Weapon& WeaponInUse(const Piece& firer, const Arm& arm, Length range) {
  return arm.after_moving && (firer.HasAdvanced() || range < arm.weapon.least_range)
             ? *arm.after_moving
             : arm.weapon;
}

// A gun with both kinds of round fires HE at troops, and solid shot at whatever
// that pierces better, unless it has been loaded with one.
const Shell* ShellFor(const Piece& firer, const Weapon& weapon, const Unit& target, bool indirect) {
  if (!weapon.shell) return nullptr;
  const bool solid_is_better = !firer.now.Is(Status::kLoadedHe) &&
                               (firer.now.Is(Status::kLoadedSolidShot) || target.IsArmoured() ||
                                (target.IsVehicle() && weapon.pen > weapon.shell->pen));
  return weapon.HasSolidShot() && solid_is_better && !indirect ? nullptr : &*weapon.shell;
}

Circumstances CircumstancesOf(const Shot& shot) {
  using enum Circumstance;
  const Order order = shot.target.now.order;
  const Weapon& weapon = shot.weapon;
  return When(true, kFromFront) << Index(shot.AspectStruck()) |
         When(order == Order::kAdvance || order == Order::kRun, kTargetMoved) |
         When(weapon.shaped_charge || weapon.anti_tank, kAntiTank) |
         When(weapon.flame_hits.has_value(), kFlames) |
         When(weapon.pen > 0 && !shot.IsBlast(), kPiercing) |
         When(shot.firer.HasAdvanced(), kMoved) | When(shot.firer.now.pins > 0, kPinned) |
         When(shot.situation.openings > 0, kInBuilding) | When(shot.IsPointBlank(), kPointBlank) |
         When(shot.IsLongRange(), kLongRange) | When(shot.target.IsDown(), kTargetDown) |
         When(shot.situation.cover != Cover::kNone, kTargetInCover) |
         When(shot.target.unit.IsVehicle(), kTargetIsVehicle);
}

// What the target does to hide itself. Direct HE at a building ignores it all.
void AddTarget(const Shot& shot, ModifierBreakdown& score) {
  using enum Modifier;
  const auto& to_hit = shot.rules.to_hit;
  if (shot.shell != nullptr && shot.situation.target_inside) return;
  const bool is_flame = shot.weapon.flame_hits.has_value();
  const Cover cover = shot.situation.cover;
  if (!shot.hit.ignore_cover && !is_flame && cover != Cover::kNone) {
    score.Add(kCover, to_hit.cover[cover]);
    if (shot.target.now.Is(Status::kHidden))
      score.Add(kHidden,
                (cover == Cover::kSoft ? kHiddenInSoftCover : kHiddenInHardCover)(shot.rules) -
                    to_hit.cover[cover]);
  }
  if (shot.target.IsDown() && !is_flame && shot.target.unit.type != UnitType::kCavalry)
    score.Add(kTargetDown, to_hit.down);
  if (shot.target.unit.type == UnitType::kInfantry &&
      shot.target.strength() <= to_hit.small_target_figures) {
    score.Add(kSmallTarget, to_hit.small_target);
  }
}

int ModifierForPins(const Ruleset& rules, int pins) {
  return rules.to_hit.per_pin * std::clamp(pins, 0, kMostPinsToHit(rules));
}

// Before anything that the target does.
ModifierBreakdown ScoreToHit(const Shot& shot, bool lacks_loader) {
  using enum Modifier;
  const auto& to_hit = shot.rules.to_hit;
  ModifierBreakdown score{.base = to_hit.score};
  score.Add(kSpecialRules, shot.hit.modifier);
  score.Add(kPins, ModifierForPins(shot.rules, shot.firer.now.pins - shot.hit.ignore_pins));
  if (shot.IsPointBlank()) score.Add(kPointBlank, to_hit.point_blank);
  if (shot.IsLongRange()) score.Add(kLongRange, to_hit.long_range);
  if (shot.firer.HasAdvanced() && !shot.weapon.assault) score.Add(kMoved, to_hit.moved);
  if (shot.firer.unit.quality == Quality::kInexperienced)
    score.Add(kInexperienced, to_hit.inexperienced);
  if (shot.weapon.shaped_charge) score.Add(kShapedCharge, to_hit.shaped_charge);
  if (shot.weapon.team && lacks_loader) score.Add(kLastOfTeam, to_hit.last_of_team);
  for (const Effect& effect : shot.weapon.effects) {
    if (effect.shown_modifier != 0 && effect.AppliesTo(Trigger::kHit, CircumstancesOf(shot)))
      score.Add(effect.shown_as, effect.shown_modifier);
  }
  return score;
}

int Needed(const ModifierBreakdown& score) { return score.base - score.total; }

// With what the target's abilities add or take away. No roll of it is below 0.
DiceSum PinsTaken(const Shot& shot, DiceSum pins) {
  for (const Effect& effect : shot.target.unit.effects) {
    if (effect.trigger == Trigger::kPins && effect.AppliesTo(Trigger::kPins, CircumstancesOf(shot)))
      pins.plus += effect.amount;
  }
  pins.plus = std::max(pins.plus, -pins.dice);
  return pins;
}

DiceSum PinsOf(const Shot& shot, bool can_damage) {
  if (shot.target.IsEnclosed() && shot.rules.armour_pins == ArmourPins::kCanDamage && !can_damage)
    return {};
  if (shot.weapon.flame_hits) return PinsTaken(shot, shot.rules.flame.pins);
  return PinsTaken(
      shot, shot.shell != nullptr ? shot.shell->pins : DiceSum{.plus = shot.rules.pins.per_attack});
}

int ScoreToPin(const Shot& shot, bool can_damage) {
  if (can_damage || shot.rules.armour_pins != ArmourPins::kByQuality || !shot.target.IsEnclosed())
    return 0;
  const Quality crew = shot.target.unit.quality;
  if (crew == Quality::kRegular) return kPinsRegulars(shot.rules);
  return crew == Quality::kVeteran ? 7 : 0;
}

int TableModifierOf(const Shot& shot) {
  const bool from_above =
      shot.indirect || (shot.weapon.flame_hits && kFlamesEnterOpenTops(shot.rules));
  const bool is_open = shot.target.unit.open_topped || shot.target.now.Is(Status::kHatchOpen);
  return shot.damage.table_modifier + (from_above && is_open ? shot.rules.armour.open_top : 0);
}

void AddBonuses(Shot& shot) {
  using enum Trigger;
  const Effects& own = shot.weapon.effects;
  const Effects& theirs = shot.target.unit.effects;
  if (own.empty() && theirs.empty()) return;
  const Circumstances now = CircumstancesOf(shot);
  shot.hit = BonusFor(own, kHit, now) + BonusFor(theirs, kHitTaken, now);
  shot.damage = BonusFor(own, kDamage, now) + BonusFor(theirs, kDamageTaken, now);
  shot.save = BonusFor(theirs, kSave, now);
  shot.cover_save = BonusFor(theirs, kCoverSave, now);
}

bool CanDamage(const Shot& shot, const HitStages& stages) {
  if (shot.target.unit.IsArmoured() && !shot.weapon.IsHeavy()) return false;
  return std::ranges::none_of(stages,
                              [](const HitStage& it) { return it.IsHurdle() && it.needed > 6; });
}

Salvo PlanSalvo(Shot& shot, int arm, FigureSet shooters, bool lacks_loader) {
  AddBonuses(shot);
  ModifierBreakdown to_hit =
      shot.indirect
          ? ModifierBreakdown{.base = shot.situation.restarts_ranging || shot.weapon.area > 0
                                          ? shot.rules.ranging.first
                                          : ScoreToRangeIn(shot.rules, shot.firer, shot.target.id)}
          : ScoreToHit(shot, lacks_loader);
  if (!shot.indirect) AddTarget(shot, to_hit);
  for (const int index : Members(shot.hit.ignored)) {
    const auto modifier = static_cast<Modifier>(index);
    to_hit.Add(modifier, -to_hit.modifiers[modifier]);
  }
  const HitStages stages = PlanStages(shot);
  const bool can_damage = CanDamage(shot, stages);
  const int pins_on = ScoreToPin(shot, can_damage);
  return {.weapon = &shot.weapon,
          .shell = shot.shell,
          .arm = arm,
          .shooters = shooters,
          .dice = Count(shooters) * std::max(0, shot.weapon.shots + shot.hit.extra_dice) +
                  shot.hit.DiceFor(Count(shooters)),
          .hit = {Needed(to_hit), shot.hit.reroll},
          .stages = stages,
          .pins = pins_on > 6 ? DiceSum{} : PinsOf(shot, can_damage),
          .pins_on = pins_on > 6 ? 0 : pins_on,
          .table_modifier = TableModifierOf(shot),
          .can_damage = can_damage,
          .has_circle =
              shot.shell != nullptr && shot.shell->across > 0 && !shot.situation.target_inside,
          .breakdown = to_hit,
          .always_hits = shot.weapon.flame_hits && !kFlamesRollToHit(shot.rules)};
}

// Decides which figures of a unit shoot with what.
class FireTeam {
 public:
  FireTeam(const Ruleset& rules, const Piece& firer, const Situation& situation, FigureSet busy)
      : firer_(firer),
        free_(firer.now.figures & ~busy),
        places_(situation.openings > 0
                    ? situation.openings * rules.building.figures_per_opening - Count(busy)
                    : kMaxFiguresPerUnit) {}

  // Arms come in the unit's order: one-shot weapons, then the rest.
  FigureSet Assign(const Arm& arm) {
    if (firer_.unit.IsVehicle()) return firer_.Carriers(arm);
    FigureSet shooters = firer_.Carriers(arm) & free_;
    for (int spare = Count(shooters) - std::max(0, places_); spare > 0; --spare)
      Erase(shooters, Highest(shooters));
    places_ -= Count(shooters);
    free_ &= ~shooters;
    lacks_loader_ = firer_.IsLastOfTeam();
    if (arm.weapon.team && !firer_.unit.is_team) {
      for (int guns = Count(shooters); guns > 0; --guns) TakeLoader();
    }
    return shooters;
  }

  // Of the arm last assigned.
  bool lacks_loader() const { return lacks_loader_; }

 private:
  void TakeLoader() {
    if (free_ == 0) {
      lacks_loader_ = true;
    } else {
      Erase(free_, Highest(free_));
    }
  }

  const Piece& firer_;
  FigureSet free_;
  int places_;
  bool lacks_loader_ = false;
};

// The main gun's salvo is the first.
void DropMainGunOrCoaxial(const Ruleset& rules, const Piece& target, ArmSet coaxial,
                          Attack& attack) {
  int64_t lead = ExpectedWounds(rules, target, attack[0]);
  for (const Salvo& salvo : attack) {
    if (Has(coaxial, salvo.arm)) lead -= ExpectedWounds(rules, target, salvo);
  }
  const ArmSet silent = lead >= 0 ? coaxial : Only<ArmSet>(kMainGun);
  const auto dropped =
      std::ranges::remove_if(attack, [&](const Salvo& salvo) { return Has(silent, salvo.arm); });
  attack.resize(attack.size() - static_cast<int>(dropped.size()));
}

int WithReroll(int out_of_36, bool reroll) { return out_of_36 * (reroll ? 72 - out_of_36 : 36); }

}  // namespace

Aspect Shot::AspectStruck() const {
  if (indirect || (weapon.flame_hits && kFlamesStrikeTop(rules))) return Aspect::kTop;
  return target.unit.has_facing || target.unit.has_shield ? situation.aspect : Aspect::kFront;
}

bool IsPlunging(const View& view, SpotId from, Point to) {
  const Spot& spot = view.board().spot(from);
  if (view.rules().buildings == Buildings::kStoreys) return true;
  const Box& footprint = view.game().map().buildings[spot.building].footprint;
  return !footprint.Contains(to) &&
         Within(footprint.Nearest(to), to,
                (spot.storey + 1) * view.rules().rooms.plunge_per_storey);
}

std::optional<Situation> SurveyAsRuled(const View& view, const Piece& firer, const Piece& target) {
  if (!view.IsManned(firer)) return std::nullopt;
  const Ruling& ruling = view.state().ruling;
  if (target.id != ruling.target) return SituationWith(view, firer, target, {}, false);
  Sight sight = view.Look(firer.now.spot, target.now.spot);
  sight.views = std::max<uint8_t>(1, sight.views);
  std::optional<Situation> situation = SituationWith(view, firer, target, sight, true);
  if (situation && ruling.range != 0) situation->range = ruling.range;
  return situation;
}

Situation Screened(const View& view, const Piece& firer, const Piece& target, Situation situation) {
  const Segment ray{view.At(firer), view.At(target)};
  const UnitSet ends = Only<UnitSet>(firer.id) | Only<UnitSet>(target.id);
  const Ruleset& rules = view.rules();
  if (rules.footprints && situation.cover == Cover::kNone && !situation.is_next_door &&
      !view.board().spot(target.now.spot).is_high) {
    const UnitSet troops = view.Enemies(firer) & ~view.game().vehicles() & ~ends;
    if (TroopsInTheWay(view, troops, firer.now.spot, ray.to) != kNoUnit)
      situation.cover = Cover::kSoft;
  }
  const Length radius = rules.footprints ? rules.footprint.machine - 1 : rules.table.vehicle_radius;
  const UnitSet hulls = (view.game().vehicles() & view.state().on_table) | view.state().wrecks;
  for (const int id : Members(hulls & ~ends)) {
    if (Circle{view.At(id), radius}.IsInTheWayOf(ray)) situation.cover = Cover::kHard;
  }
  if (const Ruling& ruling = view.state().ruling;
      ruling.firer == firer.id && ruling.target == target.id && ruling.cover != 0)
    situation.cover = static_cast<Cover>(ruling.cover - 1);
  situation.aid = AuraBonus(view, target, Trigger::kSave);
  return situation;
}

ArmsBearing Bearing(const Piece& firer, const Piece& target, const Situation& situation) {
  ArmsBearing bearing;
  for (int index = 0; index < std::ssize(firer.unit.arms); ++index) {
    const Arm& arm = firer.unit.arms[index];
    const Weapon& weapon = WeaponInUse(firer, arm, situation.range);
    if (situation.range > weapon.LongestRange() || !IsReady(firer, arm) || weapon.ordnance > 0 ||
        !Has(situation.usable, index))
      continue;
    if ((ArcsOf(firer, arm) & situation.arcs) == 0) continue;
    if (target.unit.IsTroops() && IsKeptForVehicles(firer, weapon)) continue;
    if (target.IsEnclosed() && !weapon.IsHeavy()) continue;
    if (weapon.direct && situation.is_seen && situation.range <= weapon.range)
      Insert(bearing.direct, index);
    if (weapon.indirect_from && situation.range >= *weapon.indirect_from &&
        situation.range <= weapon.indirect_to && situation.openings == 0 &&
        !situation.is_bombproof) {
      Insert(bearing.indirect, index);
    }
  }
  return bearing;
}

Attack PlanAttack(const Ruleset& rules, const Piece& firer, const Piece& target,
                  const Situation& situation, const Firing& firing) {
  Attack attack;
  FireTeam team(rules, firer, situation, firing.busy);
  for (const int index : Members(firing.arms)) {
    const Arm& arm = firer.unit.arms[index];
    const FigureSet shooters = team.Assign(arm);
    if (shooters == 0) continue;
    const Weapon& weapon = WeaponInUse(firer, arm, situation.range);
    Shot shot{rules,          firer,  target,
              situation,      weapon, ShellFor(firer, weapon, target.unit, firing.indirect),
              firing.indirect};
    attack.push_back(PlanSalvo(shot, index, shooters, team.lacks_loader()));
  }
  if (attack.size() > 1 && attack[0].arm == kMainGun) {
    if (const ArmSet coaxial = CoaxialArms(firer.unit); coaxial != 0)
      DropMainGunOrCoaxial(rules, target, coaxial, attack);
  }
  return attack;
}

Salvo PlanWallShot(const Ruleset& rules, const Piece& firer, int arm, Length range) {
  const Arm& gun = firer.unit.arms[arm];
  const Situation situation{.range = range};
  const Shot shot{rules, firer, firer, situation, gun.weapon, nullptr, false};
  const FigureSet shooters = firer.Carriers(gun);
  const ModifierBreakdown to_hit = ScoreToHit(shot, firer.IsLastOfTeam());
  return {.weapon = &gun.weapon,
          .arm = arm,
          .shooters = shooters,
          .dice = Count(shooters) * gun.weapon.shots,
          .hit = {Needed(to_hit), false},
          .breakdown = to_hit};
}

Salvo PlanBlast(const Ruleset& rules, const Piece& firer, const Weapon& weapon, const Piece& target,
                const Situation& situation, bool indirect) {
  Shot shot{rules,   firer, target, situation, weapon, ShellFor(firer, weapon, target.unit, true),
            indirect};
  Salvo salvo = PlanSalvo(shot, kBarrageArm, 1, false);
  salvo.dice = 1;
  return salvo;
}

Salvo PlanShell(const Ruleset& rules, const Piece& firer, int arm, const Piece& target,
                const Situation& situation, bool is_direct) {
  const Weapon& weapon = arm == kBarrageArm ? rules.barrage.gun : firer.unit.arms[arm].weapon;
  Salvo salvo = PlanBlast(rules, firer, weapon, target, situation, !is_direct);
  salvo.arm = arm;
  ModifierBreakdown& score = salvo.breakdown = {.base = rules.tokens.hit};
  score.Add(Modifier::kPins, ModifierForPins(rules, firer.now.pins));
  if (is_direct) score.Add(Modifier::kOpenSights, rules.tokens.direct);
  if (firer.unit.quality == Quality::kInexperienced)
    score.Add(Modifier::kInexperienced, rules.to_hit.inexperienced);
  salvo.hit = {Needed(score), false};
  return salvo;
}

int ChanceOf(Chance chance) {
  return WithReroll(6 * std::clamp(7 - chance.needed, 0, 5), chance.reroll);
}

int ChanceToHit(Chance hit) { return hit.needed > 6 ? WithReroll(1, hit.reroll) : ChanceOf(hit); }

int64_t ExpectedHits(const Salvo& salvo) {
  const std::optional<DiceSum>& flames = salvo.weapon->flame_hits;
  return int64_t{salvo.dice} * (flames ? flames->TwiceMean() : 2) * ChanceToHit(salvo);
}

int64_t ExpectedWounds(const Ruleset& rules, const Piece& target, const Salvo& salvo) {
  if (!salvo.can_damage) return 0;
  const bool bursts = salvo.shell != nullptr && !target.unit.IsArmoured();
  int hits = 200;
  if (bursts) {
    const int twice = salvo.has_circle ? 2 * Touched(*salvo.shell, 1, target.strength())
                                       : salvo.shell->hits.TwiceMean();
    hits = BlastHits(rules, target, 100 * twice);
  }
  int damages = kCertain;
  for (const HitStage& stage : salvo.stages) {
    if (stage.purpose == Purpose::kCoverSave)
      damages -= damages * ChanceOf(stage.chance()) / kCertain;
    if (stage.IsHurdle()) damages = damages * ChanceOf(stage.chance()) / kCertain;
  }
  return ExpectedHits(salvo) * hits * damages;
}

int BlastHits(const Ruleset& rules, const Piece& target, int rolled) {
  if (!target.IsDown()) return rolled;
  if (!kBlastDownRoundsUp(rules)) return rolled * rules.damage.blast_down_percent / 100;
  return target.unit.type == UnitType::kCavalry
             ? rolled
             : (rolled * rules.damage.blast_down_percent + 99) / 100;
}

int64_t ExpectedHits(const Attack& attack) {
  int64_t total = 0;
  for (const Salvo& salvo : attack) total += ExpectedHits(salvo);
  return total;
}

}  // namespace ortona
