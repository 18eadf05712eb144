// Which way a vehicle may head, and face (rule 4.1).

#ifndef ORTONA_ENV_RULES_MOVEMENT_STEERING_H_
#define ORTONA_ENV_RULES_MOVEMENT_STEERING_H_

#include <cstdint>

#include "env/rules/kernel/view.h"

namespace ortona {

// A set of `Facing`s.
using Facings = uint8_t;
inline constexpr Facings kAnyFacing = 255;

// The quarter turns that an order allows.
inline int QuarterTurns(const Piece& piece, Order order) {
  return order == Order::kRun ? piece.unit.mobility.run_turns : piece.unit.mobility.advance_turns;
}

// A vehicle's way, leg by leg. Slight bends are free until they add up to more than 45°.
struct Course {
  Course Then(Point leg) const {
    const int off = QuartersOff(heading, leg);
    return {turns + off, off > 0 ? NearestFacing(leg) : heading, NearestFacing(leg)};
  }

  int turns = 0;
  Facing heading;  // As its last turn left it.
  Facing facing;   // Along its last leg.
};

Facings FacingsAround(Facing facing, int quarter_turns);

// Whether a vehicle's Advance to `to` can be made backwards.
bool CanReverseTo(const View& view, const Piece& piece, SpotId to);

// Where a unit can head for under one order.
class Helm {
 public:
  Helm(const View& view, const Piece& piece, Order order);

  // Always true of troops.
  bool CanHeadFor(SpotId to) const {
    return is_free_ || QuartersOff(piece_.now.facing, view_.board().At(to) - from_) <= turns_ ||
           (may_reverse_ && CanReverseTo(view_, piece_, to));
  }

 private:
  View view_;
  Piece piece_;
  Point from_;
  int turns_;
  bool is_free_;
  bool may_reverse_;
};

// The facings with which `piece` may end a move to `to`. None if it cannot head there.
Facings FinalFacings(const View& view, const Piece& piece, Order order, SpotId to);

// The way that it faces as it goes there.
Facing Heading(const View& view, const Piece& piece, Order order, SpotId to);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_MOVEMENT_STEERING_H_
