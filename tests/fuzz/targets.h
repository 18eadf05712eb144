// What is fuzzed. `make fuzz` runs these under libFuzzer, and fuzz_test.cc briefly.

#ifndef ORTONA_TESTS_FUZZ_TARGETS_H_
#define ORTONA_TESTS_FUZZ_TARGETS_H_

#include <ostream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "env/base/random.h"

namespace ortona {

struct FuzzTarget {
  std::string_view name;
  // Throws `InputError` if the input is refused. Anything else that it throws is a finding.
  void (*run)(const std::string& input);
  std::vector<std::string> (*seeds)();
};
inline void PrintTo(const FuzzTarget& target, std::ostream* out) { *out << target.name; }

std::span<const FuzzTarget> FuzzTargets();

// With a number, word or line changed, so that the text mostly still parses.
std::string Mutated(std::string text, Random& random);

}  // namespace ortona

#endif  // ORTONA_TESTS_FUZZ_TARGETS_H_
