// Describes the choice at hand, and each of its options.
//
// An option is a word, a unit, a spot or an opening, and each sort has a row whatever the choice.
// So a new kind of choice needs nothing here. The few kinds that are named only get more detail.

#ifndef ORTONA_AGENTS_SECOND_QUESTION_WRITER_H_
#define ORTONA_AGENTS_SECOND_QUESTION_WRITER_H_

#include <optional>
#include <span>

#include "agents/features/duel.h"
#include "agents/features/gunnery.h"
#include "agents/second/place_writer.h"

namespace ortona {

class QuestionWriter {
 public:
  // `scene` and `cast` are of this state, or of an earlier one of its activation.
  QuestionWriter(const View& view, const MapAnalysis& map_analysis, const Scene& scene,
                 const Cast& cast);

  // `actions` are some of the legal ones, in rising order.
  void Write(std::span<const Action> actions, Question& question) const;

 private:
  using OptionRow = Row<OptionColumn>;

  static Row<SpotColumn> PlaceIn(OptionRow row) {
    return Row<SpotColumn>(&row[OptionColumn{}] + kCount<OptionColumn>);
  }
  float Here(SpotColumn column) const { return here_[Index(column)]; }

  // Calls `visit(site, exchange)` for `piece` at each of `sites`.
  template <typename Visit>
  void ForEachExchange(const Piece& piece, const Sites& sites, bool may_turn, Visit visit) const;

  void WriteChoice(Question& question) const;
  void WriteWord(Word word, LinkedRows& options) const;
  void WriteOrder(Order order, OptionRow row) const;
  void WriteReach(const Piece& ordered, OptionRow row) const;
  void WriteFacing(Facing facing, OptionRow row, LinkedRows& options) const;
  void WriteReaction(Word word, OptionRow row) const;
  void WriteUnit(int id, LinkedRows& options) const;
  void WriteThreats(int id, OptionRow row) const;
  void WriteShot(const Piece& enemy, ArmSet arms, OptionRow row) const;
  void WriteCharge(const Piece& enemy, OptionRow row) const;
  void WriteMoves(std::span<const Action> actions, LinkedRows& options) const;
  void WriteAims(std::span<const Action> actions, LinkedRows& options) const;
  std::optional<Gunnery> GunneryOfActor() const;
  SpotId SpotOf(Action action) const;
  void WriteChanges(OptionRow row) const;
  void WriteWay(Action action, SpotId spot, OptionRow row) const;
  void WriteImpact(Point at, OptionRow row) const;

  View view_;
  const Task& choice_;
  const Scene& scene_;
  const Cast& cast_;
  Battlefield field_;
  PlaceWriter places_;
  // The unit that the choice is about. If there is none of the chooser's, any that stands in.
  PlaceWriter::Walker walker_;
  bool has_actor_;
  bool is_placed_;  // It has an actor, which is on the table or in a transport that is.
  Point from_;
  std::array<float, kCount<SpotColumn>> here_{};
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_SECOND_QUESTION_WRITER_H_
