// Lists the whole activations that are worth a look.

#ifndef ORTONA_AGENTS_SCRIPTED_ACTIVATIONS_H_
#define ORTONA_AGENTS_SCRIPTED_ACTIVATIONS_H_

#include <vector>

#include "agents/api/proposer.h"
#include "agents/features/appraisal.h"

namespace ortona {

// Appends the activations of `unit` that agree with what has been chosen so far.
// `legal` are the options of the choice at hand.
void ListActivations(const Appraisal& appraisal, const Factors& weights, Breadth breadth,
                     UnitId unit, const ActionList& legal, std::vector<Candidate>& candidates);

// Appends the best of `legal`, which are places to put the unit with no order:
// to deploy, or to regroup.
void ListPlacings(const Appraisal& appraisal, const Factors& weights, Breadth breadth,
                  const ActionList& legal, std::vector<Candidate>& candidates);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SCRIPTED_ACTIVATIONS_H_
