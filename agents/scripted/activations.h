// Lists the whole activations that are worth a look.

#ifndef ORTONA_AGENTS_SCRIPTED_ACTIVATIONS_H_
#define ORTONA_AGENTS_SCRIPTED_ACTIVATIONS_H_

#include <vector>

#include "agents/scripted/appraisal.h"
#include "agents/scripted/candidate.h"

namespace ortona {

// How hard to look. The ground picks `spots` destinations for each order; the
// best `kept` of those become candidates, as do as many targets.
struct Breadth {
  int spots = 16;
  int kept = 3;
  int units = kMaxUnitsPerSide;  // Those with the best shots are looked at.
  bool seeks_refuge = false;     // Adds a move away from danger, wherever the ground points.
  bool is_varied = false;        // Adds moves that the weights would pass over.
};

inline constexpr Breadth kHasty{.spots = 4, .kept = 1, .units = 1};
// For a judge that may know better than the weights do.
inline constexpr Breadth kVaried{.seeks_refuge = true, .is_varied = true};
// For a search's root. More than this has shown no gain.
inline constexpr Breadth kBroad{.spots = 64, .kept = 8, .seeks_refuge = true, .is_varied = true};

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
