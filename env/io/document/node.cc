#include "env/io/document/node.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "env/io/document/mistakes.h"

namespace ortona {
namespace {

constexpr size_t kLongestQuote = 60;
constexpr size_t kMostListed = 12;

// Cuts between characters, so that the message stays valid UTF-8.
std::string Quote(std::string_view text) {
  size_t end = std::min(text.size(), kLongestQuote);
  while (end < text.size() && end > 0 && (static_cast<uint8_t>(text[end]) & 0xC0U) == 0x80) --end;
  return absl::StrCat("\"", std::string(text.substr(0, end)), end < text.size() ? "...\"" : "\"");
}

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t replace = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replace, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

Node Node::List(std::vector<Node> items) {
  Node list;
  list.kind_ = Kind::kList;
  list.items_ = std::move(items);
  return list;
}

Node Node::Table(const std::vector<std::pair<std::string, Node>>& entries) {
  Node table;
  table.kind_ = Kind::kTable;
  for (const auto& [key, value] : entries) table.Set(key, value);
  return table;
}

const Node* Node::Find(std::string_view key) const {
  const auto found = std::lower_bound(keys_.begin(), keys_.end(), key);
  return found != keys_.end() && *found == key ? &items_[found - keys_.begin()] : nullptr;
}

Node* Node::Find(std::string_view key) { return const_cast<Node*>(std::as_const(*this).Find(key)); }

Node& Node::Set(std::string_view key, Node value) {
  if (Node* old = Find(key)) return *old = std::move(value);
  const auto place = keys_.emplace(std::lower_bound(keys_.begin(), keys_.end(), key), key);
  return *items_.insert(items_.begin() + (place - keys_.begin()), std::move(value));
}

Node Node::Take(std::string_view key) {
  Node* found = Find(key);
  if (found == nullptr) return {};
  Node value = std::move(*found);
  const auto index = found - items_.data();
  keys_.erase(keys_.begin() + index);
  items_.erase(items_.begin() + index);
  return value;
}

void Node::Fail(std::string_view cause) const {
  throw NodeError(MessageAt(source_, cause), {source_});
}

void Node::Expect(Kind kind, std::string_view what) const {
  if (kind_ == kind) return;
  const std::array<std::string, 6> found = {
      "nothing", number_ != 0 ? "true" : "false", absl::StrCat(number_), Quote(text_), "a list",
      "a table"};
  Fail(absl::StrCat("expected ", std::string(what), ", found ", found[static_cast<int>(kind_)]));
}

bool Node::AsBool() const {
  Expect(Kind::kBool, "true or false");
  return number_ != 0;
}

double Node::AsNumber() const {
  Expect(Kind::kNumber,
         text_.find(',') != std::string::npos ? "a number, with no decimal comma" : "a number");
  if (!std::isfinite(number_)) Fail("expected a finite number");
  return number_;
}

double Node::AsNumber(double least, double most) const {
  if (AsNumber() < least || number_ > most) {
    Fail(absl::StrCat("expected a number from ", least, " to ", most, ", found ", number_));
  }
  return number_;
}

int Node::AsInt(int least, int most) const {
  const double value = AsNumber();
  if (value != std::floor(value) || value < least || value > most) {
    Fail(absl::StrCat("expected a whole number from ", least, " to ", most, ", found ", value));
  }
  return static_cast<int>(value);
}

Length Node::AsLength(Length least, Length most) const {
  const double length = std::round(AsNumber() * kInch);
  if (length < least || length > most) {
    Fail(absl::StrCat("expected from ", ToInches(least), " to ", ToInches(most), " inches, found ",
                      number_));
  }
  return static_cast<Length>(length);
}

Point Node::AsPoint() const {
  if (!is_list() || items_.size() != 2)
    Fail("expected a point [x, y]; decimals take a full stop, not a comma");
  // Far enough for a shape to overhang the table, and near enough for 32 bits.
  return {items_[0].AsLength(Inches(-24), Inches(120)),
          items_[1].AsLength(Inches(-24), Inches(120))};
}

DiceSum Node::AsDice() const {
  if (kind_ == Kind::kNumber) return {.plus = AsInt(0, 20)};
  std::string text = AsName();
  std::erase(text, ' ');
  const size_t d = text.find('d');
  const size_t plus = std::min(text.find('+'), text.size());
  DiceSum sum{.dice = 1};
  const bool parsed = d < plus && (d == 0 || absl::SimpleAtoi(text.substr(0, d), &sum.dice)) &&
                      absl::SimpleAtoi(text.substr(d + 1, plus - d - 1), &sum.sides) &&
                      (plus == text.size() || absl::SimpleAtoi(text.substr(plus + 1), &sum.plus));
  if (!parsed || sum.dice < 1 || sum.dice > 4 || sum.sides < 2 || sum.sides > 10 || sum.plus < 0 ||
      sum.plus > 8) {
    Fail(absl::StrCat(R"(expected dice such as "D3", "2D6" or "D3+1", up to "4D10+8"; found )",
                      Quote(text_)));
  }
  return sum;
}

const std::string& Node::AsText() const {
  Expect(Kind::kText, "text in quotes");
  return text_;
}

std::string Node::AsName() const {
  return absl::AsciiStrToLower(absl::StripAsciiWhitespace(AsText()));
}

std::span<const Node> Node::AsList(size_t least, size_t most) const {
  Expect(Kind::kList, "a list");
  if (items_.size() < least)
    Fail(absl::StrCat("expected at least ", least, " entries, found ", items_.size()));
  if (items_.size() > most)
    Fail(absl::StrCat("expected at most ", most, " entries, found ", items_.size()));
  return items_;
}

std::span<const Node> Node::AsOneOrMore() const {
  return is_list() ? AsList() : std::span(this, 1);
}

const Node& Node::AsTable() const {
  Expect(Kind::kTable, "a table");
  return *this;
}

int Node::AsOneOf(std::span<const std::string_view> names, std::string_view what) const {
  const std::string name = AsName();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) Fail(Unknown(what, name, names));
  return static_cast<int>(found - names.begin());
}

std::string_view Closest(std::string_view name, std::span<const std::string_view> candidates) {
  std::string_view closest;
  size_t least = std::min<size_t>(3, name.size() / 3 + 1) + 1;
  for (const std::string_view candidate : candidates) {
    const size_t distance =
        EditDistance(name.substr(0, kLongestQuote), candidate.substr(0, kLongestQuote));
    if (distance >= least) continue;
    least = distance;
    closest = candidate;
  }
  return closest;
}

std::string Unknown(std::string_view what, std::string_view name,
                    std::span<const std::string_view> candidates) {
  std::string message = absl::StrCat("unknown ", std::string(what), " ", Quote(name));
  const std::string_view closest = Closest(name, candidates);
  if (!closest.empty()) return absl::StrCat(message, "; did you mean ", Quote(closest), "?");
  if (candidates.empty()) return message;
  const std::vector<std::string> listed(
      candidates.begin(), candidates.begin() + std::min(candidates.size(), kMostListed));
  return absl::StrCat(message, "; choose from ", absl::StrJoin(listed, ", "),
                      candidates.size() > kMostListed ? ", ..." : "");
}

}  // namespace ortona
