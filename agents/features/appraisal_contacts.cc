// The part of an `Appraisal` that rules out most pairs of units at a glance.

#include "agents/features/appraisal.h"
#include "env/rules/shooting/ranging.h"

namespace ortona {
namespace {

// Looking a bit up, unlike shifting it, can be done for several units at once.
constexpr auto kBits = [] {
  std::array<uint32_t, kMaxUnitsPerSide> bits{};
  for (int index = 0; index < kMaxUnitsPerSide; ++index) bits[index] = Only<uint32_t>(index);
  return bits;
}();

bool MayFireBlind(const View& view, const Piece& piece) {
  return piece.unit.lobs && (piece.now.Is(Status::kOnTarget) || SpottersOf(view, piece) != 0);
}

int Squared(Length length) { return length * length; }
uint32_t BitIf(bool holds, int index) { return kBits[index] & -static_cast<uint32_t>(holds); }

}  // namespace

const Appraisal::Line& Appraisal::LineOf(Side side) const {
  Line& line = lines_[side];
  if (line.size >= 0) return line;
  line.size = (Count(view_.game().units() & AllOf(side)) + 7) / 8 * 8;
  for (int index = 0; index < line.size; ++index) {
    line.x[index] = line.y[index] = 0;
    line.squared_range[index] = line.squared_charge[index] = -1;
    if (!view_.IsOnTable(UnitOf(side, index))) continue;
    const Piece piece = view_.piece(UnitOf(side, index));
    const Unit& unit = piece.unit;
    line.x[index] = static_cast<int16_t>(view_.At(piece).x);
    line.y[index] = static_cast<int16_t>(view_.At(piece).y);
    line.squared_range[index] = Squared(unit.longest_range);
    if (CanCharge(unit)) line.squared_charge[index] = Squared(unit.mobility.run);
    line.inside |= BitIf(view_.IsInside(piece), index);
    line.spotted |= BitIf(MayFireBlind(view_, piece), index);
  }
  return line;
}

Contacts Appraisal::ContactsOf(const Piece& piece) const {
  const int first = UnitOf(Other(piece.side()), 0);
  const Line& line = LineOf(Other(piece.side()));
  const Point at = view_.At(piece);
  const int squared_range = Squared(piece.unit.longest_range);
  uint32_t firers = view_.IsInside(piece) ? line.inside : 0;  // They may be next door.
  uint32_t targets = firers;
  uint32_t chargers = 0;
  for (int index = 0; index < line.size; ++index) {
    const auto east = static_cast<int16_t>(line.x[index] - at.x);
    const auto north = static_cast<int16_t>(line.y[index] - at.y);
    const int squared = east * east + north * north;
    firers |= BitIf(squared <= line.squared_range[index], index);
    targets |= BitIf(squared <= squared_range, index);
    chargers |= BitIf(squared <= line.squared_charge[index], index);
  }
  const auto enemies = static_cast<uint32_t>(view_.Enemies(piece) >> first);
  uint32_t seen = 0;
  for (const int index : Members((firers | targets) & enemies)) {
    seen |= BitIf(view_.board().IsVisible(view_.state().units[first + index].spot, piece.now.spot,
                                          view_.state().terrain),
                  index);
  }
  firers &= seen | line.spotted;
  if (!MayFireBlind(view_, piece)) targets &= seen;
  const auto in_parts =
      view_.IsSplit(piece) ? enemies : static_cast<uint32_t>(view_.state().split >> first);
  const auto units = [&](uint32_t some) { return UnitSet{some & enemies} << first; };
  return {units(firers | in_parts), units(targets | in_parts), units(chargers)};
}

}  // namespace ortona
