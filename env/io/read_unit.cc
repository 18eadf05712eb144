#include "env/io/read_unit.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"

namespace ortona {
namespace {

enum class Arc : uint8_t { kAll, kFront };
constexpr auto NamesOf(Arc) { return Names("all", "front"); }

struct Figure {
  Role role = Role::kSoldier;
  Arm arm;
  std::optional<Arm> one_shot;
};

int Percentage(int points, int percent) { return (points * percent + 50) / 100; }

// Roughly how much a weapon is worth firing when not all of a unit can.
int Danger(const Weapon& weapon) {
  return weapon.shots + (weapon.IsHeavy() ? 12 : 0) + (weapon.team ? 24 : 0);
}

void AddFigures(const Node& list, const Armoury& armoury, std::vector<Figure>& figures) {
  for (const Node& entry : list.AsList(1, kMaxFiguresPerUnit)) {
    Fields fields(entry);
    Figure figure{.role = fields.Choice("role", Role::kSoldier),
                  .arm = armoury.NewArm(fields["weapon"])};
    if (const Node* extra = fields.Optional("one_shot")) {
      figure.one_shot = armoury.NewArm(*extra);
      if (!figure.one_shot->weapon.one_shot) extra->Fail("this is not a one-shot weapon");
    }
    figures.insert(figures.end(), fields.Int("count", 1, kMaxFiguresPerUnit, 1), figure);
    fields.Finish();
  }
}

// `men` and `swap` both work on the last entry of `figures`: the rank and file.
void ChangeFigures(Fields& fields, const Armoury& armoury, std::vector<Figure>& figures) {
  Fields last(fields["figures"].items().back());
  const int fixed = static_cast<int>(figures.size()) - last.Int("count", 1, kMaxFiguresPerUnit, 1);
  if (const Node* men = fields.Optional("men"))
    figures.resize(men->AsInt(std::max(1, fixed), kMaxFiguresPerUnit), Figure(figures.back()));
  const Node* swap = fields.Optional("swap");
  if (swap == nullptr) return;
  std::vector<Figure> others;
  AddFigures(*swap, armoury, others);
  const auto plain = std::ssize(figures) - fixed;
  if (std::ssize(others) > plain)
    swap->Fail(absl::StrCat("this unit has only ", plain, " plain men to swap"));
  std::ranges::copy(others, figures.end() - std::ssize(others));
}

std::vector<Figure> ReadFigures(Fields& fields, const Armoury& armoury) {
  std::vector<Figure> figures;
  AddFigures(fields["figures"], armoury, figures);
  if (figures.size() > kMaxFiguresPerUnit) {
    fields["figures"].Fail(absl::StrCat("a unit may have ", kMaxFiguresPerUnit,
                                        " figures; this one has ", figures.size()));
  }
  ChangeFigures(fields, armoury, figures);
  std::map<std::string, int> carried;
  for (const Figure& figure : figures) {
    if (figure.role == Role::kSoldier && !figure.arm.weapon.team) ++carried[figure.arm.weapon.name];
  }
  // Whoever carries something other than the usual weapon is a specialist.
  const auto usual =
      std::ranges::max_element(carried, {}, [](const auto& entry) { return entry.second; });
  for (Figure& figure : figures) {
    if (figure.role != Role::kSoldier) continue;
    if (figure.one_shot) figure.role = Role::kAntiTank;
    if (usual == carried.end() || figure.arm.weapon.name != usual->first)
      figure.role = Role::kGunner;
  }
  std::ranges::stable_sort(figures, {}, [](const Figure& figure) {
    return std::pair(figure.role, -Danger(figure.arm.weapon));
  });
  return figures;
}

void Issue(Arm arm, int figure, Unit& unit) {
  auto same = std::ranges::find(unit.arms, arm.weapon.name,
                                [](const Arm& other) { return other.weapon.name; });
  if (same == unit.arms.end() || arm.weapon.one_shot)
    same = unit.arms.insert(unit.arms.end(), std::move(arm));
  Insert(same->carriers, figure);
}

// Returns the points of the men and what they carry.
int ReadSquad(Fields& fields, const Ruleset& rules, const Armoury& armoury, Unit& unit) {
  const auto& prices = rules.points;
  int points = 0;
  int index = 0;
  for (const Figure& figure : ReadFigures(fields, armoury)) {
    Insert(unit.figures, index);
    Insert(unit.roles[figure.role], index);
    if (figure.arm.weapon.assault) Insert(unit.assault_armed, index);
    Issue(figure.arm, index, unit);
    if (figure.one_shot) Issue(*figure.one_shot, index, unit);
    points += figure.role == Role::kOfficer
                  ? prices.officer[unit.rank] + prices.officer_quality[unit.quality]
                  : Percentage(prices.rifleman, prices.men_percent[unit.quality]) +
                        figure.arm.weapon.points;
    if (figure.one_shot) points += figure.one_shot->weapon.points;
    ++index;
  }
  std::ranges::stable_sort(unit.arms, std::greater(), [](const Arm& arm) {
    return std::pair(arm.weapon.one_shot, Danger(arm.weapon));
  });
  return points;
}

void ReadTeam(Fields& fields, const Armoury& armoury, Unit& unit) {
  Arm arm = armoury.NewArm(fields["weapon"]);
  const int guns = fields.Int("guns", 1, kMaxFiguresPerUnit, 1);
  unit.is_team = true;
  unit.figures = FirstN<FigureSet>(fields["crew"].AsInt(guns, kMaxFiguresPerUnit));
  unit.roles[Role::kGunner] = arm.carriers = FirstN<FigureSet>(guns);
  unit.roles[Role::kSoldier] = unit.figures & ~arm.carriers;
  unit.arms.push_back(std::move(arm));
}

void ReadVehicle(Fields& fields, const Armoury& armoury, Unit& unit) {
  unit.figures = unit.roles[Role::kSoldier] = 1;
  if (const Node* armour = fields.Optional("armour")) {
    unit.armour = armour->AsInt(1, 20);
    unit.open_topped = fields.Flag("open_topped");
  }
  unit.capacity = fields.Int("capacity", 0, 99, 0);
  unit.is_recce = fields.Flag("recce");
  for (const Node& entry : fields.List("weapons", kMaxArmsPerUnit)) {
    Fields mount(entry);
    Arm arm = armoury.NewArm(mount["weapon"]);
    arm.carriers = 1;
    arm.front_only = mount.Choice("arc", Arc::kAll) == Arc::kFront;
    mount.Finish();
    unit.arms.push_back(std::move(arm));
  }
}

void GroupVolleys(Unit& unit) {
  ArmSet together = 0;
  for (int index = 0; index < std::ssize(unit.arms); ++index) {
    const Arm& arm = unit.arms[index];
    if (unit.IsVehicle() || arm.weapon.one_shot) {
      unit.volleys.push_back(Only<ArmSet>(index));
    } else {
      Insert(together, index);
    }
    unit.longest_range = std::max(
        {unit.longest_range, arm.weapon.range, arm.after_moving ? arm.after_moving->range : 0});
    unit.has_facing = unit.has_facing || arm.front_only;
    if (arm.weapon.ordnance > 0) Insert(unit.ordnance, index);
  }
  if (together != 0) unit.volleys.push_back(together);
}

}  // namespace

Unit ReadUnit(Fields& fields, const Ruleset& rules, const Armoury& armoury) {
  Unit unit;
  unit.name = fields.Label("name", "Unit");
  unit.type = fields.Choice("type", UnitType::kInfantry);
  unit.quality = fields.Choice("quality", Quality::kRegular);
  unit.has_facing = unit.IsVehicle() || unit.type == UnitType::kGun;
  const bool is_men = !unit.has_facing;

  const auto& percent = is_men ? rules.points.men_percent : rules.points.machine_percent;
  int points = Percentage(fields.Int("base_points", 0, 10'000, 0), percent[unit.quality]);
  if (unit.IsVehicle()) {
    ReadVehicle(fields, armoury, unit);
  } else if (!is_men ||
             (fields.Optional("figures") == nullptr && fields.Optional("weapon") != nullptr)) {
    ReadTeam(fields, armoury, unit);
  } else {
    unit.rank = fields.Choice("rank", Rank::kNone);
    points += ReadSquad(fields, rules, armoury, unit);
    if ((unit.rank == Rank::kNone) != (unit.roles[Role::kOfficer] == 0)) {
      fields.node().Fail(R"(an officer needs both a rank and a figure with role = "officer")");
    }
  }
  if (unit.type == UnitType::kGun) {
    unit.has_shield = fields.Flag("shield");
    unit.can_move = fields.Flag("can_move", true);
  }
  if (is_men) unit.has_anti_tank_grenades = fields.Flag("anti_tank_grenades");
  if (unit.has_anti_tank_grenades) points += rules.points.anti_tank_grenades * Count(unit.figures);
  unit.points = fields.Int("points", 0, 100'000, std::max(0, points));

  if (unit.arms.size() > kMaxArmsPerUnit) {
    fields.node().Fail(absl::StrCat("a unit may have ", kMaxArmsPerUnit,
                                    " kinds of weapon, counting each one-shot weapon"));
  }
  if (!unit.arms.empty()) {
    unit.is_observer = fields.Flag("observer");
    unit.has_radio = fields.Flag("radio", unit.is_observer);
  }
  fields.Optional("unmodelled");
  GroupVolleys(unit);
  armoury.ApplyTraits(fields.List("traits", kMostTraits), unit);
  return unit;
}

}  // namespace ortona
