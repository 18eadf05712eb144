#include "agents/second/profile.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include "agents/entities/catalogue.h"
#include "agents/entities/entity_layout.h"
#include "agents/entities/profiles.h"
#include "agents/second/columns.h"
#include "env/base/random.h"
#include "env/rules/kernel/rulebook.h"

namespace ortona {
namespace {

// The shots that a unit has at each of these ranges, in inches.
constexpr std::array kRangeMarks = {6, 12, 24, 36};
// Most of a ruleset's columns are the same in every game, and would drown the mission's.
constexpr float kRulesScale = 0.25F;

template <typename... Arguments>
void AddProfileNames(std::vector<std::string>& names, std::string_view prefix,
                     const Arguments&... arguments) {
  Cells cells(/*is_naming=*/true);
  AddProfile(arguments..., cells);
  for (const std::string& name : cells.names()) names.push_back(absl::StrCat(prefix, name));
}

template <typename... Arguments>
size_t ProfileWidth(const Arguments&... arguments) {
  Cells cells;
  AddProfile(arguments..., cells);
  return cells.values().size();
}

float ShotsAt(const Unit& unit, Length range) {
  int shots = 0;
  for (const Arm& arm : unit.arms)
    shots += arm.weapon.range >= range ? arm.weapon.shots * Count(arm.carriers) : 0;
  return static_cast<float>(shots) * kTenth;
}

}  // namespace

Profile::Profile(std::vector<float> row) : values(std::move(row)) {
  for (const float value : values) hash = Combine(hash, std::bit_cast<uint32_t>(value));
}

SharedProfile KindOf(const View& view, int unit) {
  static const Arm kAnyArm;
  static const size_t kWeaponWidth = ProfileWidth(kAnyArm, kAnyArm.weapon);
  static const size_t kAbilityWidth = ProfileWidth(Effect{});
  const Piece piece = view.piece(unit);
  const auto& catalogue = view.game().Derived<Catalogue>();
  const Catalogue::Form& form = catalogue.FormOf(unit, piece.now);
  std::vector<float> row = form.profile;
  for (int status = 0; status < kStatusColumns; ++status) {
    const bool shows =
        Has(piece.now.statuses, status) && !Rule::book().statuses.values[status].is_secret;
    row.push_back(shows ? 1 : 0);
  }
  for (const int inches : kRangeMarks) row.push_back(ShotsAt(piece.unit, Inches(inches)));

  std::vector<float> weapons(kWeaponWidth);
  std::vector<float> abilities(kAbilityWidth);
  const auto add_abilities = [&](const std::vector<int>& listed) {
    for (const int ability : listed)
      std::ranges::transform(abilities, catalogue.abilities[ability], abilities.begin(),
                             std::plus());
  };
  add_abilities(form.abilities);
  for (const int weapon : form.weapons) {
    std::ranges::transform(weapons, catalogue.weapons[weapon].profile, weapons.begin(),
                           std::ranges::max);
    add_abilities(catalogue.weapons[weapon].abilities);
  }
  row.insert(row.end(), weapons.begin(), weapons.end());
  for (const float value : abilities) row.push_back(std::clamp(value, -1.0F, 1.0F));
  for (float& value : row) value = std::clamp(value, -4.0F, 4.0F);
  return std::make_shared<const Profile>(std::move(row));
}

SharedProfile NoKind() {
  return std::make_shared<const Profile>(std::vector<float>(WidthOf(Sheet::kKinds)));
}

SharedProfile SettingOf(const Game& game, Side side) {
  const auto& catalogue = game.Derived<Catalogue>();
  std::vector<float> row = catalogue.mission[side];
  for (const float value : catalogue.rules)
    row.push_back(kRulesScale * std::clamp(value, -2.0F, 2.0F));
  return std::make_shared<const Profile>(std::move(row));
}

std::vector<std::string> KindNames() {
  std::vector<std::string> names;
  AddProfileNames(names, "", Unit{});
  for (int status = 0; status < kStatusColumns; ++status) {
    names.push_back(status < kCount<Status> ? absl::StrCat("status.", kNames<Status>[status])
                                            : absl::StrCat("status.spare_", status));
  }
  for (const int inches : kRangeMarks) names.push_back(absl::StrCat("shots_at_", inches));
  const Arm arm;
  AddProfileNames(names, "weapon.", arm, arm.weapon);
  AddProfileNames(names, "ability.", Effect{});
  return names;
}

std::vector<std::string> SettingNames() {
  std::vector<std::string> names;
  for (const char* part : {"mission", "rules"}) {
    for (const std::string& name : EntityColumnNames().at(part))
      names.push_back(absl::StrCat(part, ".", name));
  }
  return names;
}

}  // namespace ortona
