// Follows the references between scenario files.
//
// A part (ruleset, map, army, mission) is the name of a shipped file, the path
// of a user's, or a table written in place; any of them may `extend` another.
// An army may be a spreadsheet or an army builder's list, and a scenario whose
// rules name no edition takes that of its armies. A scenario or map may also be "generated:SEED".
// Expanding a scenario gives one document that refers to no other file.

#ifndef ORTONA_ENV_IO_SCENARIO_LIBRARY_H_
#define ORTONA_ENV_IO_SCENARIO_LIBRARY_H_

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "env/io/document/node.h"

namespace ortona {

class Mistakes;

// Of scenarios and all their parts.
inline constexpr int kScenarioVersion = 1;

inline constexpr std::string_view kDefaultRuleset = "first_edition";

class Library {
 public:
  // `root` is the shipped configs/ folder.
  explicit Library(std::filesystem::path root) : root_(std::move(root)) {}

  // One that opens no file of the user's. A path in one of `files` stands for the one that has
  // the same last part. It is an error if two paths would stand for one file, or one for two.
  using Files = std::map<std::string, std::string>;
  Library(std::filesystem::path root, Files files)
      : root_(std::move(root)), files_(std::move(files)) {}

  // A copy that reads and decodes each of the user's files only the first time that it is needed.
  Library Remembering() const;

  const std::filesystem::path& root() const { return root_; }

  // The names of the shipped files of a kind, such as "scenario".
  std::vector<std::string> Shipped(std::string_view kind) const;

  // `reference` is a name, a path or a table. A builder's list is read for `edition`, or for its
  // own if that is 0. Throws `InputError`.
  Node ExpandPart(std::string_view kind, const Node& reference, int edition = 0) const;

  // Goes on after a mistake where it can. A part of a scenario that cannot be read is left null.
  Node ExpandPart(std::string_view kind, const Node& reference, Mistakes& mistakes,
                  int edition = 0) const;

 private:
  class Expansion;
  struct Memory;

  bool Remembers(const std::filesystem::path& path) const;
  std::string TextOf(const std::filesystem::path& path, int edition) const;

  std::filesystem::path root_;
  std::optional<Files> files_;
  std::shared_ptr<Memory> memory_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_LIBRARY_H_
