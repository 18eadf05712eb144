// TOML and JSON, to and from `Node`. All throw `InputError`.

#ifndef ORTONA_ENV_IO_DOCUMENT_FORMATS_H_
#define ORTONA_ENV_IO_DOCUMENT_FORMATS_H_

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "env/io/document/node.h"

namespace ortona {

inline constexpr size_t kMaxFileBytes = size_t{4} << 20;
inline constexpr int kMaxNesting = 32;

// Keys come out in lower case. `file` is the name that errors give.
Node ParseToml(std::string_view text, const std::string& file);

Node ParseJson(std::string_view text, const std::string& file = "");
std::string ToJson(const Node& node);

// Never leaves half a file: the old one stays until the new one is whole. It writes through
// links, pipes and devices, keeps the mode, and refuses a file that is read-only.
void WriteFile(const std::filesystem::path& path, std::string_view bytes);

// Refuses a file of more than `most` bytes.
std::string ReadFile(const std::filesystem::path& path, size_t most);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_DOCUMENT_FORMATS_H_
