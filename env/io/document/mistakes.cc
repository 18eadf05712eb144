#include "env/io/document/mistakes.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace ortona {
namespace {

constexpr size_t kMostMistakes = 30;

// Without one of these, the rest of its table would seem to have mistakes that it has not.
constexpr auto kDecisiveKeys =
    Names("type", "figures", "weapon", "men", "armour", "rank", "at", "aboard", "status", "dead",
          "ranged_on", "he", "flame_hits", "ordnance", "smoke", "indirect_from", "rect", "storeys",
          "spacing");

bool IsFrom(const Node& node, const Source& source) {
  const Source& own = node.source();
  return own.file == source.file && own.line == source.line && own.key == source.key;
}

enum class Removal : uint8_t { kNotFound, kDone, kRefused };

// Takes out the innermost key that holds the value from `source`, or gives it its usual value.
// Nothing depends on a key that `is_unknown`.
Removal PutAside(Node& node, const Source& source, const Node* usual, bool is_unknown) {
  for (size_t i = 0; i < node.items().size(); ++i) {
    Node& item = node.items()[i];
    const std::string key = node.is_table() ? node.keys()[i] : "";
    const Node* other = usual != nullptr ? usual->Find(key) : nullptr;
    if (const Removal inner = PutAside(item, source, other, is_unknown);
        inner != Removal::kNotFound)
      return inner;
    const auto is_at_fault = [&](const Node& it) { return IsFrom(it, source); };
    const bool holds_it =
        is_at_fault(item) || (item.is_list() && std::ranges::any_of(item.items(), is_at_fault));
    if (!node.is_table() || !holds_it) continue;
    if (other != nullptr && *other != item) {
      item = *other;
    } else if (is_unknown || (!item.is_table() && std::ranges::count(kDecisiveKeys, key) == 0)) {
      node.Take(key);
    } else {
      return Removal::kRefused;
    }
    return Removal::kDone;
  }
  return Removal::kNotFound;
}

}  // namespace

std::string MessageAt(const Source& source, std::string_view cause) {
  std::string message;
  if (source.file) absl::StrAppend(&message, *source.file, ":", std::max(1, source.line), ": ");
  if (!source.key.empty()) absl::StrAppend(&message, source.key, ": ");
  message.append(cause);
  std::ranges::replace(message, '\n', ' ');
  return message;
}

bool Mistakes::Try(const std::function<void()>& read) {
  if (IsFull()) return false;
  try {
    read();
    return true;
  } catch (const InputError& error) {
    Note(error.what());
    return false;
  }
}

const Node* Mistakes::Read(const Node& table, const std::function<void(const Node&)>& read,
                           const std::function<Node()>& usual) {
  Node* copy = nullptr;
  Node usual_table;
  for (size_t tries = 0; tries <= kMostMistakes && !IsFull(); ++tries) {
    try {
      read(copy != nullptr ? *copy : table);
      return copy != nullptr ? copy : &table;
    } catch (const NodeError& error) {
      // What is missing from a copy may be what was put aside.
      const bool is_missing = absl::StrContains(error.what(), "missing key \"");
      if (!is_missing || copy == nullptr) Note(error.what());
      if (is_missing) break;
      if (copy == nullptr) {
        copy = &copies_.emplace_back(table);
        if (usual) usual_table = usual();
      }
      const bool is_unknown = absl::StrContains(error.what(), "unknown key \"");
      const auto is_put_aside = [&](const Source& source) {
        return PutAside(*copy, source, &usual_table, is_unknown) == Removal::kDone;
      };
      if (!std::ranges::all_of(error.sources(), is_put_aside)) break;
    } catch (const InputError& error) {
      Note(error.what());
      break;
    }
  }
  return nullptr;
}

void Mistakes::Add(const Node& node, std::string_view cause) {
  Note(MessageAt(node.source(), cause));
}

void Mistakes::ThrowIfAny() const {
  if (empty()) return;
  throw InputError(absl::StrCat(
      absl::StrJoin(lines_, "\n"),
      IsFull() ? absl::StrCat("\nstopped after ", kMostMistakes, " mistakes") : std::string()));
}

void Mistakes::Note(std::string_view message) {
  const std::vector<std::string> lines = absl::StrSplit(std::string(message), '\n');
  for (const std::string& line : lines) {
    if (!IsFull() && std::ranges::find(lines_, line) == lines_.end()) lines_.push_back(line);
  }
}

bool Mistakes::IsFull() const { return lines_.size() >= kMostMistakes; }

}  // namespace ortona
