#include "agents/features/errands.h"

#include "agents/features/appraisal.h"
#include "env/rules/kernel/arrivals.h"
#include "env/rules/kernel/footprints.h"
#include "env/rules/missions/feats.h"

namespace ortona {
namespace {

// Shares of the marker's worth: for picking it up, and for going after an enemy who has it.
constexpr float kFetching = 0.7F;
constexpr float kChasing = 0.25F;
// Of the worth of a capture, for being next to the commander.
constexpr float kClosingIn = 0.5F;

class ErrandLister {
 public:
  ErrandLister(const View& view, const MapAnalysis& map_analysis, const Piece& piece)
      : view_(view),
        map_analysis_(map_analysis),
        piece_(piece),
        mission_(view.game().mission()),
        scoring_(mission_.ScoringOf(piece.side())) {}

  Errands List() {
    AddRegion(scoring_.zone, Region::kFarZone);
    AddRegion(scoring_.exit, Region::kFarEdge);
    AddRegion(scoring_.neutral_quarter, Region::kNeutralQuarters);
    AddRegion(scoring_.enemy_quarter, Region::kEnemyQuarter);
    if (scoring_.marker) AddMarker(WorthOfFeat(mission_, *scoring_.marker));
    if (const std::optional<int> base =
            scoring_.base ? BaseToken(view_.state(), Other(piece_.side())) : std::nullopt)
      AddPoint(view_.state().tokens[*base].at.point(), WorthOfFeat(mission_, *scoring_.base));
    const UnitId quarry = mission_.hunted[Other(piece_.side())];
    if (scoring_.capture && view_.IsOnTable(view_.BearerOf(quarry)) &&
        IsOrCarries([](const Piece& it) { return CanCharge(it.unit) && !it.unit.is_team; }))
      AddPoint(view_.At(view_.BearerOf(quarry)),
               kClosingIn * WorthOfFeat(mission_, *scoring_.capture));
    return errands_;
  }

 private:
  template <typename Test>
  bool IsOrCarries(Test test) const {
    for (const int id : Members(piece_.unit.CanCarry() ? view_.Passengers(piece_.id) : 0)) {
      if (test(view_.piece(id))) return true;
    }
    return test(piece_);
  }

  void AddRegion(std::optional<int> points, Region region) {
    if (points.value_or(0) == 0) return;
    errands_.push_back(
        {.walk = map_analysis_.InchesTo(piece_.unit.type, piece_.side(), region).data(),
         .worth = kKillWorth * static_cast<float>(points.value_or(0)),
         .beyond = region == Region::kFarEdge ? 1.0F : 0});
  }

  void AddPoint(Point point, float worth, float afterwards = 0) {
    const Length radius = RadiusOf(view_.rules(), piece_.unit, piece_.strength());
    const Length reach = mission_.victory.reach;
    errands_.push_back({.walk = map_analysis_.RoughInchesTo(piece_.unit.type, point, reach).data(),
                        .worth = worth,
                        .afterwards = afterwards,
                        .is_race = true,
                        .point = point,
                        .reach = reach + radius,
                        .slack = static_cast<float>(ToInches(radius))});
  }

  void AddMarker(float worth) {
    const std::span<const float> home =
        map_analysis_.InchesTo(piece_.unit.type, piece_.side(), Region::kOwnEdge);
    if (BearsMarker(view_, piece_))
      return errands_.push_back(
          {.walk = home.data(), .worth = 2 * worth, .beyond = 1, .is_race = true});
    if (const std::optional<int> token = MarkerToken(view_.state())) {
      const Point at = view_.state().tokens[*token].at.point();
      if (IsOrCarries([&](const Piece& it) { return CanCarryMarker(view_.game(), it); }))
        AddPoint(at, kFetching * worth,
                 std::min(24.0F, home[view_.board().NearestOutdoorSpot(at)]));
      return;
    }
    const UnitId carrier = MarkerCarrier(view_.state());
    if (carrier != kNoUnit && SideOf(carrier) != piece_.side())
      AddPoint(view_.At(view_.BearerOf(carrier)), kChasing * worth);
  }

  const View& view_;
  const MapAnalysis& map_analysis_;
  const Piece& piece_;
  const Mission& mission_;
  const Scoring& scoring_;
  Errands errands_;
};

}  // namespace

bool HasErrands(const Mission& mission) {
  const Victory& victory = mission.victory;
  return mission.HasFeats() || victory.defender.SeeksFarZone() ||
         victory.attacker.SeeksQuarters() || victory.defender.SeeksQuarters();
}

Errands ErrandsOf(const View& view, const MapAnalysis& map_analysis, const Piece& piece) {
  return ErrandLister(view, map_analysis, piece).List();
}

float WorthOfFeat(const Mission& mission, int points) {
  return mission.victory.sudden_death && points > 0 ? kFeatWorth
                                                    : kKillWorth * static_cast<float>(points);
}

}  // namespace ortona
