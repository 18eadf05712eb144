#include "agents/api/proposer.h"

#include <algorithm>

namespace ortona {

Plan Proposer::Best(const State& state, const ActionList& legal, Breadth breadth) {
  breadth.kept = 1;
  List(state, legal, listed_, breadth);
  return std::ranges::max_element(listed_, {}, &Candidate::score)->plan;
}

}  // namespace ortona
