#include <gtest/gtest.h>

#include "env/base/error.h"
#include "env/io/document/formats.h"
#include "tests/fuzz/targets.h"
#include "tests/support/games.h"

namespace ortona {
namespace {

constexpr int kMutants = 150;

class Fuzz : public testing::TestWithParam<FuzzTarget> {
 protected:
  // Whether it was accepted.
  bool Survives(const std::string& input) {
    try {
      GetParam().run(input);
    } catch (const InputError& error) {
      EXPECT_STRNE(error.what(), "");
      return false;
    }
    return true;
  }
};
INSTANTIATE_TEST_SUITE_P(, Fuzz, testing::ValuesIn(FuzzTargets().begin(), FuzzTargets().end()),
                         testing::PrintToStringParamName());

TEST_P(Fuzz, SeedsAreAcceptedAndTheirMutantsPlayOrAreRefused) {
  const std::vector<std::string> seeds = GetParam().seeds();
  for (const std::string& seed : seeds) EXPECT_NO_THROW(GetParam().run(seed));
  Random random(1);
  int accepted = 0;
  for (int i = 0; i < kMutants; ++i)
    accepted += Survives(Mutated(seeds[i % seeds.size()], random)) ? 1 : 0;
  EXPECT_GT(accepted, 0);
}

// Each is named after its target and its fault.
TEST_P(Fuzz, WhatOnceCrashedNoLongerDoes) {
  for (const auto& file : std::filesystem::directory_iterator(SourceFile("tests/fuzz/findings"))) {
    if (file.path().filename().string().starts_with(GetParam().name)) {
      EXPECT_NO_THROW(Survives(ReadFile(file, kMaxFileBytes))) << file;
    }
  }
}

}  // namespace
}  // namespace ortona
