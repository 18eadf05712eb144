// Text as editors and spreadsheets save it.

#ifndef ORTONA_ENV_IO_TEXT_H_
#define ORTONA_ENV_IO_TEXT_H_

#include <string>
#include <string_view>

namespace ortona {

// Takes UTF-8, UTF-16 with a byte order mark, or else Windows-1252. Gives UTF-8 with no mark.
// Throws `InputError`, which names `file`.
std::string AsUtf8(std::string_view bytes, const std::string& file);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_TEXT_H_
