// Exact plane geometry in hundredths of an inch.
//
// The origin is the table's south-west corner; x runs east and y north. Shapes
// are closed: a segment that only touches one still meets it. That keeps every
// test symmetric, and stops a ray slipping between two corners that touch.

#ifndef ORTONA_ENV_BOARD_GEOMETRY_H_
#define ORTONA_ENV_BOARD_GEOMETRY_H_

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <span>

#include "env/base/names.h"

namespace ortona {

using Length = int;
inline constexpr Length kInch = 100;

constexpr Length Inches(int inches) { return inches * kInch; }
constexpr double ToInches(Length length) { return static_cast<double>(length) / kInch; }

struct Point {
  Length x = 0;
  Length y = 0;

  constexpr bool operator==(const Point&) const = default;
  constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  constexpr Point operator*(int factor) const { return {x * factor, y * factor}; }
};

constexpr int Dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
constexpr int Cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
constexpr int SquaredDistance(Point a, Point b) { return Dot(a - b, a - b); }

constexpr bool Within(Point a, Point b, Length limit) {
  return SquaredDistance(a, b) <= limit * limit;
}

// Rounded down. It is exact: IEEE square roots of integers this small truncate correctly.
inline Length Root(int squared) {
  return static_cast<Length>(std::sqrt(static_cast<double>(squared)));
}

// Rounded up, so that no detour is ever shorter than the straight line.
inline Length Distance(Point a, Point b) {
  const int squared = SquaredDistance(a, b);
  const Length root = Root(squared);
  return root * root < squared ? root + 1 : root;
}

// An axis-aligned rectangle.
struct Box {
  Point low;
  Point high;

  [[gnu::always_inline]] static constexpr Box Around(Point a, Point b) {
    return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
  }
  static constexpr Box Around(Point centre, Length margin) {
    return Box{centre, centre}.Grown(margin);
  }
  static Box Around(std::span<const Point> points);

  constexpr Point Centre() const { return {(low.x + high.x) / 2, (low.y + high.y) / 2}; }
  constexpr Box Grown(Length margin) const {
    return {low - Point{margin, margin}, high + Point{margin, margin}};
  }
  // The least that holds both.
  constexpr Box With(const Box& other) const {
    return {Around(low, other.low).low, Around(high, other.high).high};
  }
  constexpr bool Contains(Point point) const { return Meets({point, point}); }
  constexpr bool Meets(const Box& other) const {
    // No difference is negative. This leaves no branch to guess.
    return ((other.high.x - low.x) | (high.x - other.low.x) | (other.high.y - low.y) |
            (high.y - other.low.y)) >= 0;
  }
  // The point of the box that is nearest to `point`.
  constexpr Point Nearest(Point point) const {
    return {std::clamp(point.x, low.x, high.x), std::clamp(point.y, low.y, high.y)};
  }
  constexpr Point Size() const { return high - low; }
  constexpr std::array<Point, 4> Corners() const {
    return {low, {high.x, low.y}, high, {low.x, high.y}};
  }
};

struct Segment {
  Point from;
  Point to;

  [[gnu::always_inline]] constexpr Box Bounds() const { return Box::Around(from, to); }

  // The point `step` steps of `steps` along the way.
  constexpr Point At(int step, int steps) const {
    return {(from.x * (steps - step) + to.x * step) / steps,
            (from.y * (steps - step) + to.y * step) / steps};
  }

  constexpr bool PassesWithin(Point point, Length limit) const {
    const Point along = to - from;
    const int projection = Dot(point - from, along);
    if (projection <= 0) return Within(from, point, limit);
    const int squared_length = Dot(along, along);
    if (projection >= squared_length) return Within(to, point, limit);
    const int64_t offset = Cross(along, point - from);
    return offset * offset <= int64_t{limit} * limit * squared_length;
  }

  // Which side of its line a point is on: -1, 0 or 1.
  constexpr int SideOf(Point point) const {
    const int cross = Cross(to - from, point - from);
    return static_cast<int>(cross > 0) - static_cast<int>(cross < 0);
  }

  constexpr bool Meets(const Segment& other) const {
    return SideOf(other.from) * SideOf(other.to) <= 0 &&
           other.SideOf(from) * other.SideOf(to) <= 0 && Bounds().Meets(other.Bounds());
  }
  [[gnu::always_inline]] constexpr bool Meets(const Box& box) const {
    if (!Bounds().Meets(box)) return false;
    // The corners must not all lie on one side of the line.
    const Point along = to - from;
    const int corner = Cross(along, box.low - from);
    const int eastward = -along.y * box.Size().x;
    const int northward = along.x * box.Size().y;
    return corner + std::min(eastward, 0) + std::min(northward, 0) <= 0 &&
           corner + std::max(eastward, 0) + std::max(northward, 0) >= 0;
  }
  bool Meets(std::span<const Point> polygon) const;
};

bool PolygonContains(std::span<const Point> polygon, Point point);

enum class Facing : uint8_t {
  kNorth,
  kNorthEast,
  kEast,
  kSouthEast,
  kSouth,
  kSouthWest,
  kWest,
  kNorthWest,
};

// Clockwise, by eighths of a circle.
constexpr Facing Turned(Facing facing, int eighths) {
  return static_cast<Facing>((Index(facing) + eighths) & 7);
}
constexpr Facing Opposite(Facing facing) { return Turned(facing, 4); }

inline constexpr EnumArray<Facing, Point> kDirections = {
    {{{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}}}};
constexpr Point Direction(Facing facing) { return kDirections[facing]; }

// The step of `length` toward `facing`.
constexpr Point Toward(Facing facing, Length length) {
  const bool is_diagonal = Index(facing) % 2 == 1;
  return Direction(facing) * (is_diagonal ? (length * 7071 + 5000) / 10'000 : length);
}

// 0 for a bearing within 45° of `facing`, 1 within 135°, else 2.
inline int QuartersOff(Facing facing, Point bearing) {
  const int ahead = Dot(Direction(facing), bearing);
  const int aside = std::abs(Cross(Direction(facing), bearing));
  return static_cast<int>(ahead < aside) + static_cast<int>(ahead < -aside);
}

Facing NearestFacing(Point bearing);

}  // namespace ortona

#endif  // ORTONA_ENV_BOARD_GEOMETRY_H_
