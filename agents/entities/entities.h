// A state as tables of things, with all that one side may know.
//
//   EntityMemory memory;
//   Entities(View(game, state), viewer, /*is_turned=*/true, layout, memory, buffer);

#ifndef ORTONA_AGENTS_ENTITIES_ENTITIES_H_
#define ORTONA_AGENTS_ENTITIES_ENTITIES_H_

#include <initializer_list>
#include <span>

#include "agents/entities/catalogue.h"
#include "agents/entities/entity_layout.h"
#include "agents/entities/prospects.h"
#include "env/model/action.h"

namespace ortona {

inline constexpr int kActionColumns = kCount<ActionColumn> + kCount<SiteColumn>;

// The viewer's units come first, and the enemy's right after them. -1 for kNoUnit.
inline int EntityRowOf(const Game& game, Side viewer, int unit) {
  if (unit == kNoUnit) return -1;
  return (SideOf(unit) == viewer ? 0 : Count(game.units() & AllOf(viewer))) +
         unit % kMaxUnitsPerSide;
}

// What is kept from one state of a game to the next, so that only what differs is written again.
struct EntityMemory {
  Side viewer = -1;                        // Negative until something is shown.
  State shown;                             // Only the parts that are compared are kept up.
  UnitSet marked = 0;                      // Those that the activation under way concerns.
  FixedList<int, kMaxArmsPerUnit> firing;  // The weapons that it concerns.
  const Catalogue* catalogue = nullptr;
  std::array<int, 2> points{};
  int outcome_now = 0;
  Crossfire crossfire;
  Garrisons garrisons;
  FixedList<SpotId, kMaxFigures> occupied;  // The rooms that are shown with figures.
  std::array<SiteRow, kMaxUnits> sites;
};

// The tables of one state.
class Entities {
 public:
  // `layout` has room for the game. `out` is zero if `memory` is new. Otherwise both are as they
  // were left for a state of the same game.
  Entities(const View& view, Side viewer, bool is_turned, const EntityLayout& layout,
           EntityMemory& memory, float* out);

  // A legal action of the viewer's, and its rows, which are zero.
  struct ActionRow {
    Action action;
    float* values;
    float* links;
  };
  // For at most `kMaxSites` of them.
  void WriteActions(std::span<const ActionRow> actions) const;

 private:
  // The rows of one table, which are used in order.
  class Rows {
   public:
    // Blanks those that its mask shows.
    Rows(const Entities& entities, Entity entity);

    float* Next(std::initializer_list<int> links = {});
    float* operator[](ptrdiff_t row) const { return features_ + row * columns_; }
    bool is_full() const { return used_ == size_; }

   private:
    float* features_;
    float* mask_;
    float* links_;
    ptrdiff_t columns_;
    int size_;
    int used_ = 0;
  };

  int RowOf(int unit) const { return EntityRowOf(view_.game(), viewer_, unit); }

  // Whose `arms` the task names.
  static UnitId FirerIn(const Task& task);

  float* Features(Entity entity, int row = 0) const {
    return out_ + layout_.tables[entity].features + ptrdiff_t{row} * layout_.tables[entity].columns;
  }
  float* Links(Entity entity, int row) const {
    return out_ + layout_.tables[entity].links + ptrdiff_t{row} * layout_.tables[entity].num_links;
  }

  // These are in entities_units.cc. `is_anew` is set for a new viewer.
  UnitSet MarkedUnits() const;
  void UpdateUnits(UnitSet changed, const Crossfire::Changes& changes, bool is_anew) const;
  void WriteUnit(int id, bool with_profile) const;
  void WriteCondition(const Piece& piece, Row<ConditionColumn> row) const;
  void WriteGrounds() const;
  void WriteGroups() const;
  void WriteCatalogue() const;
  void WriteEquipment(int id) const;
  void WriteFiring() const;
  void WritePairs(const Crossfire::Changes& changes, bool is_anew) const;

  // These are in entities_table.cc.
  void WriteTerrain() const;
  void WriteOutlines() const;
  void WriteZones() const;
  void WriteBuildings() const;
  void WriteOccupants() const;
  void WriteOpenings() const;
  void WriteWorks(int opening) const;
  void WriteObjectives() const;
  void WriteTokens() const;

  void UpdateTable(bool is_first, bool is_anew, bool is_turned, UnitSet resized) const;
  void WriteTasks() const;
  void WriteGlobal() const;
  void WriteStanding(Row<MomentColumn> row) const;
  void WriteActivation(Row<MomentColumn> row) const;

  // These are in entities_actions.cc.
  void WriteUnitAction(const ActionRow& action) const;
  void WritePlaces(std::span<const ActionRow> actions) const;
  void WriteWord(Word word, Row<ActionColumn> row) const;
  void WriteOrder(Order order, Row<ActionColumn> row) const;
  void WriteEnemy(const Piece& enemy, Row<ActionColumn> row) const;
  void WriteWay(Point to, Row<ActionColumn> row, Row<SiteColumn> site) const;

  View view_;
  Side viewer_;
  const EntityLayout& layout_;
  EntityMemory& memory_;
  float* out_;
  const Catalogue& catalogue_;
  Compass compass_;
  Battlefield field_;
  Prospects prospects_;
  UnitId actor_ = kNoUnit;  // The viewer's unit that the choice is about, if it is in play.
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_ENTITIES_ENTITIES_H_
