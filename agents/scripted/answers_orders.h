// The choices that come with an order: extra ones, charges, fear and dismounting (rules 13).
//
// Each answer is worth the best activation that it leads to.

#ifndef ORTONA_AGENTS_SCRIPTED_ANSWERS_ORDERS_H_
#define ORTONA_AGENTS_SCRIPTED_ANSWERS_ORDERS_H_

#include <vector>

#include "agents/api/proposer.h"
#include "agents/features/appraisal.h"

namespace ortona {

inline bool IsAboutOrders(TaskKind kind) {
  return kind >= TaskKind::kSnap && kind <= TaskKind::kDismount;
}

// Where late fire is allowed, a unit with a poor shot can afford to wait in Ambush for a better
// one. This is what it can expect then. It is nothing under other rules.
Gain GainOfWaiting(const Appraisal& appraisal, const Piece& piece);

// Appends a candidate for each of `legal`, which answer such a choice.
void ListAnswersAboutOrders(const Appraisal& appraisal, const Factors& weights, Breadth breadth,
                            const ActionList& legal, std::vector<Candidate>& candidates);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SCRIPTED_ANSWERS_ORDERS_H_
