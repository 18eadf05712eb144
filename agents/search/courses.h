// The ways in which a side may go on with an activation, before a roll or the enemy has a say.

#ifndef ORTONA_AGENTS_SEARCH_COURSES_H_
#define ORTONA_AGENTS_SEARCH_COURSES_H_

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <span>

#include "agents/search/lines.h"

namespace ortona {

// One action, and those that led to it.
struct Course {
  Action First() const { return before == nullptr ? action : before->First(); }

  const State* state;
  Action action;
  float logit;  // Less that of the favourite, and summed over its choices.
  const Course* before = nullptr;
};

// Gives courses one at a time, the likeliest first. They last as long as it does.
class Courses {
 public:
  struct Reach {
    bool is_whole;  // If not, a course is one action.
    float floor;    // Of a course's logit.
    // The logits that it is worth to try another kind of action, and not the second of one kind.
    float variety;
  };

  // `state` outlives it, and `logits` are for `legal`.
  Courses(Lines& lines, const State& state, const ActionList& legal, std::span<const float> logits,
          Reach reach);

  bool empty() const { return open_.empty(); }
  const Course& Next();

 private:
  void Branch(const State& state, const ActionList& legal, std::span<const float> logits,
              const Course* before, float priority);

  Lines& lines_;
  Reach reach_;
  std::multimap<float, Course, std::greater<>> open_;
  std::deque<Course> taken_;
  std::deque<State> states_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_SEARCH_COURSES_H_
