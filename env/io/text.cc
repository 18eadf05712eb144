#include "env/io/text.h"

#include <bit>
#include <cstdint>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "env/base/error.h"

namespace ortona {
namespace {

// Bytes 0x80 to 0x9F of Windows-1252. All others are their own code points.
constexpr std::u16string_view kWindowsLetters =
    u"\u20AC\uFFFD\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160\u2039\u0152\uFFFD\u017D"
    u"\uFFFD\uFFFD\u2018\u2019\u201C\u201D\u2022\u2013\u2014\u02DC\u2122\u0161\u203A\u0153\uFFFD"
    u"\u017E\u0178";

// A path is the standard library's one converter that is not deprecated.
std::string Narrowed(const std::u16string& wide, const std::string& file) {
  try {
    const std::u8string narrow = std::filesystem::path(wide).u8string();
    return {narrow.begin(), narrow.end()};
  } catch (const std::filesystem::filesystem_error&) {
    throw InputError(absl::StrCat(file, ": damaged UTF-16 text; save the file as UTF-8"));
  }
}

bool IsUtf8(std::string_view bytes) {
  for (size_t at = 0; at < bytes.size();) {
    const int length = std::countl_one(static_cast<uint8_t>(bytes[at++]));
    if (length == 1 || length > 4) return false;
    for (int i = 1; i < length; ++i, ++at) {
      if (at == bytes.size() || std::countl_one(static_cast<uint8_t>(bytes[at])) != 1) return false;
    }
  }
  return true;
}

}  // namespace

std::string AsUtf8(std::string_view bytes, const std::string& file) {
  std::u16string wide;
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    const size_t high = bytes.starts_with("\xFE\xFF") ? 0 : 1;
    for (size_t i = 2; i + 1 < bytes.size(); i += 2) {
      wide += static_cast<char16_t>(static_cast<uint8_t>(bytes[i + high]) << 8 |
                                    static_cast<uint8_t>(bytes[i + 1 - high]));
    }
    return Narrowed(wide, file);
  }
  if (bytes.substr(0, 64).find('\0') != std::string_view::npos) {
    throw InputError(
        absl::StrCat(file, ": this is not text that Ortona reads; save it as UTF-8 TOML or CSV"));
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) return std::string(bytes.substr(3));
  if (IsUtf8(bytes)) return std::string(bytes);
  for (const uint8_t byte : bytes)
    wide += byte >= 0x80 && byte < 0xA0 ? kWindowsLetters[byte - 0x80] : char16_t{byte};
  return Narrowed(wide, file);
}

}  // namespace ortona
