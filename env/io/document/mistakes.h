// Gathers the mistakes in a document, so that they are reported together.
//
//   Mistakes mistakes;
//   for (const Node& entry : entries) mistakes.Read(entry, [&](const Node& it) { Add(it); });
//   mistakes.ThrowIfAny();

#ifndef ORTONA_ENV_IO_DOCUMENT_MISTAKES_H_
#define ORTONA_ENV_IO_DOCUMENT_MISTAKES_H_

#include <deque>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "env/io/document/node.h"

namespace ortona {

// What `Node::Fail` throws. It has a line for each of `sources`.
class NodeError : public InputError {
 public:
  NodeError(const std::string& message, std::vector<Source> sources)
      : InputError(message), sources_(std::move(sources)) {}

  const std::vector<Source>& sources() const { return sources_; }

 private:
  std::vector<Source> sources_;
};

// Such as `mine.toml:9: units.from: ` and then `cause`, in one line.
std::string MessageAt(const Source& source, std::string_view cause);

class Mistakes {
 public:
  // Notes the `InputError` that `read` throws, if any. Returns whether it ran to its end.
  bool Try(const std::function<void()>& read);

  // Calls `read` on `table`. After a mistake it calls it again on a copy without the key at fault,
  // or with that key as `usual` has it, unless the other keys depend on that one. Returns the
  // table that was read to its end, which lives as long as this object, or else null.
  const Node* Read(const Node& table, const std::function<void(const Node&)>& read,
                   const std::function<Node()>& usual = nullptr);

  void Add(const Node& node, std::string_view cause);

  // A part that could not be read is left null. Whatever depends on it goes unchecked.
  bool IsGap(const Node& part) const { return part.is_null() && !empty(); }

  bool empty() const { return lines_.empty(); }

  // Throws one `InputError`, with a line for each mistake.
  void ThrowIfAny() const;

 private:
  void Note(std::string_view message);
  bool IsFull() const;

  std::vector<std::string> lines_;
  std::deque<Node> copies_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_IO_DOCUMENT_MISTAKES_H_
