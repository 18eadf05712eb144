// Everywhere that one unit can get to at one pace, indoors and out, and where
// each figure then stands (rules 1.2 and 9.1 to 9.4).
//
// A move has up to three stages: out of the rooms that the unit is in, over open
// ground, and into another building. The whole unit must be out before it
// leaves its doorstep.

#ifndef ORTONA_ENV_RULES_MOVEMENT_ITINERARY_H_
#define ORTONA_ENV_RULES_MOVEMENT_ITINERARY_H_

#include <array>
#include <optional>

#include "env/board/passages.h"
#include "env/rules/kernel/placement.h"
#include "env/rules/kernel/route.h"
#include "env/rules/movement/steering.h"

namespace ortona {

struct Journey {
  Placement placement;
  int entry = -1;                      // The opening by which it comes into a room at its end.
  FixedList<uint16_t, 32> barricades;  // Those that some figure crosses.
  Route route;
  std::optional<Course> course;  // Of a vehicle whose way is bent.
};

struct Stride {
  Pace pace;
  Length budget;
  bool enters = false;    // It may go into a building from outdoors.
  int hole = -1;          // It goes through this mouse-hole.
  bool stays_in = false;  // Moves over the ground are left out.
  int turns = -1;  // If not negative, the quarter turns that the bends of its way may take (1.9).
};

class Itinerary {
 public:
  Itinerary(const View& view, const Piece& piece, const Occupancy& occupancy, Stride stride);

  // The outdoor spots that the whole unit can reach, whoever is on them.
  template <typename Visit>
  void ForEachOutdoors(Visit visit) const {
    if (!reach_ || !may_stay_out_) return;
    const Length budget = stride_.budget;
    const bool goes_any_way = stride_.turns < 0;
    for (const Stop& stop : reach_->stops()) {
      if (stop.cost <= budget && (goes_any_way || CanFollow(stop))) visit(stop);
    }
  }
  // Adds the rooms that it can move to, and the doorsteps that only some of it can.
  void AddIndoors(SpotSet& spots) const;

  bool ReachesAnotherRoom() const;

  // `to` may hold an enemy, or outdoors anyone. The route is left empty unless `traces`.
  std::optional<Journey> To(SpotId to, bool traces) const;

 private:
  // Figures that set out together, and the ways open to them.
  struct Party {
    Group group;
    const Passages* ways;
  };

  PassageTerms Terms(Length limit, bool by_hole) const;
  Length Lag(FigureSet figures) const;
  // Nothing for a straight way.
  std::optional<Course> CourseTo(const Stop& last) const;
  bool CanFollow(const Stop& last) const;
  void LeaveRooms();
  void LeaveStorey();
  void FindEntries();
  bool IsNextStorey(SpotId room) const;

  std::optional<Journey> WithinWalls(SpotId to) const;
  std::optional<Journey> FromOutside(SpotId room) const;
  std::optional<Journey> Arrange(std::span<const Party> parties, SpotId to,
                                 bool from_outside) const;
  void NoteBarricades(const Passages& ways, const Crossing* last, Journey& journey) const;
  SpotId FirstOutdoors(const Stop& last) const;
  void Trace(const Stop* last, const Crossing* entry, Journey& journey) const;

  const View& view_;
  const Board& board_;
  const Piece& piece_;
  const Occupancy& occupancy_;
  Stride stride_;
  bool by_rooms_;
  bool is_indoors_;  // Some of it is.
  bool may_stay_out_ = true;
  Groups groups_;
  std::array<Passages, kMaxFiguresPerUnit> ways_;  // By group.
  std::optional<Reach> reach_;
  Passages entries_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_MOVEMENT_ITINERARY_H_
