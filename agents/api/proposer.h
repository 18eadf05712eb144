// Where a search gets its candidates from.

#ifndef ORTONA_AGENTS_API_PROPOSER_H_
#define ORTONA_AGENTS_API_PROPOSER_H_

#include <functional>
#include <memory>
#include <vector>

#include "agents/api/candidate.h"

namespace ortona {

// How hard to look. The ground picks `spots` destinations for each order; the
// best `kept` of those become candidates, as do as many targets.
struct Breadth {
  int spots = 16;
  int kept = 3;
  int units = kMaxUnitsPerSide;  // Those with the best shots are looked at.
  bool seeks_refuge = false;     // Adds a move away from danger, wherever the ground points.
  bool is_varied = false;        // Adds moves that the weights would pass over.
  bool minds_neighbours = true;  // Weighs the lanes of fire that a move blocks, and crowding.
};

inline constexpr Breadth kHasty{.spots = 4, .kept = 1, .units = 1, .minds_neighbours = false};
// For the small choices within a simulation.
inline constexpr Breadth kHurried{.spots = 3, .kept = 1, .minds_neighbours = false};
// For a judge that may know better than the weights do.
inline constexpr Breadth kVaried{.seeks_refuge = true, .is_varied = true};
// For a search's root. More than this has shown no gain.
inline constexpr Breadth kBroad{.spots = 64, .kept = 8, .seeks_refuge = true, .is_varied = true};

// Lists the candidates at any choice of one game, which outlives it. One thread uses it at a time.
class Proposer {
 public:
  explicit Proposer(const Game& game) : game_(game) {}
  virtual ~Proposer() = default;

  const Game& game() const { return game_; }

  // Replaces `candidates` with at least one, each starting with one of `legal`.
  // It is free to ignore `breadth`.
  virtual void List(const State& state, const ActionList& legal, std::vector<Candidate>& candidates,
                    Breadth breadth) = 0;

  // What each factor counts for in its scores, so that advice can explain them.
  virtual Factors WeightsAt(const State&) const { return {}; }

  // The first of those with the highest score.
  Plan Best(const State& state, const ActionList& legal, Breadth breadth = {});

 private:
  const Game& game_;
  std::vector<Candidate> listed_;  // Keeps its room from one `Best` to the next.
};

// Threads may share it.
using ProposerMaker = std::function<std::unique_ptr<Proposer>(const Game& game)>;

}  // namespace ortona

#endif  // ORTONA_AGENTS_API_PROPOSER_H_
