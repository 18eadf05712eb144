#include "agents/training/buffer.h"

#include <gtest/gtest.h>

#include <map>

namespace ortona {
namespace {

// Their values count up from `first`.
std::vector<Sample> Numbered(int first, int count) {
  std::vector<Sample> samples(count);
  for (Sample& sample : samples) sample.value = static_cast<float>(first++);
  return samples;
}

TEST(Buffer, NoSampleComesAgainBeforeAllHaveCome) {
  Buffer buffer("unused", "");
  for (int file = 0; file < 4; ++file) buffer.Add(std::to_string(file), Numbered(40 * file, 40));
  std::map<float, int> times;
  for (int round = 0; round < 15; ++round) {
    const std::vector<const Sample*> drawn = buffer.Draw(32, 8);
    ASSERT_EQ(drawn.size(), 32);
    EXPECT_EQ(drawn[7]->value, drawn[0]->value + 7);
    for (const Sample* sample : drawn) EXPECT_EQ(++times[sample->value], round / 5 + 1);
  }
  EXPECT_EQ(times.size(), 160);
}

TEST(Buffer, ASmallOneGoesRoundAgain) {
  Buffer buffer("unused", "");
  buffer.Add("empty", {});
  buffer.Add("few", Numbered(0, 3));
  std::map<float, int> times;
  for (const Sample* sample : buffer.Draw(30, 8)) ++times[sample->value];
  EXPECT_EQ(times, (std::map<float, int>{{0, 10}, {1, 10}, {2, 10}}));
}

}  // namespace
}  // namespace ortona
