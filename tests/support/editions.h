// Positions for testing a shipped special rule under one edition.

#ifndef ORTONA_TESTS_SUPPORT_EDITIONS_H_
#define ORTONA_TESTS_SUPPORT_EDITIONS_H_

#include <string>
#include <vector>

#include "tests/support/table.h"

namespace ortona {

inline constexpr const char* kFirstEdition = "extend = 'first_edition'";
inline constexpr const char* kSecondEdition = "extend = 'second_edition'";
inline constexpr const char* kThirdEdition = "extend = 'third_edition'";

inline Entry Having(const std::string& trait, const Entry& unit) {
  return unit.With("traits = ['" + trait + "']");
}

// Blue at 11,11 faces red, which is `inches` to the north. Both are in the open, but for `terrain`.
inline Table FaceOff(const std::string& rules, const Entry& blue, const Entry& red, int inches = 10,
                     const std::string& terrain = "", const std::string& facing = "south") {
  return Table({.blue = {blue.At(11, 11).Facing("north")},
                .red = {red.At(11, 11 + inches).Facing(facing)},
                .map = "terrain = [" + terrain + "]",
                .rules = rules});
}

// A squad of blue's at 11,11 with `helper` so many inches east of it, and red far away.
inline Table Beside(const std::string& rules, const Entry& squad, const Entry& helper, int inches) {
  return Table({.blue = {squad.At(11, 11), helper.At(11 + inches, 11)},
                .red = {Rifles(5).At(91, 69)},
                .rules = rules});
}

inline Table Pinned(Table table, int unit, int pins) {
  table.now(unit).pins = static_cast<uint8_t>(pins);
  return table;
}

// What each test of the last `Play` needed.
inline std::vector<int> TestsNeeded(const Table& table) {
  std::vector<int> needed;
  for (const Event& test : table.Events(EventKind::kTest)) needed.push_back(test.values[1]);
  return needed;
}

// What a roll of 1 comes to, for blue's one shot at red's armour.
inline int PenetrationOfAOne(Table table, const Script& script = {"fire"}) {
  table.Order(kBlue, script, {6, 1});
  return table.Events(EventKind::kPenetration).at(0).values[0];
}

}  // namespace ortona

#endif  // ORTONA_TESTS_SUPPORT_EDITIONS_H_
