#include "agents/search/courses.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "env/play/step.h"

namespace ortona {

Courses::Courses(Lines& lines, const State& state, const ActionList& legal,
                 std::span<const float> logits, Reach reach)
    : lines_(lines), reach_(reach) {
  Branch(state, legal, logits, nullptr, 0);
}

void Courses::Branch(const State& state, const ActionList& legal, std::span<const float> logits,
                     const Course* before, float priority) {
  const float top = std::ranges::max(logits);
  const float so_far = before == nullptr ? 0 : before->logit;
  std::vector<int> likely;
  for (int index = 0; index < legal.size(); ++index) {
    if (so_far + (logits[index] - top) < reach_.floor) continue;
    likely.push_back(index);
  }
  std::ranges::stable_sort(likely, std::greater(), [&](int index) { return logits[index]; });
  std::array<float, 4> alike{};  // Words, units, spots and openings.
  for (const int index : likely) {
    const Action action = legal[index];
    const int kind = IsWord(action)                          ? 0
                     : IsUnit(action)                        ? 1
                     : IsSpot(lines_.game().board(), action) ? 2
                                                             : 3;
    const float behind = logits[index] - top;
    open_.emplace(priority + behind - reach_.variety * std::log2(++alike[kind]),
                  Course{&state, action, so_far + behind, before});
  }
}

const Course& Courses::Next() {
  while (true) {
    const auto likeliest = open_.extract(open_.begin());
    const Course& course = taken_.emplace_back(likeliest.mapped());
    if (!reach_.is_whole) return course;
    State after = *course.state;
    Dice none = Dice::Given({});
    if (Step(lines_.game(), after, course.action, none) != StepResult::kDone || after.is_over() ||
        BeatOf(after) != BeatOf(*course.state) || after.to_move() != course.state->to_move())
      return course;
    ActionList legal;
    ListLegalActions(lines_.game(), after, legal);
    std::vector<float> logits;
    lines_.Score(after, legal, logits);
    Branch(states_.emplace_back(after), legal, logits, &course, likeliest.key());
  }
}

}  // namespace ortona
