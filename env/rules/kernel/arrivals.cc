#include "env/rules/kernel/arrivals.h"

#include "absl/strings/str_cat.h"
#include "env/model/setting.h"
#include "env/rules/kernel/abilities.h"

namespace ortona {
namespace {

const NumberSetting kReserveTest("mission.reserve_test", {-12, 12}, /*if_absent=*/-1);
const NumberSetting kOutflankTurn("outflanking.turn", {1, kMaxTurns}, /*if_absent=*/3);
const LengthSetting kOutflankDepth("outflanking.depth", {2 * kInch, kMaxWidth},
                                   /*if_absent=*/24 * kInch);
const LengthSetting kOutflankGain("outflanking.each_turn", {0, kMaxWidth},
                                  /*if_absent=*/12 * kInch);

int FirstTurnToEnter(const View& view, const Piece& piece) {
  if (piece.now.Is(Status::kOutflanking)) return kOutflankTurn(view.rules());
  return view.game().mission().reserve_turn.value_or(view.rules().mission.reserve_turn);
}

// A side's left is as it faces away from its own edge. With no flank named, either will do.
bool IsOnItsFlank(const View& view, const Piece& piece, Facing edge, Point at) {
  const Map& map = view.game().map();
  const Facing own = map.zones[piece.side()].edge;
  const bool is_flank = (edge == Turned(own, 2) && !piece.now.Is(Status::kRightFlank)) ||
                        (edge == Turned(own, -2) && !piece.now.Is(Status::kLeftFlank));
  const int late = std::max(0, view.state().turn - kOutflankTurn(view.rules()));
  const Length depth = kOutflankDepth(view.rules()) + late * kOutflankGain(view.rules());
  return is_flank && !map.Bounds().Contains(at + Direction(own) * (depth + 1));
}

}  // namespace

int OutflankingTurn(const Ruleset& rules) { return kOutflankTurn(rules); }

bool IsInReserve(const View&, const Piece& piece) {
  return piece.unit.arrival >= Arrival::kReserve || piece.now.Is(Status::kInReserve) ||
         piece.now.Is(Status::kOutflanking);
}

bool MayEnter(const View& view, const Piece& piece) {
  return !IsInReserve(view, piece) || view.state().turn >= FirstTurnToEnter(view, piece);
}

std::string WhyNotEnter(const View& view, const Piece& piece) {
  return absl::StrCat(piece.now.Is(Status::kOutflanking) ? "Outflankers" : "Reserves",
                      " cannot come on before turn ", FirstTurnToEnter(view, piece), ".");
}

int ModifierToEnter(const View& view, const Piece& piece) {
  const bool is_prompt =
      HasPerk(piece, Perk::kPromptReserves) ||
      (piece.now.Is(Status::kOutflanking) && HasPerk(piece, Perk::kPromptOutflanking));
  const int modifier = kReserveTest(view.rules());
  return is_prompt ? std::max(0, modifier) : modifier;
}

bool IsEntrance(const View& view, const Piece& piece, Facing edge, SpotId spot) {
  const Point at = view.board().At(spot);
  if (piece.now.Is(Status::kOutflanking)) return IsOnItsFlank(view, piece, edge, at);
  const Mission& mission = view.game().mission();
  const SetUp& set_up = mission.set_up[piece.side()];
  const Zone& own = view.game().map().zones[piece.side()];
  const Zone& theirs = view.game().map().zones[Other(piece.side())];
  switch (set_up.entrance) {
    case Entrance::kOwnEdge:
      break;
    case Entrance::kAnyEdge:
      return !theirs.Contains(at) && !(mission.MayExit(piece.side()) && edge == theirs.edge);
    case Entrance::kUnusedEdge:
      return !IsInReserve(view, piece) ||
             !Has(view.state().mission.last_edge[Other(piece.side())], Index(edge));
  }
  return set_up.enters_within_zone ? own.Contains(at) : edge == own.edge;
}

std::optional<Starts> EntryStarts(const View& view, const Piece& piece) {
  const SetUp& set_up = view.game().mission().set_up[piece.side()];
  if (set_up.entrance == Entrance::kOwnEdge && !set_up.enters_within_zone &&
      !piece.now.Is(Status::kOutflanking))
    return std::nullopt;
  const Board& board = view.board();
  Starts starts;
  const auto consider = [&](int row, int column) {
    const auto spot = static_cast<SpotId>(row * board.columns() + column);
    if ((row == board.rows() - 1 && IsEntrance(view, piece, Facing::kNorth, spot)) ||
        (column == board.columns() - 1 && IsEntrance(view, piece, Facing::kEast, spot)) ||
        (row == 0 && IsEntrance(view, piece, Facing::kSouth, spot)) ||
        (column == 0 && IsEntrance(view, piece, Facing::kWest, spot)))
      starts.push_back({spot, static_cast<int16_t>(board.map().spacing / 2)});
  };
  for (int row = 0; row < board.rows(); ++row) {
    const int step = row == 0 || row == board.rows() - 1 ? 1 : board.columns() - 1;
    for (int column = 0; column < board.columns(); column += step) consider(row, column);
  }
  // A mission that leaves a side no way on at all gives it its own edge.
  return starts.empty() ? std::nullopt : std::optional(starts);
}

bool BearsMarker(const View& view, const Piece& piece) {
  if (piece.now.Is(Status::kCarriesMarker)) return true;
  if (!piece.unit.CanCarry()) return false;
  for (const int id : Members(view.Passengers(piece.id))) {
    if (view.state().units[id].Is(Status::kCarriesMarker)) return true;
  }
  return false;
}

std::optional<Facing> ExitEdge(const View& view, const Piece& piece) {
  const Mission& mission = view.game().mission();
  if (mission.HasMarker() && BearsMarker(view, piece))
    return view.game().map().zones[piece.side()].edge;
  if (!mission.MayExit(piece.side())) return std::nullopt;
  return view.game().map().zones[Other(piece.side())].edge;
}

}  // namespace ortona
