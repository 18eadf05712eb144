#include "env/io/scenario/read_zone.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "env/io/document/fields.h"
#include "env/io/scenario/read_place.h"

namespace ortona {
namespace {

constexpr int kCornersOfCircle = 48;
constexpr double kFullCircle = 2 * std::numbers::pi;

Length ReadShareOf(const Node& node, Length whole) {
  if (!node.is_text()) return node.AsLength(0, kMaxWidth);
  const std::string text = absl::StrReplaceAll(node.AsText(), {{" ", ""}});
  const std::vector<std::string> parts = absl::StrSplit(text, '%');
  double percent = 0;
  double inches = 0;
  const bool is_read = parts.size() == 2 && absl::SimpleAtod(parts[0], &percent) &&
                       (parts[1].empty() || ((parts[1][0] == '+' || parts[1][0] == '-') &&
                                             absl::SimpleAtod(parts[1], &inches)));
  const bool is_in_range =
      percent >= 0 && percent <= 100 && std::abs(inches) <= ToInches(kMaxWidth);
  if (!is_read || !is_in_range)
    node.Fail(R"(expected inches, or a share of the table such as "50%" or "100% - 12")");
  return static_cast<Length>(std::lround(whole * percent / 100 + inches * kInch));
}

Point OnCircle(Point centre, Length radius, double angle) {
  return centre + Point{static_cast<Length>(std::lround(radius * std::cos(angle))),
                        static_cast<Length>(std::lround(radius * std::sin(angle)))};
}

// The shorter way round `centre`, from the direction of `from` to that of `to`.
void AddArc(Point centre, Length radius, Point from, Point to, std::vector<Point>& outline) {
  const double start = std::atan2(from.y - centre.y, from.x - centre.x);
  const double sweep =
      std::remainder(std::atan2(to.y - centre.y, to.x - centre.x) - start, kFullCircle);
  const int steps =
      std::max(1, static_cast<int>(std::lround(std::abs(sweep) / kFullCircle * kCornersOfCircle)));
  for (int step = 0; step <= steps; ++step)
    outline.push_back(OnCircle(centre, radius, start + sweep * step / steps));
}

std::vector<Point> ReadOutline(const Node& node, const Map& map) {
  const std::span<const Node> corners = node.AsList(3, kMaxFeaturePoints);
  std::vector<Point> outline;
  for (size_t i = 0; i < corners.size(); ++i) {
    if (!corners[i].is_table()) {
      outline.push_back(ReadPointOfTable(corners[i], map));
      continue;
    }
    Fields arc(corners[i]);
    const Length radius = arc["arc"].AsLength(1, kMaxWidth);
    arc.Finish();
    const Node& before = corners[(i + corners.size() - 1) % corners.size()];
    const Node& after = corners[(i + 1) % corners.size()];
    if (before.is_table() || after.is_table()) corners[i].Fail("an arc lies between two points");
    AddArc(map.Bounds().Centre(), radius, ReadPointOfTable(before, map),
           ReadPointOfTable(after, map), outline);
  }
  return outline;
}

// What lies off the table is cut away, so that one zone serves tables of any size.
Zone ReadShape(Fields& fields, const Map& map) {
  const Node* rect = fields.Optional("rect");
  const Node* points = fields.Optional("points");
  const Node* radius = fields.Optional("radius");
  if (std::ranges::count(std::array{rect, points, radius}, nullptr) != 2)
    fields.node().Fail("a zone has exactly one of rect, points and radius");
  Zone zone{.edge = ReadSide(fields["edge"])};
  const Box table = map.Bounds();
  if (rect != nullptr) {
    const std::span<const Node> numbers = rect->AsList(4, 4);
    const Point low{ReadShareOf(numbers[0], map.width), ReadShareOf(numbers[1], map.depth)};
    const Point size{ReadShareOf(numbers[2], map.width), ReadShareOf(numbers[3], map.depth)};
    zone.area = Box::Around(table.Nearest(low), table.Nearest(low + size));
  } else {
    if (points != nullptr) zone.outline = ReadOutline(*points, map);
    for (int corner = 0; radius != nullptr && corner < kCornersOfCircle; ++corner) {
      zone.outline.push_back(OnCircle(table.Centre(), radius->AsLength(1, kMaxWidth),
                                      kFullCircle * corner / kCornersOfCircle));
    }
    for (Point& corner : zone.outline) corner = table.Nearest(corner);
    zone.area = Box::Around(zone.outline);
  }
  if (zone.area.Size().x == 0 || zone.area.Size().y == 0)
    fields.node().Fail("this zone covers none of the table");
  return zone;
}

Zone TurnedHalfRound(Zone zone, const Map& map) {
  const Point far = map.Bounds().high;
  for (Point& corner : zone.outline) corner = far - corner;
  zone.area = Box::Around(far - zone.area.low, far - zone.area.high);
  zone.edge = Opposite(zone.edge);
  return zone;
}

}  // namespace

Point ReadPointOfTable(const Node& node, const Map& map) {
  const std::span<const Node> numbers = node.AsList(2, 2);
  return {ReadShareOf(numbers[0], map.width), ReadShareOf(numbers[1], map.depth)};
}

Zone ReadZone(const Node& node, const Map& map) {
  Fields fields(node);
  // A map knows its own size, so a rectangle that reaches off it is a mistake.
  const Node* rect = node.Find("rect");
  if (rect != nullptr && std::ranges::none_of(rect->items(), &Node::is_text))
    ReadRectOnTable(*rect, map);
  Zone zone = ReadShape(fields, map);
  fields.Finish();
  return zone;
}

MissionZones ReadMissionZones(const Node& node, const Map& map, Side attacker) {
  Fields fields(node);
  MissionZones read;
  const auto read_one = [&](std::string_view key, Side side, bool is_turned) {
    Fields zone(fields[key]);
    read.enter_within[side] = zone.Flag("enter_within");
    read.zones[side] = ReadShape(zone, map);
    zone.Finish();
    if (is_turned) read.zones[side] = TurnedHalfRound(read.zones[side], map);
  };
  read.is_one_sided = node.Find("attacker") != nullptr || node.Find("defender") != nullptr;
  if (node.Find("both") != nullptr) {
    for (const Side side : {0, 1}) read_one("both", side, side == 1);
  } else if (read.is_one_sided) {
    read_one("attacker", attacker, attacker == 1);
    read_one("defender", Other(attacker), attacker == 1);
  } else if (node.Find("blue") != nullptr || node.Find("red") != nullptr) {
    read_one("blue", 0, false);
    read_one("red", 1, false);
  } else {
    node.Fail("give a zone under both, under attacker and defender, or under blue and red");
  }
  fields.Finish();
  return read;
}

}  // namespace ortona
