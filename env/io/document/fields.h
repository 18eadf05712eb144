// Reads the keys of a table, and refuses any that nobody asked for.
//
//   Fields fields(node);
//   mission.turns = fields.Int("turns", 1, kMaxTurns, 6);
//   fields.Finish();

#ifndef ORTONA_ENV_IO_DOCUMENT_FIELDS_H_
#define ORTONA_ENV_IO_DOCUMENT_FIELDS_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "env/io/document/node.h"

namespace ortona {

inline constexpr size_t kLongestName = 80;

// One line of text that people will see.
std::string AsLabel(const Node& node);

class Fields {
 public:
  explicit Fields(const Node& table) : table_(table.AsTable()) {}

  const Node& node() const { return table_; }

  // `key` must outlive this object.
  const Node* Optional(std::string_view key);
  const Node& operator[](std::string_view key);

  bool Flag(std::string_view key, bool fallback = false);
  int Int(std::string_view key, int least, int most, int fallback);
  double Number(std::string_view key, double least, double most, double fallback);
  std::string Label(std::string_view key, std::string_view fallback);
  // Empty if the key is absent.
  std::span<const Node> List(std::string_view key, size_t most);

  template <typename Enum>
  Enum Choice(std::string_view key, Enum fallback) {
    const Node* value = Optional(key);
    return value != nullptr ? value->As<Enum>() : fallback;
  }

  bool WasAsked(std::string_view key) const;
  void Finish() const;

 private:
  const Node& table_;
  std::vector<std::string_view> asked_;
};

// Reads the table `key` with `read(fields)`, and finishes it.
template <typename Read>
void Section(Fields& parent, std::string_view key, Read read) {
  Fields fields(parent[key]);
  read(fields);
  fields.Finish();
}

// `name`, or else `name 2`, `name 3`...: the first that is not `taken`, which it joins.
std::string UniqueName(const std::string& name, std::vector<std::string>& taken);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_DOCUMENT_FIELDS_H_
