#include "tests/support/games.h"

#include <stdexcept>

#include "env/io/document/formats.h"
#include "env/io/load.h"

namespace ortona {

std::filesystem::path SourceFile(std::string_view relative) {
  return std::filesystem::path(ORTONA_SOURCE_DIR) / relative;
}

const Library& Shipped() {
  static const Library kLibrary(SourceFile("configs"));
  return kLibrary;
}

std::shared_ptr<const Game> GameFrom(std::string_view name_or_toml) {
  const bool is_toml = name_or_toml.find('=') != std::string_view::npos;
  const auto game =
      LoadGame(Shipped(), is_toml ? ParseToml(name_or_toml, "test.toml") : Node(name_or_toml));
  if (!game.ok()) throw std::runtime_error(std::string(game.status().message()));
  return *game;
}

}  // namespace ortona
