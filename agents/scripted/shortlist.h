// A few whole activations to pick among, each with a row of features: a small
// action space in which an ordinary network learns quickly.

#ifndef ORTONA_AGENTS_SCRIPTED_SHORTLIST_H_
#define ORTONA_AGENTS_SCRIPTED_SHORTLIST_H_

#include <span>
#include <string>
#include <vector>

#include "agents/api/agent.h"
#include "agents/scripted/planner.h"
#include "env/io/document/fields.h"

namespace ortona {

inline constexpr int kUsualShortlist = 8;
inline constexpr int kLongestShortlist = 64;

// The tactician's best `size` at the start of an activation. They come in the
// order of units and orders, which says nothing of how it ranks them.
void Shortlist(Planner& planner, const State& state, const ActionList& legal, int size,
               std::vector<Candidate>& shortlist);

const std::vector<std::string>& ShortlistFeatureNames();

// `out` has a row for each place of the shortlist. Unused ones are zero.
void WriteShortlist(const View& view, std::span<const Candidate> shortlist, std::span<float> out);

// Picks uniformly from the shortlist, and leaves the small choices to the
// tactician. Its one option is `size`.
AgentMaker ShortlistAgent(Fields& options);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SCRIPTED_SHORTLIST_H_
