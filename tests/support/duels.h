// One unit that shoots at another, under a later edition.

#ifndef ORTONA_TESTS_SUPPORT_DUELS_H_
#define ORTONA_TESTS_SUPPORT_DUELS_H_

#include <string>

#include "absl/strings/str_cat.h"
#include "tests/support/table.h"

namespace ortona {

// The firer is at 11,11 and the target due north of it. They face each other.
struct Duel {
  Entry firer;
  Entry target = Squad(10);
  int inches = 10;
  std::string ground;  // The kind of terrain that the target stands in, or "house".
  std::vector<Entry> friends;
  std::vector<Entry> enemies;
  std::string rules;
};

inline Table Under(const std::string& edition, Duel duel) {
  duel.friends.insert(duel.friends.begin(), duel.firer.At(11, 11).Facing("north"));
  duel.enemies.insert(duel.enemies.begin(), duel.target.At(11, 11 + duel.inches).Facing("south"));
  const std::string rect = absl::StrCat("rect = [8, ", 9 + duel.inches, ", 6, 4]}]");
  std::string map;
  if (!duel.ground.empty())
    map = duel.ground == "house" ? "buildings = [{" + rect
                                 : "terrain = [{type = '" + duel.ground + "', " + rect;
  return Table({.blue = duel.friends,
                .red = duel.enemies,
                .map = map,
                .rules = "extend = '" + edition + "'\n" + duel.rules});
}

inline Table InSecond(const Duel& duel) { return Under("second_edition", duel); }
inline Table InThird(const Duel& duel) { return Under("third_edition", duel); }

inline Table WithRedDown(Table table) {
  table.now(kRed).order = Order::kDown;
  return table;
}

// For a weapon that could do something else, such as lay smoke.
inline Script FireAtRed() { return {"fire", "red:A"}; }

}  // namespace ortona

#endif  // ORTONA_TESTS_SUPPORT_DUELS_H_
