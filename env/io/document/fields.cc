#include "env/io/document/fields.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "env/io/document/mistakes.h"

namespace ortona {

const Node* Fields::Optional(std::string_view key) {
  asked_.push_back(key);
  return table_.Find(key);
}

const Node& Fields::operator[](std::string_view key) {
  if (const Node* value = Optional(key)) return *value;
  std::vector<std::string_view> unasked;
  for (const std::string& other : table_.keys()) {
    if (!WasAsked(other)) unasked.emplace_back(other);
  }
  const std::string_view slip = Closest(key, unasked);
  if (slip.empty()) table_.Fail(absl::StrCat("missing key \"", std::string(key), "\""));
  table_.Find(slip)->Fail(absl::StrCat("missing key \"", std::string(key), "\"; is \"",
                                       std::string(slip), "\" meant to be it?"));
}

bool Fields::Flag(std::string_view key, bool fallback) {
  const Node* value = Optional(key);
  return value != nullptr ? value->AsBool() : fallback;
}

int Fields::Int(std::string_view key, int least, int most, int fallback) {
  const Node* value = Optional(key);
  return value != nullptr ? value->AsInt(least, most) : fallback;
}

double Fields::Number(std::string_view key, double least, double most, double fallback) {
  const Node* value = Optional(key);
  return value != nullptr ? value->AsNumber(least, most) : fallback;
}

std::string Fields::Label(std::string_view key, std::string_view fallback) {
  const Node* value = Optional(key);
  return value != nullptr ? AsLabel(*value) : std::string(fallback);
}

std::string AsLabel(const Node& node) {
  const std::string& text = node.AsText();
  const auto letters =
      std::ranges::count_if(text, [](uint8_t byte) { return (byte & 0xC0U) != 0x80; });
  if (text.empty() || std::cmp_greater(letters, kLongestName) ||
      std::ranges::any_of(text, absl::ascii_iscntrl)) {
    node.Fail(absl::StrCat("expected one line of 1 to ", kLongestName, " characters"));
  }
  return text;
}

std::span<const Node> Fields::List(std::string_view key, size_t most) {
  const Node* value = Optional(key);
  return value != nullptr ? value->AsList(0, most) : std::span<const Node>();
}

bool Fields::WasAsked(std::string_view key) const {
  return std::ranges::find(asked_, key) != asked_.end();
}

void Fields::Finish() const {
  constexpr size_t kMostUnknown = 30;
  std::vector<std::string> lines;
  std::vector<Source> sources;
  for (const std::string& key : table_.keys()) {
    if (WasAsked(key) || lines.size() == kMostUnknown) continue;
    sources.push_back(table_.Find(key)->source());
    lines.push_back(MessageAt(sources.back(), Unknown("key", key, asked_)));
  }
  if (!lines.empty()) throw NodeError(absl::StrJoin(lines, "\n"), std::move(sources));
}

std::string UniqueName(const std::string& name, std::vector<std::string>& taken) {
  std::string unique = name;
  for (int number = 2; std::ranges::find(taken, unique) != taken.end(); ++number) {
    unique = absl::StrCat(name, " ", number);
  }
  return taken.emplace_back(unique);
}

}  // namespace ortona
