// A small position for testing one rule with given dice.
//
//   Table table({.blue = {Rifles(10).At(11, 11)}, .red = {Rifles(10).At(11, 21)}});
//   table.now(kBlue).pins = 5;
//   table.Order(kBlue, {"rally"}, {2, 2, 3});
//   EXPECT_EQ(table.now(kBlue).pins, 1);

#ifndef ORTONA_TESTS_SUPPORT_TABLE_H_
#define ORTONA_TESTS_SUPPORT_TABLE_H_

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "env/play/step.h"
#include "env/rules/kernel/view.h"

namespace ortona {

// The first unit of each side. The next are kBlue + 1 and so on.
inline constexpr int kBlue = 0;
inline constexpr int kRed = kMaxUnitsPerSide;

using Rolls = std::vector<int>;
using Script = std::vector<std::string>;
// How many figures are on each spot, by its name.
using Places = std::map<std::string, int>;

// `count` of `face`, and lists joined: Times(3, 6) + Rolls{1, 2}.
inline Rolls Times(int count, int face) { return Rolls(count, face); }
Rolls operator+(Rolls a, const Rolls& b);

// The keys of one entry in an army list.
struct Entry {
  Entry With(const std::string& keys) const { return {toml + ", " + keys}; }
  Entry At(double x, double y) const;
  Entry Facing(const std::string& facing) const { return With("facing = '" + facing + "'"); }
  Entry Of(const std::string& quality) const { return With("quality = '" + quality + "'"); }

  std::string toml;
};

inline Entry From(const std::string& catalogue_unit) { return {"from = '" + catalogue_unit + "'"}; }
Entry Men(int count, const std::string& weapon);
inline Entry Rifles(int count) { return Men(count, "rifle"); }
// An NCO and riflemen.
Entry Squad(int count);
Entry Team(const std::string& weapon, int crew = 2);
Entry Vehicle(const std::string& type, int armour, const std::string& weapon = "");
inline Entry Tank(int armour, const std::string& weapon = "") {
  return Vehicle("tracked", armour, weapon);
}

// On a table of 96 by 72, whose spots are at odd inches. Units are named A, B, C...
struct Layout {
  std::vector<Entry> blue;
  std::vector<Entry> red;
  std::string map;    // More keys of the map,
  std::string rules;  // of the ruleset,
  std::string mission = "victory = 'attrition'";
  // Two reserves a side, which keep the turn from ending as a test finishes.
  bool spares = true;
};

std::shared_ptr<const Game> GameOf(const Layout& layout);

class Table {
 public:
  // In turn 1. Blue's units await orders, and red's have had Fire.
  explicit Table(const Layout& layout);

  const Game& game() const { return *game_; }
  View view() const { return {*game_, state}; }
  UnitState& now(int unit) { return state.units[unit]; }
  int Figures(int unit) const { return view().piece(unit).strength(); }
  bool IsLost(int unit) const { return !view().IsInPlay(unit); }
  std::string Where(int unit) const;
  Places PlacesOf(int unit) const;

  // Puts the unit's die back in the bag.
  Table& Ready(int unit);
  // Hands the unit a die, so that its order is the choice to make.
  Table& Activate(int unit);

  // Makes each choice, by name. The rolls must be exactly those wanted, but for the bag's.
  Table& Play(const Script& script, const Rolls& rolls = {});
  Table& Order(int unit, const Script& script, const Rolls& rolls = {}) {
    return Ready(unit).Activate(unit).Play(script, rolls);
  }

  std::string Choice() const { return std::string(Name(state.choice().kind)); }
  Script Options() const;
  // The destinations of an order, leaving the table as it is.
  Script Moves(int unit, const std::string& order) const;
  // Likewise, the units that its first volley could shoot at on a Fire order.
  Script Targets(int unit) const;

  // Those since the last `Play` began.
  std::vector<Event> Events(EventKind kind) const;
  // The score that the first salvo of `script` needs, leaving the table as it is.
  int Needed(int unit, const Script& script = {"fire"}) const;
  // Likewise, the dice of each salvo.
  std::vector<int> Shots(int unit, const Script& script = {"fire"}) const;

  State state;

 private:
  std::vector<Event> Salvos(int unit, const Script& script) const;
  Action Find(const std::string& name) const;

  std::shared_ptr<const Game> game_;
  EventLog log_;
};

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Not;

}  // namespace ortona

#endif  // ORTONA_TESTS_SUPPORT_TABLE_H_
