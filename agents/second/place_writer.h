// Describes a unit on any spot of one state. Tokens and options are both written by it.

#ifndef ORTONA_AGENTS_SECOND_PLACE_WRITER_H_
#define ORTONA_AGENTS_SECOND_PLACE_WRITER_H_

#include <algorithm>
#include <array>
#include <optional>

#include "agents/entities/prospects.h"
#include "agents/features/appraisal.h"
#include "agents/second/scene.h"

namespace ortona {

// The shots between one unit and each enemy, by the enemy's number on its side.
struct Exchange {
  void Add(int enemy, const ExpectedDamage& at_it, const ExpectedDamage& by_it) {
    given[enemy] = at_it;
    taken[enemy] = by_it;
    gives |= static_cast<uint32_t>(at_it.loss + at_it.pins > 0) << enemy;
    takes |= static_cast<uint32_t>(by_it.loss + by_it.pins > 0) << enemy;
  }

  uint32_t sees = 0;
  uint32_t gives = 0;
  uint32_t takes = 0;
  std::array<ExpectedDamage, kMaxUnitsPerSide> given, taken;
};

// 1 at no distance, and 0 from `limit` on.
inline float Nearness(float inches, float limit) { return std::max(0.0F, 1 - inches / limit); }
inline float InchesOf(Length length) { return static_cast<float>(length) * (1.0F / kInch); }
inline float InchesBetween(Point one, Point other) {
  return std::sqrt(static_cast<float>(SquaredDistance(one, other))) * (1.0F / kInch);
}
inline constexpr float kPerInch = 1.0F / 48;
inline constexpr float kGainScale = 2;
inline constexpr float kClaimScale = 0.5F;

class PlaceWriter {
 public:
  PlaceWriter(const View& view, const MapAnalysis& map_analysis, const Cast& cast);

  // What is the same for a unit wherever it is put.
  struct Walker {
    Piece piece;
    Errands errands;
    float radius, advance, run;  // In inches.
    float runs_left;
  };
  Walker WalkerOf(const Piece& piece, bool is_to_act) const;

  // Links it too, if it is the last of `rows`.
  void Write(const Walker& walker, SpotId spot, const Exchange& exchange, Row<SpotColumn> row,
             LinkedRows* rows) const;
  // The columns before the place.
  void WriteCondition(const Piece& piece, Row<PieceColumn> row) const;

  // A commander who is to be captured is worth nothing shot.
  float GainOf(const ExpectedDamage& damage, const Piece& target) const {
    return Has(wanted_alive_, target.id) ? 0
                                         : kGainScale * appraisal_.GainFrom(damage, target).Total();
  }
  float GainInAssault(float loss, const Piece& target) const {
    return kGainScale * appraisal_.GainFrom({loss, 0}, target).Total();
  }
  float ClaimOf(const Piece& piece, SpotId spot) const {
    return view_.IsInPlay(piece.id) ? kClaimScale * appraisal_.Claim(piece.id, spot) : 0;
  }

  const Appraisal& appraisal() const { return appraisal_; }
  ObjectiveSet scored() const { return scored_; }
  UnitSet garrison(int objective) const { return garrisons_[objective]; }
  float worth(int unit) const { return worths_[unit]; }
  // With a die in the bag, or just drawn.
  UnitSet to_act() const { return to_act_; }
  // From the table's middle, with the side's own edge to the south.
  void Locate(Side side, Point point, float& across, float& forward) const;
  // 0 if it would be at the objective.
  float InchesToObjective(const Walker& walker, int objective, SpotId spot) const;
  float InchesToFreeObjective(const Walker& walker, SpotId spot) const;
  // To the nearest of its errands, or further than any way if it has none.
  float InchesToErrand(const Walker& walker, SpotId spot) const;
  // 1 if that is no way at all, and halved for each Run that it takes.
  static float Soonness(const Walker& walker, float inches);
  // How loud an objective and a unit are to each other.
  static float Pull(float inches) { return 8 / (8 + inches); }

 private:
  using Gaps = std::array<float, kMaxUnits>;
  using Ways = std::array<float, kMaxObjectives>;

  bool IsFree(int objective, const Piece& piece) const {
    return (garrisons_[objective] & AllOf(piece.side()) & ~Only<UnitSet>(piece.id)) == 0;
  }
  void WriteGround(const Piece& piece, SpotId spot, Row<SpotColumn> row) const;
  void WriteObjectives(const Walker& walker, const Ways& ways, Row<SpotColumn> row) const;
  void WriteErrands(const Walker& walker, SpotId spot, Row<SpotColumn> row) const;
  void WriteFriends(const Walker& walker, const Gaps& gaps, Row<SpotColumn> row) const;
  void WriteEnemies(const Walker& walker, const Gaps& gaps, const Exchange& exchange,
                    Row<SpotColumn> row) const;
  void Link(const Piece& piece, const Gaps& gaps, const Ways& ways, const Exchange& exchange,
            LinkedRows& rows) const;

  View view_;
  const MapAnalysis& map_analysis_;
  const Cast& cast_;
  Appraisal appraisal_;
  ObjectiveSet scored_;
  Garrisons garrisons_;
  UnitSet to_act_;
  UnitSet in_ambush_ = 0;
  UnitSet leaders_ = 0;
  UnitSet wanted_alive_ = 0;
  std::array<std::optional<Point>, 2> wards_;
  // By unit. Reaches are in inches.
  std::array<float, kMaxUnits> x_{}, y_{}, worths_{}, fire_reach_{}, charge_reach_{}, figures_{};
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_SECOND_PLACE_WRITER_H_
