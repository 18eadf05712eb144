// Loading a game.
//
//   const Library library("configs");
//   absl::StatusOr<std::shared_ptr<const Game>> game = LoadGame(library, "village");
//
// A table changes parts of a scenario as a file would:
//
//   LoadGame(library, Node::Table({{"extend", "village"}, {"mission", "attrition"}}));

#ifndef ORTONA_ENV_IO_LOAD_H_
#define ORTONA_ENV_IO_LOAD_H_

#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "env/io/document/node.h"
#include "env/io/scenario/library.h"
#include "env/model/game.h"

namespace ortona {

// `scenario` is a shipped name, a path or a table. An error has a line for each mistake, with its
// file, line and cause.
absl::StatusOr<std::shared_ptr<const Game>> LoadGame(const Library& library, const Node& scenario);

// Builds a game again from its `Scenario::expanded`. Opens no file.
absl::StatusOr<std::shared_ptr<const Game>> RestoreGame(std::string_view expanded);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_LOAD_H_
