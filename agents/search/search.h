// Tree search over whole activations, with sampled dice.
//
// The root shares its simulations among the most promising candidates by
// sequential halving (Danihelka, Guez, Schrittwieser and Silver, "Policy
// improvement by planning with Gumbel", 2022). Simulation k of every candidate
// rolls the same dice, so that luck cancels when they are compared, and those dice are
// stratified. Once a candidate has met enough of them, simulations go deeper instead, unless
// the evaluator is steady: then `LookAhead` does better.
//
// The caller answers the search's queries, and so may batch those of many games:
//
//   Search search(proposer, state, legal, options, seed);
//   while (Query* query = search.Next()) evaluator.Evaluate({&query, 1});
//   Play(search.Best().plan);

#ifndef ORTONA_AGENTS_SEARCH_SEARCH_H_
#define ORTONA_AGENTS_SEARCH_SEARCH_H_

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "agents/api/evaluator.h"
#include "agents/api/proposer.h"
#include "agents/search/lookahead.h"
#include "env/base/random.h"

namespace ortona {

struct SearchOptions {
  int simulations = 64;
  int width = 8;             // The most candidates that get simulations.
  float value_scale = 0.3F;  // How far a better value outweighs the prior.
  float noise = 0;           // The scale of Gumbel noise on the priors. At 1 it samples from them.
  bool batches = false;      // The evaluator is quicker with many queries at once.
  // The evaluator is a network. It rolls no dice, so the activation's are the only noise, and it
  // also settles each `IsWeightyAnswer`.
  bool is_steady = false;
  Breadth breadth = kBroad;  // At the root.
};

// Of the choices within or between activations, those that a network makes in the proposer's
// place.
inline bool IsWeightyAnswer(const State& state) {
  const TaskKind kind = state.choice().kind;
  return kind == TaskKind::kDeploySpot || kind == TaskKind::kTarget || kind == TaskKind::kGoDown ||
         kind == TaskKind::kAmbush || kind == TaskKind::kKeepOrder;
}

class Search {
 public:
  Search(Proposer& proposer, const State& state, const ActionList& legal, SearchOptions options,
         uint64_t seed);
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  // Takes in the answer to the last query. Null once the search is done.
  Query* Next();
  // The same search, asking at once about all the leaves that need not wait for
  // each other. Empty once it is done. Use either this or `Next`.
  std::span<Query* const> NextBatch();

  // These hold once the first query is answered.
  const Candidate& Best() const;
  std::vector<Finding> Findings() const;        // Of the contenders, best first.
  float value() const { return root().value; }  // For blue.

 private:
  struct Edge {
    float logit = 0;
    float total = 0;  // For the side that chooses.
    int visits = 0;
    std::vector<int> children;  // One for each set of dice.
    bool threw_a_die = false;   // On the way to the last of those.
  };
  struct Node {
    State state;
    uint64_t seed = 0;
    float value = 0;  // For blue.
    std::vector<Candidate> candidates;
    std::vector<Edge> edges;
  };
  struct Contender {
    int index;
    float noise;
    float merit = 0;             // At the last halving.
    std::vector<float> returns;  // Of each simulation, for the side to move.
  };

  // A leaf next to the root, whose simulation was counted before its value was known.
  struct Deferred {
    Query query;
    int node;
    int contender;
    size_t simulation;
    int twin = -1;  // An earlier node with the same outcome, in place of the query.
  };

  const Node& root() const { return nodes_.front(); }
  void TakeAnswer();
  void PickContenders();
  bool StartSimulation();
  Query* Descend();
  int ChooseEdge(const Node& node) const;
  int Child(int parent, int edge);
  int TwinOfLast(const Edge& edge) const;  // -1 for none.
  Query* Ask(int node, bool wants_priors);
  void BackUp(float value);
  float Lift(int most_visits) const;
  float Advantage(const Contender& contender) const;
  float Merit(const Contender& contender) const;

  Proposer& proposer_;
  SearchOptions options_;
  uint64_t seed_;
  std::deque<Node> nodes_;
  std::vector<Contender> contenders_;  // The first `alive_` are still in the running.
  int alive_ = 0;
  int turn_ = 0;        // Whose simulation is next, among those.
  int round_left_ = 0;  // Simulations until the next halving.
  int spent_ = 0;
  std::vector<std::pair<int, int>> path_;  // Nodes and edges of the simulation under way.
  int at_ = 0;
  bool is_asking_ = false;
  Query query_;
  std::vector<Deferred> deferred_;
  std::vector<Query*> batch_;
};

// Values flatten out as a game is won or lost. Differences times this do so far less, and
// so an agent keeps playing well to the end.
inline float Stretch(float value) { return 1 / (1 - 0.9F * std::min(1.0F, value * value)); }

inline float Gumbel(Random& random) { return -std::log(-std::log(random.Fraction())); }

// Turns logits into chances, in place.
void Softmax(std::span<float> values);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SEARCH_SEARCH_H_
