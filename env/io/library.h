// Follows the references between scenario files.
//
// A part (ruleset, map, army, mission) is the name of a shipped file, the path
// of a user's, or a table written in place; any of them may `extend` another.
// An army may be a spreadsheet. A scenario or map may also be "generated:SEED".
// Expanding a scenario gives one document that refers to nothing outside itself.

#ifndef ORTONA_ENV_IO_LIBRARY_H_
#define ORTONA_ENV_IO_LIBRARY_H_

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "env/io/node.h"

namespace ortona {

// Of scenarios and all their parts.
inline constexpr int kScenarioVersion = 1;

class Library {
 public:
  // `root` is the shipped configs/ folder.
  explicit Library(std::filesystem::path root) : root_(std::move(root)) {}

  // One that opens no file of the user's. A path stands for whichever of `files` has its last
  // part for a name.
  using Files = std::map<std::string, std::string>;
  Library(std::filesystem::path root, Files files)
      : root_(std::move(root)), files_(std::move(files)) {}

  const std::filesystem::path& root() const { return root_; }

  // The names of the shipped files of a kind, such as "scenario".
  std::vector<std::string> Shipped(std::string_view kind) const;

  // `reference` is a name, a path or a table. Throws `InputError`.
  Node ExpandScenario(const Node& reference) const;
  Node ExpandPart(std::string_view kind, const Node& reference) const;

 private:
  class Expansion;

  std::filesystem::path root_;
  std::optional<Files> files_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_IO_LIBRARY_H_
