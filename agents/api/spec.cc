#include "agents/api/spec.h"

#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"

namespace ortona {
namespace {

// At commas, but for those between double quotes, which are dropped.
std::vector<std::string> SplitOptions(std::string_view text) {
  std::vector<std::string> options(1);
  bool is_quoted = false;
  for (const char letter : text) {
    if (letter == '"') {
      is_quoted = !is_quoted;
    } else if (letter == ',' && !is_quoted) {
      options.emplace_back();
    } else {
      options.back() += letter;
    }
  }
  std::erase(options, "");
  return options;
}

}  // namespace

AgentSpec ParseAgentSpec(std::string_view text) {
  const std::string whole(text);
  const size_t colon = whole.find(':');
  AgentSpec spec{absl::AsciiStrToLower(absl::StripAsciiWhitespace(whole.substr(0, colon))),
                 Node::Table()};
  spec.options.set_source({.key = spec.name});
  if (colon == std::string::npos) return spec;

  for (std::string& option : SplitOptions(whole.substr(colon + 1))) {
    if ((spec.name == "tactician" && option.find('=') == std::string::npos) ||
        absl::EqualsIgnoreCase(absl::StripAsciiWhitespace(option), "v1"))
      option.insert(0, "edition=");
    const size_t equals = option.find('=');
    if (equals == std::string::npos)
      spec.options.Fail("expected options as key=value, found \"" + option + "\"");
    const std::string key =
        absl::AsciiStrToLower(absl::StripAsciiWhitespace(option.substr(0, equals)));
    if (spec.options.Find(key) != nullptr)
      spec.options.Fail("the option " + key + " is given twice");
    const std::string value(absl::StripAsciiWhitespace(option.substr(equals + 1)));
    double number = 0;
    Node& node =
        spec.options.Set(key, absl::SimpleAtod(value, &number) ? Node(number) : Node(value));
    node.set_source({.key = spec.name + ":" + key});
  }
  return spec;
}

}  // namespace ortona
