#include <gtest/gtest.h>

#include <cstdlib>
#include <new>
#include <vector>

#include "env/observe/incremental_observer.h"
#include "env/play/step.h"
#include "tests/env/play/battery.h"
#include "tests/support/games.h"

namespace {
thread_local long allocations = 0;
}  // namespace

void* operator new(size_t size) {
  ++allocations;
  if (void* memory = std::malloc(size == 0 ? 1 : size)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t) noexcept { std::free(memory); }

namespace ortona {
namespace {

class StepIn : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, StepIn,
                         testing::Values(SourceFile("tests/data/zoo.toml").string(), "ortona",
                                         "barrage", ZooOf("second_edition"), ZooOf("third_edition"),
                                         "extend = 'generated:1'\nrules = 'third_edition'"));

TEST_P(StepIn, AllocatesNothingEvenAsItFillsTheTables) {
  const long at_start = allocations;
  const auto game = GameFrom(GetParam());
  const Observer observer(*game);
  std::vector<float> observation(observer.size());
  IncrementalObserver incremental(observer, observation);
  ASSERT_GT(allocations, at_start);

  const long before = allocations;
  Random random(1);
  ActionList legal;
  for (int seed = 0; seed < 50; ++seed) {
    State state = NewState(*game);
    Dice dice = Dice::Seeded(seed);
    for (ListLegalActions(*game, state, legal); !state.is_over();
         incremental.Show(state, state.to_move())) {
      Step(*game, state, legal[random.Below(legal.size())], dice, legal);
    }
  }
  EXPECT_EQ(allocations, before);
}

}  // namespace
}  // namespace ortona
