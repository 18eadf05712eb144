// The best moves by one set of weights are much alike. These are the others worth a look.

#include <algorithm>
#include <limits>
#include <span>

#include "agents/scripted/lister.h"

namespace ortona {
namespace {

// The inches of a retreat that shelter is worth, as is hiding from the worst enemy.
constexpr float kInchesForRefuge = 12;
constexpr float kInchesForShelter = 1;  // On the way to an objective.

template <typename Measure>
SpotId Most(const SpotSet& spots, Measure measure) {
  SpotId best = kNoSpot;
  float most = std::numeric_limits<float>::lowest();
  spots.ForEach([&](SpotId spot) {
    if (const float amount = measure(spot); amount > most) {
      most = amount;
      best = spot;
    }
  });
  return best;
}

bool GoesTo(std::span<const Candidate> moves, std::optional<Action> destination) {
  return std::ranges::any_of(
      moves, [&](const Candidate& move) { return move.plan.destination == destination; });
}

float DangerIn(const Factors& factors) {
  using enum Factor;
  return factors[kDangerNow] + factors[kDangerLater] + factors[kAssaultDanger];
}

float ShotsIn(const Factors& factors) {
  using enum Factor;
  return factors[kDamage] + factors[kMissionDamage] + factors[kPinning] + factors[kOpportunity];
}

}  // namespace

void Lister::KeepVariedMoves(MoveMode mode, const Plan& plan, const SpotSet& reach, size_t first) {
  const auto moves = [&] { return std::span(out_).subspan(first); };
  KeepBest(out_, first, moves().size());  // So that the score breaks ties.
  const std::array extremes = {
      std::ranges::min(moves(), {}, [](const Candidate& move) { return DangerIn(move.factors); }),
      std::ranges::max(moves(), {}, [](const Candidate& move) { return ShotsIn(move.factors); })};
  KeepBest(out_, first, breadth_.kept);
  for (const Candidate& move : extremes) {
    if (!GoesTo(moves(), move.plan.destination)) out_.push_back(move);
  }
  const MapAnalysis& map_analysis = appraisal_.map_analysis();
  for (int goal = 0; mode.order == Order::kRun && goal < appraisal_.objectives(); ++goal) {
    if (Has(view_.state().mission.removed, goal)) continue;
    const SpotId nearest = Most(reach, [&](SpotId spot) {
      return kInchesForShelter * map_analysis.Shelter(piece_.side(), spot) -
             map_analysis.InchesTo(piece_.unit.type, goal, spot);
    });
    AddUnlessListed(mode, plan, nearest, first);
  }
}

void Lister::AddUnlessListed(MoveMode mode, const Plan& plan, SpotId spot, size_t first) {
  if (!GoesTo(std::span(out_).subspan(first), SpotAction(spot)))
    AddMoves(view_, mode, plan, {&spot, 1});
}

ORTONA_WIDE SpotId Lister::Refuge(const SpotSet& reach) const {
  const UnitSet enemies = view_.Enemies(piece_);
  if (DangerIn(idle_) == 0 || enemies == 0) return kNoSpot;
  int worst = Lowest(enemies);
  for (const int id : Members(enemies)) {
    if (appraisal_.Opportunity(id, piece_.id) > appraisal_.Opportunity(worst, piece_.id))
      worst = id;
  }
  SpotSet exposed = reach;
  exposed.KeepVisible(view_.board(), view_.piece(worst).now.spot, view_.state().terrain);
  const Point toward = BearingOfEnemy(view_, piece_.side(), view_.At(piece_));
  const auto scale = static_cast<float>(kInch * std::max(1, Distance({}, toward)));
  const MapAnalysis& map_analysis = appraisal_.map_analysis();
  const Point here = view_.At(piece_);
  FloatPack most = FloatPack{} + std::numeric_limits<float>::lowest();
  IntPack best = IntPack{} + kNoSpot;
  for (const SpotPack& pack : PacksOf(reach)) {
    const IntPack forward = (pack.Read(map_analysis.x()) - here.x) * toward.x +
                            (pack.Read(map_analysis.y()) - here.y) * toward.y;
    const FloatPack hiding =
        MaskOf(exposed.words()[pack.first / 64] >> pack.first % 64) ? FloatPack{} : 1;
    const FloatPack worth =
        kInchesForRefuge * (pack.Read(map_analysis.shelter(piece_.side())) + hiding) -
        ToFloats(forward) / scale;
    const IntPack is_better = MaskOf(pack.wanted) & (worth > most);
    most = is_better ? worth : most;
    best = is_better ? IntPack{0, 1, 2, 3, 4, 5, 6, 7} + pack.first : best;
  }
  std::pair<float, int> refuge{std::numeric_limits<float>::max(), kNoSpot};
  for (int lane = 0; lane < kPackSize; ++lane)
    refuge = std::min(refuge, {-most[lane], int{best[lane]}});
  return static_cast<SpotId>(refuge.second);
}

}  // namespace ortona
