#include "agents/entities/catalogue.h"

#include <algorithm>

#include "agents/entities/profiles.h"

namespace ortona {
namespace {

template <typename... Things>
Catalogue::Values ProfileOf(const Things&... things) {
  Cells cells;
  AddProfile(things..., cells);
  return cells.values();
}

// Its place in `list`, to which it is added if it is new.
template <typename Entry>
int Listed(std::vector<Entry>& list, Entry entry) {
  const int place = static_cast<int>(std::ranges::find(list, entry) - list.begin());
  if (place == std::ssize(list)) list.push_back(std::move(entry));
  return place;
}

std::vector<int> ListEffects(const Effects& effects, Catalogue& catalogue) {
  std::vector<int> places;
  for (const Effect& effect : effects)
    places.push_back(Listed(catalogue.abilities, ProfileOf(effect)));
  return places;
}

Catalogue::Form ListForm(const Unit& unit, Catalogue& catalogue) {
  Catalogue::Form form{ProfileOf(unit), ListEffects(unit.effects, catalogue)};
  for (const bool is_on_enemies : {false, true}) {
    for (const Aura& aura : is_on_enemies ? unit.auras_on_enemies : unit.auras)
      form.abilities.push_back(Listed(catalogue.abilities, ProfileOf(aura, is_on_enemies)));
  }
  for (const Arm& arm : unit.arms) {
    const auto list = [&](const Weapon& weapon) {
      return Listed(catalogue.weapons,
                    {ProfileOf(arm, weapon), ListEffects(weapon.effects, catalogue)});
    };
    form.weapons.push_back(list(arm.weapon));
    form.after_moving.push_back(arm.after_moving ? list(*arm.after_moving) : -1);
  }
  return form;
}

}  // namespace

Catalogue::Catalogue(const Game& game)
    : mission{ProfileOf(game.mission(), 0), ProfileOf(game.mission(), 1)},
      rules(ProfileOf(game.rules())),
      bands(game) {
  for (const int id : Members(game.units())) {
    forms[id].push_back(ListForm(game.unit(id), *this));
    for (const Unit& form : game.unit(id).forms) forms[id].push_back(ListForm(form, *this));
  }
}

}  // namespace ortona
