#include "env/rules/kernel/arrivals.h"

#include "absl/strings/str_cat.h"
#include "env/model/setting.h"

namespace ortona {
namespace {

const NumberSetting kReserveTest("mission.reserve_test", {-12, 12}, /*if_absent=*/-1);

}  // namespace

bool IsInReserve(const View&, const Piece& piece) {
  return piece.unit.arrival == Arrival::kReserve;
}

bool MayEnter(const View& view, const Piece& piece) {
  return !IsInReserve(view, piece) || view.state().turn >= view.rules().mission.reserve_turn;
}

std::string WhyNotEnter(const View& view, const Piece&) {
  return absl::StrCat("Reserves cannot come on before turn ", view.rules().mission.reserve_turn,
                      ".");
}

int ModifierToEnter(const View& view, const Piece&) { return kReserveTest(view.rules()); }

std::optional<Starts> EntryStarts(const View&, const Piece&) { return std::nullopt; }

std::optional<Facing> ExitEdge(const View& view, const Piece& piece) {
  if (!view.game().mission().MayExit(piece.side())) return std::nullopt;
  return view.game().map().zones[Other(piece.side())].edge;
}

}  // namespace ortona
