// What the entities of a game have that never changes. Get it from `Game::Derived`.
//
// Each different weapon and ability is listed once, however many units have it.

#ifndef ORTONA_AGENTS_ENTITIES_CATALOGUE_H_
#define ORTONA_AGENTS_ENTITIES_CATALOGUE_H_

#include <array>
#include <vector>

#include "agents/features/estimator.h"
#include "env/model/game.h"

namespace ortona {

struct Catalogue {
  explicit Catalogue(const Game& game);

  using Values = std::vector<float>;
  struct WeaponKind {
    Values profile;
    std::vector<int> abilities;
    bool operator==(const WeaponKind&) const = default;
  };
  // A unit in one of its forms.
  struct Form {
    Values profile;
    std::vector<int> abilities;
    std::vector<int> weapons;       // By arm.
    std::vector<int> after_moving;  // Likewise, or -1.
  };

  const Form& FormOf(int unit, const UnitState& now) const {
    return forms[unit][now.statuses % kNumForms % forms[unit].size()];
  }

  std::vector<Values> abilities;
  std::vector<WeaponKind> weapons;
  std::array<std::vector<Form>, kMaxUnits> forms;
  std::array<Values, 2> mission;  // As each side sees it.
  Values rules;
  RangeBands bands;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_ENTITIES_CATALOGUE_H_
