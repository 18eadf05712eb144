// Some malformed input trips toml++'s assertions just before it reports a parse
// error. They would abort, or under NDEBUG become assumptions, so they are off.
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)

#include <toml++/toml.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "env/io/formats.h"

namespace ortona {
namespace {

// toml++ recurses on dotted keys, and sets no limit of its own.
constexpr int kMostDotsInLine = 500;

void RefuseDeepKeys(std::string_view text, const std::string& file) {
  int line = 1;
  int dots = 0;
  for (const char letter : text) {
    if (letter == '\n') {
      ++line;
      dots = 0;
    } else if (letter == '.' && ++dots > kMostDotsInLine) {
      throw InputError(absl::StrCat(file, ":", line, ": more than ", kMostDotsInLine,
                                    " dots in one line; split it"));
    }
  }
}

std::string FromUtf16(std::string_view bytes, const std::string& file) {
  const size_t high = bytes.starts_with("\xFE\xFF") ? 0 : 1;
  std::u16string wide;
  for (size_t i = 2; i + 1 < bytes.size(); i += 2) {
    wide += static_cast<char16_t>(static_cast<uint8_t>(bytes[i + high]) << 8 |
                                  static_cast<uint8_t>(bytes[i + 1 - high]));
  }
  try {
    // A path is the standard library's one converter that is not deprecated.
    const std::u8string narrow = std::filesystem::path(wide).u8string();
    return {narrow.begin(), narrow.end()};
  } catch (const std::filesystem::filesystem_error&) {
    throw InputError(absl::StrCat(file, ": damaged UTF-16 text; save the file as UTF-8"));
  }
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
  RefuseDeepKeys(text, file);
  try {
    return NodeFrom(toml::parse(text), {.file = std::make_shared<std::string>(file)}, 0);
  } catch (const toml::parse_error& error) {
    throw InputError(
        absl::StrCat(file, ":", error.source().begin.line, ": ", std::string(error.description())));
  }
}

Node ParseTomlFile(const std::string& bytes, const std::string& file) {
  const bool is_utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  return ParseToml(is_utf16 ? FromUtf16(bytes, file) : bytes, file);
}

Node ReadTomlFile(const std::filesystem::path& path) {
  return ParseTomlFile(ReadFile(path, kMaxFileBytes), path.string());
}

}  // namespace ortona
