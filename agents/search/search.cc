#include "agents/search/search.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "agents/search/execute.h"
#include "agents/search/expectation.h"
#include "env/play/step.h"

namespace ortona {
namespace {

// An edge meets new dice until it has about the root of this times its visits.
constexpr int kWidening = 32;
// The paper's c_visit.
constexpr float kBaseVisits = 50;

float SignOf(const State& state) { return state.to_move() == 0 ? 1 : -1; }

}  // namespace

void Softmax(std::span<float> values) {
  const float highest = *std::ranges::max_element(values);
  float total = 0;
  for (float& value : values) total += value = std::exp(value - highest);
  for (float& value : values) value /= total;
}

Search::Search(Proposer& proposer, const State& state, const ActionList& legal,
               SearchOptions options, uint64_t seed)
    : proposer_(proposer), options_(options), seed_(seed) {
  proposer.List(state, legal, nodes_.emplace_back(Node{.state = state}).candidates,
                options.breadth);
}

Query* Search::Next() {
  if (is_asking_) TakeAnswer();
  if (root().edges.empty()) return Ask(0, true);
  while (!path_.empty() || StartSimulation()) {
    if (Query* query = Descend()) return query;
  }
  return nullptr;
}

std::span<Query* const> Search::NextBatch() {
  for (const Deferred& leaf : deferred_) {
    Contender& contender = contenders_[leaf.contender];
    const float value = leaf.twin < 0 ? leaf.query.value : nodes_[leaf.twin].value;
    nodes_[leaf.node].value = value;
    nodes_[0].edges[contender.index].total += contender.returns[leaf.simulation] =
        SignOf(root().state) * value;
  }
  deferred_.clear();
  batch_.clear();
  while (Query* query = Next()) {
    if (path_.size() != 1 || !query->candidates.empty()) {
      batch_.push_back(query);
      break;
    }
    deferred_.push_back({*query, at_, turn_, contenders_[turn_].returns.size()});
    is_asking_ = false;
    BackUp(0);
  }
  for (Deferred& leaf : deferred_) {
    if (leaf.twin < 0) batch_.push_back(&leaf.query);
  }
  return batch_;
}

Query* Search::Ask(int node, bool wants_priors) {
  at_ = node;
  is_asking_ = true;
  query_.game = &proposer_.game();
  query_.state = &nodes_[node].state;
  query_.candidates = wants_priors ? nodes_[node].candidates : std::span<const Candidate>();
  query_.seed = nodes_[node].seed;
  return &query_;
}

void Search::TakeAnswer() {
  is_asking_ = false;
  Node& node = nodes_[at_];
  if (query_.candidates.empty() || at_ == 0) node.value = query_.value;
  if (query_.candidates.empty()) return BackUp(node.value);
  for (const float logit : query_.logits) node.edges.push_back({.logit = logit});
  if (at_ == 0) PickContenders();
}

void Search::PickContenders() {
  Random random(seed_);
  for (int index = 0; index < std::ssize(root().edges); ++index) {
    const float gumbel = options_.noise > 0 ? Gumbel(random) : 0;
    contenders_.push_back({index, options_.noise * gumbel});
  }
  std::ranges::stable_sort(contenders_, std::greater(), [&](const Contender& contender) {
    return contender.noise + root().edges[contender.index].logit;
  });
  // With a steady evaluator, half of the budget gives each contender a whole set of dice.
  const int affordable =
      options_.is_steady ? std::max(2, options_.simulations / (2 * Dice::kFaces)) : options_.width;
  alive_ = std::min({static_cast<int>(contenders_.size()), options_.width, affordable,
                     std::max(1, options_.simulations)});
  contenders_.resize(alive_);
}

bool Search::StartSimulation() {
  if (round_left_ == 0) {
    if (!deferred_.empty()) return false;  // The halving needs their values.
    if (spent_ > 0) {
      for (Contender& contender : contenders_) contender.merit = Merit(contender);
      std::ranges::stable_sort(std::span(contenders_).first(alive_), std::greater(),
                               &Contender::merit);
      alive_ = (alive_ + 1) / 2;
    }
    const int left = options_.simulations - spent_;
    if (alive_ == 1 || left < alive_) return false;
    const int rounds = static_cast<int>(std::bit_width(static_cast<unsigned>(alive_ - 1)));
    const int set = options_.is_steady ? Dice::kFaces : 1;
    round_left_ = alive_ * std::min(set * std::max(1, left / rounds / alive_ / set), left / alive_);
  }
  turn_ = --round_left_ % alive_;
  ++spent_;
  at_ = 0;
  return true;
}

// Goes on down from `at_`. Null if the simulation ended without a query.
Query* Search::Descend() {
  while (true) {
    Node& node = nodes_[at_];
    if (node.state.is_over()) {
      BackUp(static_cast<float>(node.state.Return(0)));
      return nullptr;
    }
    if (node.edges.empty()) {
      ActionList legal;
      ListLegalActions(proposer_.game(), node.state, legal);
      proposer_.List(node.state, legal, node.candidates, kVaried);
      return Ask(at_, true);
    }
    const int edge = at_ == 0 ? contenders_[turn_].index : ChooseEdge(node);
    path_.emplace_back(at_, edge);
    const size_t known = nodes_.size();
    at_ = Child(at_, edge);
    if (nodes_.size() == known || nodes_[at_].state.is_over()) continue;
    const int twin = options_.is_steady ? TwinOfLast(node.edges[edge]) : -1;
    if (twin < 0) return Ask(at_, false);
    const bool is_known = deferred_.empty();
    if (!is_known) deferred_.push_back({{}, at_, turn_, contenders_[turn_].returns.size(), twin});
    BackUp(nodes_[at_].value = is_known ? nodes_[twin].value : 0);
    return nullptr;
  }
}

int Search::TwinOfLast(const Edge& edge) const {
  for (const int child : std::span(edge.children).first(edge.children.size() - 1)) {
    if (IsSameOutcome(nodes_[child].state, nodes_.back().state)) return child;
  }
  return -1;
}

int Search::Child(int parent, int edge_index) {
  Node& node = nodes_[parent];
  Edge& edge = node.edges[edge_index];
  const int samples = static_cast<int>(edge.children.size());
  if (!options_.is_steady && samples > 0 && samples * samples > kWidening * edge.visits)
    return edge.children[edge.visits % samples];

  const bool goes_as_before = samples % Dice::kFaces != 0 && !edge.threw_a_die;
  const State& start = goes_as_before ? nodes_[edge.children.back()].state : node.state;
  edge.children.push_back(static_cast<int>(nodes_.size()));
  const uint64_t seed = parent == 0 ? seed_ : node.seed;
  Node& child = nodes_.emplace_back(Node{.state = start, .seed = Combine(~seed, samples)});
  if (goes_as_before) return edge.children.back();
  Dice dice = Dice::Stratified(seed, samples);
  ActionList legal;
  ListLegalActions(proposer_.game(), child.state, legal);
  Execute(proposer_, node.candidates[edge_index].plan, child.state, dice, legal);
  edge.threw_a_die = dice.has_thrown_a_die();
  return edge.children.back();
}

// Keeps each edge's share of the visits near its share of the improved policy.
int Search::ChooseEdge(const Node& node) const {
  int visits = 0;
  int most_visits = 0;
  for (const Edge& edge : node.edges) {
    visits += edge.visits;
    most_visits = std::max(most_visits, edge.visits);
  }
  std::vector<float> shares;
  for (const Edge& edge : node.edges) {
    // The node's own value counts as one visit, since one roll of the dice proves little.
    const float value =
        (edge.total + SignOf(node.state) * node.value) / static_cast<float>(edge.visits + 1);
    shares.push_back(edge.logit + Lift(most_visits) * value);
  }
  Softmax(shares);
  for (size_t i = 0; i < shares.size(); ++i)
    shares[i] -= static_cast<float>(node.edges[i].visits) / static_cast<float>(visits + 1);
  return static_cast<int>(std::ranges::max_element(shares) - shares.begin());
}

void Search::BackUp(float value) {
  for (const auto& [parent, index] : path_) {
    Edge& edge = nodes_[parent].edges[index];
    edge.total += SignOf(nodes_[parent].state) * value;
    ++edge.visits;
  }
  contenders_[turn_].returns.push_back(SignOf(root().state) * value);
  path_.clear();
}

float Search::Lift(int most_visits) const {
  return options_.value_scale * Stretch(root().value) *
         (kBaseVisits + static_cast<float>(most_visits));
}

// Its mean return less that of the most tried contender, on the same dice.
float Search::Advantage(const Contender& contender) const {
  const std::vector<float>& reference =
      std::ranges::max_element(contenders_, {}, [](const Contender& other) {
        return std::pair(other.returns.size(), -other.index);
      })->returns;
  if (contender.returns.empty()) return 0;
  float total = 0;
  for (size_t i = 0; i < contender.returns.size(); ++i)
    total += contender.returns[i] - reference[i];
  return total / static_cast<float>(contender.returns.size());
}

float Search::Merit(const Contender& contender) const {
  return contender.noise + root().edges[contender.index].logit +
         Lift(static_cast<int>(contender.returns.size())) * Advantage(contender);
}

const Candidate& Search::Best() const {
  const auto best =
      std::ranges::max_element(std::span(contenders_).first(alive_), {},
                               [&](const Contender& contender) { return Merit(contender); });
  return root().candidates[best->index];
}

std::vector<Finding> Search::Findings() const {
  std::vector<Finding> findings;
  for (const Contender& contender : contenders_) {
    // Every prior gets one weight here, however often its candidate was tried.
    const float lift = std::max(Lift(options_.simulations / 2), 1e-3F);
    const float prior = contender.noise + root().edges[contender.index].logit;
    findings.push_back(
        {root().candidates[contender.index].plan, Advantage(contender) + prior / lift});
  }
  std::ranges::stable_sort(findings, std::greater(), &Finding::worth);
  return findings;
}

}  // namespace ortona
