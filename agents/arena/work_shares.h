// Deals numbered jobs to the members of a `ThreadPool`. Each starts on a share of its own, whose
// data then stays in its cache, and goes on to take from the far ends of the others'.

#ifndef ORTONA_AGENTS_ARENA_WORK_SHARES_H_
#define ORTONA_AGENTS_ARENA_WORK_SHARES_H_

#include <algorithm>
#include <atomic>
#include <vector>

#include "env/board/lattice.h"

namespace ortona {

class WorkShares {
 public:
  explicit WorkShares(int members) : shares_(members) {}

  // Before the members start.
  void Deal(int jobs) {
    const auto members = static_cast<int>(shares_.size());
    for (int member = 0; member < members; ++member)
      shares_[member].left = {jobs * member / members, jobs * (member + 1) / members};
  }

  // Some jobs for that member, or none once all are taken.
  Run Take(int member) {
    if (shares_.size() == 1) return shares_[0].left.exchange({0, 0});
    for (size_t turn = 0; turn < shares_.size(); ++turn) {
      std::atomic<Run>& share = shares_[(member + turn) % shares_.size()].left;
      for (Run left = share; left.first < left.end;) {
        const int count = std::max(1, (left.end - left.first) / 4);
        const int cut = turn == 0 ? left.first + count : left.end - count;
        const Run front{left.first, cut};
        const Run back{cut, left.end};
        if (share.compare_exchange_weak(left, turn == 0 ? back : front))
          return turn == 0 ? front : back;
      }
    }
    return {0, 0};
  }

 private:
  struct alignas(64) Share {
    std::atomic<Run> left;
  };

  std::vector<Share> shares_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_ARENA_WORK_SHARES_H_
