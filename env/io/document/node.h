// A document, read from TOML or JSON, that remembers where each value came from.
//
// The `As...` functions throw an `InputError` that names the file, line and key.

#ifndef ORTONA_ENV_IO_DOCUMENT_NODE_H_
#define ORTONA_ENV_IO_DOCUMENT_NODE_H_

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "env/base/error.h"
#include "env/base/names.h"
#include "env/board/geometry.h"
#include "env/model/types.h"

namespace ortona {

struct Source {
  std::shared_ptr<const std::string> file;  // Null for a document made in memory.
  int line = 0;
  std::string key;  // Dotted, from the top of the file.
};

class Node {
 public:
  enum class Kind : uint8_t { kNull, kBool, kNumber, kText, kList, kTable };

  // NOLINTBEGIN(google-explicit-constructor): values convert, as in a JSON literal.
  Node() = default;
  Node(bool value) : kind_(Kind::kBool), number_(value ? 1 : 0) {}
  Node(int value) : kind_(Kind::kNumber), number_(value) {}
  Node(double value) : kind_(Kind::kNumber), number_(value) {}
  Node(std::string text) : kind_(Kind::kText), text_(std::move(text)) {}
  Node(std::string_view text) : Node(std::string(text)) {}
  Node(const char* text) : Node(std::string(text)) {}
  // NOLINTEND(google-explicit-constructor)

  static Node List(std::vector<Node> items = {});
  static Node Table(const std::vector<std::pair<std::string, Node>>& entries = {});

  Kind kind() const { return kind_; }
  bool is_null() const { return kind_ == Kind::kNull; }
  bool is_text() const { return kind_ == Kind::kText; }
  bool is_list() const { return kind_ == Kind::kList; }
  bool is_table() const { return kind_ == Kind::kTable; }

  const Source& source() const { return source_; }
  void set_source(Source source) { source_ = std::move(source); }

  // A list's items, or a table's values in the order of `keys()`, which is sorted.
  std::span<const Node> items() const { return items_; }
  std::span<Node> items() { return items_; }
  std::span<const std::string> keys() const { return keys_; }

  const Node* Find(std::string_view key) const;
  Node* Find(std::string_view key);
  Node& Set(std::string_view key, Node value);
  Node Take(std::string_view key);  // Removes it. Null if it was not there.
  void Append(Node item) { items_.push_back(std::move(item)); }

  // Wherever they came from.
  bool operator==(const Node& other) const {
    return kind_ == other.kind_ && number_ == other.number_ && text_ == other.text_ &&
           keys_ == other.keys_ && items_ == other.items_;
  }

  [[noreturn]] void Fail(std::string_view cause) const;

  bool AsBool() const;
  double AsNumber() const;
  double AsNumber(double least, double most) const;
  int AsInt(int least, int most) const;
  Length AsLength(Length least, Length most) const;  // Written in inches.
  Point AsPoint() const;
  DiceSum AsDice() const;
  const std::string& AsText() const;
  std::string AsName() const;  // In lower case.
  std::span<const Node> AsList(size_t least = 0, size_t most = SIZE_MAX) const;
  std::span<const Node> AsOneOrMore() const;
  const Node& AsTable() const;

  // The index of this name among `names`. `what` says what kind of name it is.
  int AsOneOf(std::span<const std::string_view> names, std::string_view what = "value") const;
  template <typename Enum>
  Enum As() const {
    return static_cast<Enum>(AsOneOf(kNames<Enum>));
  }

 private:
  void Expect(Kind kind, std::string_view what) const;

  Kind kind_ = Kind::kNull;
  double number_ = 0;
  std::string text_;
  std::vector<Node> items_;
  std::vector<std::string> keys_;
  Source source_;
};

// The candidate that `name` is most likely a slip for, or nothing.
std::string_view Closest(std::string_view name, std::span<const std::string_view> candidates);

// Such as `unknown weapon "rifel"; did you mean "rifle"?`.
std::string Unknown(std::string_view what, std::string_view name,
                    std::span<const std::string_view> candidates);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_DOCUMENT_NODE_H_
