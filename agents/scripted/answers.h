// The factors of the small choices: reactions, targets, facings and the like.

#ifndef ORTONA_AGENTS_SCRIPTED_ANSWERS_H_
#define ORTONA_AGENTS_SCRIPTED_ANSWERS_H_

#include <optional>

#include "agents/api/candidate.h"
#include "agents/features/appraisal.h"
#include "agents/features/gunnery.h"

namespace ortona {

// Weighs the options of the choice at hand.
class Answerer {
 public:
  explicit Answerer(const Appraisal& appraisal);

  // Later choices take the safe answer of their rule, until they are given factors here.
  static bool Knows(TaskKind kind) {
    return kind <= TaskKind::kFallBack || kind == TaskKind::kRound ||
           (kind >= TaskKind::kStraySmoke && kind <= TaskKind::kLoopholes);
  }

  Factors FactorsOf(Action action) const;

 private:
  // These are in answers_gunnery.cc.
  void PrepareGunnery();
  void AddGunnery(Action action, Factors& factors) const;
  void AddRound(Point at, bool may_drift, Factors& factors) const;
  void AddBarrage(Point at, Factors& factors) const;
  void AddReaction(Action action, Factors& factors) const;
  void AddFallingBack(SpotId spot, Factors& factors) const;

  const Appraisal& appraisal_;
  const View& view_;
  const Task& task_;
  std::optional<Gunnery> gunnery_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_SCRIPTED_ANSWERS_H_
