#include "env/io/scenario/read_ability.h"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "env/io/document/fields.h"
#include "env/io/scenario/core_rules.h"
#include "env/io/scenario/merge.h"
#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/rulebook.h"

namespace ortona {
namespace {

constexpr size_t kMostEffects = 16;

template <typename... Perks>
constexpr PerkSet SetOfPerks(Perks... perks) {
  return (Only<PerkSet>(Index(perks)) | ...);
}

constexpr PerkSet kPerksWithAmount =
    SetOfPerks(Perk::kGreen, Perk::kShedsPin, Perk::kReplacesLeader, Perk::kRegroupsFurther,
               Perk::kHeavyAircraft);
constexpr PerkSet kPerksWithRange = SetOfPerks(Perk::kSteadiesGreen, Perk::kShootsWaverers,
                                               Perk::kFeared, Perk::kShedsPin, Perk::kLeadsCharge);

enum class Affected : uint8_t { kFriends, kEnemies };

bool IsTest(Trigger roll) { return roll == Trigger::kOrderTest || roll == Trigger::kMoraleTest; }

std::string Described(Trigger trigger) {
  return (IsRoll(trigger) ? "the roll " : "the trigger ") + std::string(Name(trigger));
}

Circumstances SetOf(std::initializer_list<Circumstance> circumstances) {
  Circumstances set = 0;
  for (const Circumstance circumstance : circumstances) set |= When(true, circumstance);
  return set;
}

// The circumstances that are known at a trigger.
Circumstances KnownTo(Trigger trigger) {
  using enum Circumstance;
  switch (trigger) {
    case Trigger::kHit:
    case Trigger::kDamage:
    case Trigger::kHitTaken:
    case Trigger::kDamageTaken:
    case Trigger::kSave:
    case Trigger::kCoverSave:
    case Trigger::kPins:
      return SetOf({kMoved, kPinned, kInBuilding, kPointBlank, kLongRange, kTargetDown,
                    kTargetInCover, kTargetIsVehicle, kTargetMoved, kFromFront, kFromSide,
                    kFromRear, kFromAbove, kAntiTank, kFlames, kPiercing});
    case Trigger::kAssault:
    case Trigger::kAssaultTaken:
      return SetOf({kPinned, kInBuilding, kCharging, kTargetDown, kTargetIsVehicle});
    case Trigger::kOrderTest:
    case Trigger::kMoraleTest:
      return SetOf({kPinned, kInBuilding, kAlone});
    case Trigger::kTargeted:
    case Trigger::kCharged:
      return SetOf({kPinned, kInBuilding, kImmobilised, kAwaitingOrder, kDown, kInAmbush, kAlone});
    case Trigger::kOrdered:
    case Trigger::kActed:
    case Trigger::kTurnEnd:
      return SetOf({kPinned, kInBuilding, kImmobilised, kDown, kInAmbush, kAlone});
    case Trigger::kOrder:
      return SetOf({kPinned, kInBuilding, kImmobilised, kAlone});
    case Trigger::kPerk:
      return SetOf({kPinned, kImmobilised, kDown, kInAmbush, kAlone});
    case Trigger::kMobility:
    case Trigger::kCommand:
    case Trigger::kMove:
    case Trigger::kRange:
    case Trigger::kDeploy:
      break;
  }
  return 0;
}

// Reads the keys of one effect, for one of its triggers.
class ClauseReader {
 public:
  ClauseReader(Fields& fields, const Node& rules, std::span<const std::string_view> weapons,
               Trigger trigger)
      : fields_(fields), rules_(rules), weapons_(weapons), trigger_(trigger) {}

  Clause Read() && {
    clause_.effect.trigger = trigger_;
    if (const Node* when = fields_.Optional("when")) ReadConditions(*when);
    if (IsRoll(trigger_)) {
      ReadBonus();
      ReadAura();
    } else {
      ReadAction();
    }
    return std::move(clause_);
  }

 private:
  const Node& Number(std::string_view key) { return NumberOrKey(fields_[key], rules_); }
  int IntOrZero(std::string_view key, int least, int most) {
    return fields_.Optional(key) != nullptr ? Number(key).AsInt(least, most) : 0;
  }

  void ReadConditions(const Node& node) {
    Fields when(node);
    const auto each = [&](std::string_view key) {
      const Node* values = when.Optional(key);
      return values != nullptr ? values->AsOneOrMore() : std::span<const Node>();
    };
    for (const Node& item : each("quality")) clause_.qualities.push_back(item.As<Quality>());
    for (const Node& item : each("type")) clause_.types.push_back(item.As<UnitType>());
    for (const Node& item : each("nation")) clause_.nations.push_back(item.AsName());
    for (const Node& item : each("weapon"))
      clause_.weapons.emplace_back(weapons_[item.AsOneOf(weapons_, "weapon")]);
    if (const Node* holds = when.Optional("officer")) clause_.is_officer = holds->AsBool();
    if (const Node* holds = when.Optional("main_gun")) clause_.is_main_gun = holds->AsBool();
    if (const Node* holds = when.Optional("mounted")) clause_.is_mounted = holds->AsBool();
    for (int index = 0; index < kCount<Circumstance>; ++index) {
      const Node* holds = when.Optional(kNames<Circumstance>[index]);
      if (holds == nullptr) continue;
      Insert(holds->AsBool() ? clause_.effect.required : clause_.effect.excluded, index);
      if (!Has(KnownTo(trigger_), index))
        holds->Fail("this condition does not apply to " + Described(trigger_));
    }
    when.Finish();
    if ((!clause_.weapons.empty() || clause_.is_main_gun) && !IsOfWeapon(trigger_))
      node.Fail("no weapon takes part in " + Described(trigger_));
  }

  // A flag that means something only for `roll`.
  bool FlagOf(Trigger roll, std::string_view key) {
    const bool is_set = fields_.Flag(key);
    if (is_set && trigger_ != roll) fields_[key].Fail("this goes only with " + Described(roll));
    return is_set;
  }

  void ReadBonus() {
    using enum Trigger;
    Effect& effect = clause_.effect;
    effect.bonus = {.modifier = IntOrZero("modifier", -12, 12),
                    .extra_dice = IntOrZero("extra_dice", -6, 6),
                    .ignore_pins = IntOrZero("ignore_pins", 0, 12),
                    .men_per_die = IntOrZero("men_per_die", 1, kMaxFiguresPerUnit),
                    .table_modifier = IntOrZero("table_modifier", -6, 6),
                    .reroll = fields_.Flag("reroll"),
                    .ignore_cover = FlagOf(kHit, "ignore_cover"),
                    .ignore_shield = FlagOf(kDamage, "ignore_shield"),
                    .ignore_building = FlagOf(kDamage, "ignore_building"),
                    .pick_casualties = FlagOf(kDamage, "pick_casualties")};
    for (const std::string_view key : {"extra_dice", "men_per_die"}) {
      if (IntOrZero(key, -6, kMaxFiguresPerUnit) != 0 && trigger_ != kHit && trigger_ != kAssault)
        fields_[key].Fail("only the rolls hit and assault take extra dice, not " +
                          std::string(Name(trigger_)));
    }
    if (effect.bonus.table_modifier != 0 && trigger_ != kDamage && trigger_ != kDamageTaken)
      fields_["table_modifier"].Fail("this goes only with the rolls damage and damage_taken");
    if (const Node* ignored = fields_.Optional("ignore")) {
      if (trigger_ != kHit) ignored->Fail("this goes only with " + Described(kHit));
      for (const Node& name : ignored->AsOneOrMore())
        Insert(effect.bonus.ignored, Index(name.As<Modifier>()));
    }
    if (effect.bonus.ignore_pins != 0 && trigger_ != kHit && !IsTest(trigger_))
      fields_["ignore_pins"].Fail("pins do not modify " + Described(trigger_));
    if (const Node* name = fields_.Optional("shown_as")) {
      if (trigger_ != kHit) name->Fail("this goes only with " + Described(kHit));
      effect.shown_as = name->As<Modifier>();
      effect.shown_modifier = std::exchange(effect.bonus.modifier, 0);
    }
  }

  void ReadAura() {
    if (fields_.Optional("aura") == nullptr) return;
    clause_.aura = Number("aura").AsLength(1, Inches(48));
    clause_.is_on_enemies = fields_.Choice("affects", Affected::kFriends) == Affected::kEnemies;
    const Effect& effect = clause_.effect;
    const bool is_plain = effect.bonus.ignore_pins == 0 && !effect.bonus.reroll &&
                          (effect.required | effect.excluded) == 0;
    const int modifier = clause_.is_on_enemies ? -effect.bonus.modifier : effect.bonus.modifier;
    if (is_plain && modifier > 0 && (trigger_ == Trigger::kSave || IsTest(trigger_))) return;
    fields_["aura"].Fail(std::string(clause_.is_on_enemies
                                         ? "an aura on enemies gives only a negative"
                                         : "an aura gives only a positive") +
                         " modifier, to save, order_test or morale_test, at all times");
  }

  void ReadAction() {
    Effect& effect = clause_.effect;
    switch (trigger_) {
      case Trigger::kMove:
        effect.move_limit = {Number("advance").AsLength(0, Inches(48)),
                             Number("run").AsLength(0, Inches(48))};
        break;
      case Trigger::kRange:
        effect.distance = Number("inches").AsLength(-Inches(120), Inches(120));
        break;
      case Trigger::kDeploy:
        effect.distance = Number("inches").AsLength(0, Inches(96));
        break;
      case Trigger::kPins:
        effect.amount = Number("extra_pins").AsInt(-12, 12);
        break;
      case Trigger::kOrder:
        effect.forbidden = ReadOrders("forbid");
        if (Has(effect.forbidden, Index(Order::kDown)))
          fields_["forbid"].Fail("a unit can always be ordered Down");
        break;
      case Trigger::kMobility:
        ReadMobility();
        break;
      case Trigger::kCommand:
        clause_.command = {.morale = IntOrZero("morale", -6, 6),
                           .orders = IntOrZero("orders", -6, 6),
                           .range = LengthIfAny("range", -Inches(48)).value_or(0),
                           .followers = fields_.Choice("leads", Followers::kAll)};
        break;
      case Trigger::kPerk:
        effect.amount = IntOrZero("amount", 1, 7);
        effect.distance = LengthIfAny("range").value_or(0);
        break;
      default:
        ReadChoice();
    }
  }

  std::optional<Length> LengthIfAny(std::string_view key, Length least = 0) {
    if (fields_.Optional(key) == nullptr) return std::nullopt;
    return Number(key).AsLength(least, Inches(120));
  }

  void ReadMobility() {
    MobilityChange& change = clause_.mobility;
    for (const auto& [key, length] :
         {std::pair{"advance", &change.advance}, {"run", &change.run}}) {
      if (fields_.Optional(key) != nullptr) *length = Number(key).AsLength(0, Inches(48));
    }
    if (const Node* rough = fields_.Optional("rough")) change.rough = rough->As<Passage>();
    if (const Node* obstacles = fields_.Optional("obstacles"))
      change.obstacles = obstacles->As<Passage>();
    if (fields_.Optional("road_factor") != nullptr)
      change.road_factor = IntOrZero("road_factor", 1, 3);
    if (fields_.Optional("reverse_percent") != nullptr)
      change.reverse_percent = IntOrZero("reverse_percent", 0, 100);
  }

  // As a set.
  uint8_t ReadOrders(std::string_view key) {
    const int first = Index(Order::kFire);
    uint8_t orders = 0;
    for (const Node& item : fields_[key].AsOneOrMore())
      Insert(orders, first + item.AsOneOf(std::span(kNames<Order>).subspan(first), "order"));
    return orders;
  }

  void ReadChoice() {
    Effect& effect = clause_.effect;
    const Node& name = fields_["choice"];
    effect.choice = name.As<TaskKind>();
    if (!CanBeOffered(effect.choice, trigger_))
      name.Fail("this choice cannot be offered at " + Described(trigger_));
    effect.amount =
        RowOf(effect.choice).takes_orders ? ReadOrders("orders") : IntOrZero("amount", 0, 48);
    effect.uses = IntOrZero("uses", 1, 99);
  }

  Fields& fields_;
  const Node& rules_;
  std::span<const std::string_view> weapons_;
  Trigger trigger_;
  Clause clause_;
};

void AddClauses(Fields& fields, const Node& rules, std::span<const std::string_view> weapons,
                Ability& ability) {
  const auto add = [&](int trigger) {
    ability.clauses.push_back(
        ClauseReader(fields, rules, weapons, static_cast<Trigger>(trigger)).Read());
  };
  const auto names =
      std::span<const std::string_view>(kNames<Trigger>).first(Index(Trigger::kPerk));
  if (const Node* perks = fields.Optional("perk")) {
    for (const Node& perk : perks->AsOneOrMore()) {
      add(Index(Trigger::kPerk));
      Effect& effect = ability.clauses.back().effect;
      effect.perk = static_cast<Perk>(perk.AsOneOf(kNames<Perk>, "perk"));
      if (Has(kPerksWithAmount, Index(effect.perk))) fields["amount"];
      if (Has(kPerksWithRange, Index(effect.perk))) fields["range"];
    }
    return;
  }
  if (const Node* on = fields.Optional("on")) {
    if (fields.Optional("roll") != nullptr) on->Fail("an effect has roll or on, not both");
    return add(kNumRollTriggers + on->AsOneOf(names.subspan(kNumRollTriggers), "trigger"));
  }
  for (const Node& roll : fields["roll"].AsOneOrMore())
    add(roll.AsOneOf(names.first(kNumRollTriggers)));
}

}  // namespace

Ability ReadAbility(const Node& node, const Node& rules,
                    std::span<const std::string_view> weapons) {
  Fields fields(node);
  Ability ability;
  if (const Node* effects = fields.Optional("effects")) {
    for (const Node& effect : effects->AsList(0, kMostEffects)) {
      Fields own(effect);
      AddClauses(own, rules, weapons, ability);
      own.Finish();
    }
  } else {
    AddClauses(fields, rules, weapons, ability);
  }
  const auto is_given = [&](std::string_view key) { return fields.Optional(key) != nullptr; };
  if (std::ranges::any_of(Names("points", "points_per_man", "flat_points"), is_given)) {
    ability.price = {.for_unit = fields.Int("points", -1000, 1000, 0),
                     .per_man = fields.Int("points_per_man", -100, 1000, 0),
                     .flat = fields.Int("flat_points", -1000, 1000, 0)};
  }
  ability.is_national = fields.Flag("national");
  ability.gives_anti_tank_grenades = fields.Flag("anti_tank_grenades");
  if (const Node* other = fields.Optional("instead_of")) ability.instead_of = other->AsName();
  fields.Flag(kReplace);
  fields.Finish();
  return ability;
}

}  // namespace ortona
