// Games for tests to play.

#ifndef ORTONA_TESTS_SUPPORT_GAMES_H_
#define ORTONA_TESTS_SUPPORT_GAMES_H_

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "env/io/scenario/library.h"
#include "env/model/game.h"

namespace ortona {

std::filesystem::path SourceFile(std::string_view relative);
const Library& Shipped();

// A shipped name, or the TOML of a scenario without its header. Throws if it is refused.
std::shared_ptr<const Game> GameFrom(std::string_view name_or_toml);

}  // namespace ortona

#endif  // ORTONA_TESTS_SUPPORT_GAMES_H_
