// A state as tables of things, with all that one side may know.
//
//   const Entities entities(View(game, state), viewer, /*is_turned=*/true);
//   entities.Write(EntityLayout(EntityCounts::Of(game)), buffer);

#ifndef ORTONA_AGENTS_ENTITIES_ENTITIES_H_
#define ORTONA_AGENTS_ENTITIES_ENTITIES_H_

#include <initializer_list>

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

class Entities {
 public:
  Entities(const View& view, Side viewer, bool is_turned);

  // `layout` has room for the game. `out` is zero, or as it was left for a state of the same game.
  void Write(const EntityLayout& layout, float* out) const;
  // One of the viewer's legal actions. `values` is zero.
  void WriteAction(Action action, float* values, float* link_values) const;

 private:
  // The rows of one table, which are used in order.
  class Rows {
   public:
    // Blanks those that its mask shows.
    Rows(const EntityLayout& layout, Entity entity, float* out);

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

  void WriteUnits(const EntityLayout& layout, float* out) const;
  void WriteCondition(const Piece& piece, Row<ConditionColumn> row) const;
  void WriteGroups(const EntityLayout& layout, float* out) const;
  void WriteEquipment(const EntityLayout& layout, float* out) const;
  void WritePairs(const EntityLayout& layout, float* out) const;

  void WriteTerrain(const EntityLayout& layout, float* out) const;
  void WriteBuildings(const EntityLayout& layout, float* out) const;
  void WriteOpenings(const EntityLayout& layout, float* out) const;
  void WriteMarkers(const EntityLayout& layout, float* out) const;

  void WriteTasks(const EntityLayout& layout, float* out) const;
  void WriteStanding(Row<MomentColumn> row) const;
  void WriteActivation(Row<MomentColumn> row) const;

  void WriteWord(Word word, Row<ActionColumn> row) const;
  void WriteOrder(Order order, Row<ActionColumn> row) const;
  void WriteEnemy(const Piece& enemy, Row<ActionColumn> row) const;
  void WriteWay(Point to, Row<ActionColumn> row, Row<SiteColumn> site) const;

  View view_;
  Side viewer_;
  const Catalogue& catalogue_;
  Compass compass_;
  Prospects prospects_;
  UnitId actor_ = kNoUnit;  // The viewer's unit that the choice is about, if it is in play.
  std::array<float, kCount<SiteColumn>> actors_site_{};
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_ENTITIES_ENTITIES_H_
