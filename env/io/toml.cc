// Some malformed input trips toml++'s assertions just before it reports a parse
// error. They would abort, or under NDEBUG become assumptions, so they are off.
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)

#include <toml++/toml.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "env/io/formats.h"
#include "env/io/text.h"

namespace ortona {
namespace {

// toml++ recurses on dotted keys, and sets no limit of its own.
constexpr int kMostDotsInLine = 500;

// A value takes some hundred times the memory of its text.
constexpr int kMostValues = 100'000;

void RefuseExcess(std::string_view text, const std::string& file) {
  int line = 1;
  int dots = 0;
  int values = 0;
  for (const char letter : text) {
    if (std::string_view(",=[.").find(letter) != std::string_view::npos && ++values > kMostValues)
      throw InputError(absl::StrCat(file, ":", line, ": more than ", kMostValues, " values"));
    if (letter == '\n') {
      ++line;
      dots = 0;
    } else if (letter == '.' && ++dots > kMostDotsInLine) {
      throw InputError(absl::StrCat(file, ":", line, ": more than ", kMostDotsInLine,
                                    " dots in one line; split it"));
    }
  }
}

// For a line that does not parse, the slips that people make most.
std::string_view HintFor(std::string_view text, size_t number) {
  for (; number > 1 && text.find('\n') != std::string_view::npos; --number)
    text.remove_prefix(text.find('\n') + 1);
  const std::string_view line = text.substr(0, text.find('\n'));
  if (line.find("\xE2\x80\x9C") != std::string_view::npos)
    return "; use straight quotes, not curly ones";
  for (size_t at = 1; at + 1 < line.size(); ++at) {
    if (line[at] == ',' && absl::ascii_isdigit(line[at - 1]) && absl::ascii_isdigit(line[at + 1]))
      return "; decimals take a full stop, not a comma";
  }
  return line.find('\\') != std::string_view::npos ? "; write a path with / and not \\" : "";
}

Node NodeFrom(const toml::node& value, Source source, int depth) {
  source.line = static_cast<int>(value.source().begin.line);
  Node node;
  if (value.is_table()) node = Node::Table();
  if (value.is_array()) node = Node::List();
  if (const auto* text = value.as_string()) node = text->get();
  if (const auto* flag = value.as_boolean()) node = flag->get();
  if (const auto* whole = value.as_integer()) node = static_cast<double>(whole->get());
  if (const auto* real = value.as_floating_point()) node = real->get();
  node.set_source(source);
  if (node.is_null()) node.Fail("a date or time is not expected here; put text in quotes");
  if (depth > kMaxNesting) node.Fail("nested too deeply");

  if (const toml::array* list = value.as_array()) {
    for (const toml::node& item : *list) node.Append(NodeFrom(item, source, depth + 1));
  }
  if (const toml::table* table = value.as_table()) {
    for (const auto& [written, item] : *table) {
      const std::string key = absl::AsciiStrToLower(std::string(written.str()));
      Node child = NodeFrom(
          item, {source.file, 0, source.key.empty() ? key : source.key + "." + key}, depth + 1);
      if (node.Find(key) != nullptr) child.Fail("given twice, in different letter cases");
      node.Set(key, std::move(child));
    }
  }
  return node;
}

}  // namespace

Node ParseToml(std::string_view text, const std::string& file) {
  RefuseExcess(text, file);
  try {
    return NodeFrom(toml::parse(text), {.file = std::make_shared<std::string>(file)}, 0);
  } catch (const toml::parse_error& error) {
    const size_t line = error.source().begin.line;
    throw InputError(absl::StrCat(file, ":", line, ": ", std::string(error.description()),
                                  std::string(HintFor(text, line))));
  }
}

Node ParseTomlFile(const std::string& bytes, const std::string& file) {
  return ParseToml(AsUtf8(bytes, file), file);
}

}  // namespace ortona
