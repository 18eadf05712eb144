#include "env/io/document/text.h"

#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "env/base/error.h"

namespace ortona {
namespace {

std::string OnlyUtf8(const std::string& bytes, const std::string& file) {
  try {
    static_cast<void>(nlohmann::json(bytes).dump());  // It refuses what is not UTF-8.
  } catch (const nlohmann::json::type_error&) {
    throw InputError(absl::StrCat(file, ": this is not UTF-8 text; save it as UTF-8 TOML or CSV"));
  }
  return std::string(absl::StripPrefix(bytes, "\xEF\xBB\xBF"));
}

Decoder& CurrentDecoder() {
  static Decoder decoder = OnlyUtf8;
  return decoder;
}

}  // namespace

void SetDecoder(Decoder decoder) { CurrentDecoder() = decoder; }

std::string AsUtf8(const std::string& bytes, const std::string& file) {
  return CurrentDecoder()(bytes, file);
}

}  // namespace ortona
