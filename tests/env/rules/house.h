// The house in which the tests of rules 9.1 to 9.12 take place.
//
// Each of three storeys has rooms a, b and c from west to east, 4 inches square,
// with doors between them and stairs in the middle of a. A room holds eight
// figures and two pieces of furniture. The outer openings are:
//
//          Ground floor              Upstairs
//   23  +-----+-----+--w--+     +-----+-----+-----+
//   21  |  a  d  b  d  c  |     |  a  d  b  d  c  |
//   19  +--d--+-----+-----+     +--w--+--w--+-----+
//       9     13    17    21

#ifndef ORTONA_TESTS_ENV_RULES_HOUSE_H_
#define ORTONA_TESTS_ENV_RULES_HOUSE_H_

#include <string>
#include <utility>
#include <vector>

#include "tests/support/table.h"

namespace ortona {

inline constexpr const char* kHouse = R"(
[[map.buildings]]
rect = [9, 19, 12, 4]
storeys = 3
rooms = [
  {rect = [9, 19, 4, 4], doors = [[11, 19], [13, 21]], stairs = [11, 21]},
  {rect = [13, 19, 4, 4], doors = [[17, 21]]},
  {rect = [17, 19, 4, 4], windows = [[19, 23]]},
  {storey = 2, rect = [9, 19, 4, 4], doors = [[13, 21]], windows = [[11, 19]], stairs = [11, 21]},
  {storey = 2, rect = [13, 19, 4, 4], doors = [[17, 21]], windows = [[15, 19]]},
  {storey = 2, rect = [17, 19, 4, 4]},
  {storey = 3, rect = [9, 19, 4, 4], doors = [[13, 21]], windows = [[11, 19]]},
  {storey = 3, rect = [13, 19, 4, 4], doors = [[17, 21]], windows = [[15, 19]]},
  {storey = 3, rect = [17, 19, 4, 4]},
]
)";
// Outside its door.
inline constexpr const char* kDoorstep = "11,18.25";

inline Table House(std::vector<Entry> blue, std::vector<Entry> red = {Squad(5).At(91, 71)}) {
  return Table({.blue = std::move(blue), .red = std::move(red), .map = kHouse});
}

// `room` is such as "2b".
inline Entry In(const std::string& room, const Entry& unit) {
  return unit.With("at = 'House/" + room + "'");
}

}  // namespace ortona

#endif  // ORTONA_TESTS_ENV_RULES_HOUSE_H_
