// Positions and scripts for testing section 10, blast tokens.

#ifndef ORTONA_TESTS_SUPPORT_GUNNERY_H_
#define ORTONA_TESTS_SUPPORT_GUNNERY_H_

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "tests/support/table.h"

namespace ortona {

// A team at 41,11 that faces north.
inline Entry Emplaced(const std::string& weapon, int guns = 1) {
  return Team(weapon, 2 * guns).With(absl::StrCat("guns = ", guns)).At(41, 11).Facing("north");
}
inline Entry Bystanders() { return Rifles(5).At(91, 69); }

inline Table WithTokens(Layout layout) {
  layout.rules = "artillery = 'tokens'\n" + layout.rules;
  if (layout.red.empty()) layout.red = {Bystanders()};
  return Table(layout);
}

// Makes `kind` the choice to be made, by the owner of `unit`.
inline Table& Ask(Table& table, TaskKind kind, int unit) {
  table.state.pending = {{{.kind = kind,
                           .side = static_cast<uint8_t>(SideOf(unit)),
                           .unit = static_cast<UnitId>(unit)}}};
  table.state.depth = 1;
  return table;
}

// The unit's part of a command phase: a token on each of `spots`.
inline Table& LayOn(Table& table, int unit, const Script& spots) {
  return Ask(table, TaskKind::kLaying, unit).Play({"indirect"}).Play(spots);
}

// Ends the turn, whoever still lacks an order, and plays on to the next one's first choice.
inline Table& EndTheTurn(Table& table, const Rolls& rolls = {}) {
  table.state.waiting = 0;
  return Ask(table, TaskKind::kKeepOrder, kBlue).Play({"no"}, rolls);
}

// Fires at the only token in range, and neither adjusts it nor spends an aim token.
inline Script Unaimed(const std::string& round = "shell") { return {"fire", round, "no", "no"}; }
// The rolls for direction and distance that leave a token where it is.
inline Rolls NoDrift() { return {10, 1}; }

inline std::string PointName(Point point) {
  return absl::StrCat(ToInches(point.x), ",", ToInches(point.y));
}

inline Script TokensOf(const Table& table, TokenKind kind = TokenKind::kBlast) {
  Script places;
  for (const Token& token : table.state.placed_tokens()) {
    if (token.kind == kind) places.push_back(PointName(token.at.point()));
  }
  return places;
}

// Where the first shell of the last `Play` came down.
inline Point Landing(const Table& table) {
  const Event impact = table.Events(EventKind::kImpact).at(0);
  return {impact.values[0], impact.values[1]};
}

}  // namespace ortona

#endif  // ORTONA_TESTS_SUPPORT_GUNNERY_H_
