#include <array>

#include "absl/strings/ascii.h"
#include "tests/fuzz/targets.h"

namespace ortona {
namespace {

constexpr std::array kNumbers = {"0",  "1",  "2",  "3",   "-1",  "0.01",  "0.5", "4",
                                 "5",  "7",  "8",  "12",  "16",  "31",    "32",  "33",
                                 "64", "96", "99", "255", "256", "65535", "1e10"};

struct Span {
  size_t at;
  size_t size;
};

// The run of letters that pass `is_part`, from some place on.
template <typename IsPart>
Span AnyRun(const std::string& text, Random& random, IsPart is_part) {
  auto at = static_cast<size_t>(random.Below(static_cast<int>(text.size())));
  while (at + 1 < text.size() && !is_part(text[at])) ++at;
  size_t end = at + 1;
  while (at > 0 && is_part(text[at - 1])) --at;
  while (end < text.size() && is_part(text[end])) ++end;
  return {at, end - at};
}

}  // namespace

std::string Mutated(std::string text, Random& random) {
  if (text.empty()) return text;
  const int kind = random.Below(8);
  const auto is_part = [&](char letter) {
    if (kind < 4) return absl::ascii_isdigit(letter);
    if (kind == 4) return absl::ascii_isalpha(letter) || letter == '_';
    if (kind == 5) return letter != '"' && letter != '\'';
    return letter != '\n' && letter != '{' && letter != '}';
  };
  const Span old = AnyRun(text, random, is_part);
  const Span other = AnyRun(text, random, is_part);
  const std::string fresh = kind < 3    ? kNumbers[random.Below(kNumbers.size())]
                            : kind == 7 ? ""
                                        : text.substr(other.at, other.size);
  return text.replace(old.at, old.size, fresh);
}

}  // namespace ortona
