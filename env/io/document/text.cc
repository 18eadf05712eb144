#include "env/io/document/text.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "absl/strings/match.h"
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

std::string NoImport(const std::string&, const std::string& file, int) {
  throw InputError(absl::StrCat(
      file,
      ": only the Python package reads this sort of file; make TOML of it with `ortona convert`"));
}

Importer& CurrentImporter() {
  static Importer importer = NoImport;
  return importer;
}

bool HasSuffix(std::string_view file, std::initializer_list<const char*> suffixes) {
  return std::ranges::any_of(suffixes, [name = std::string(file)](const char* suffix) {
    return absl::EndsWithIgnoreCase(name, suffix);
  });
}

}  // namespace

bool IsWorkbook(std::string_view file) { return HasSuffix(file, {".xlsx", ".ods"}); }
bool IsBuildersList(std::string_view file) { return HasSuffix(file, {".json", ".ros", ".rosz"}); }

void SetImporter(Importer importer) { CurrentImporter() = importer; }

std::string Imported(const std::string& bytes, const std::string& file, int edition) {
  return CurrentImporter()(bytes, file, edition);
}

void SetDecoder(Decoder decoder) { CurrentDecoder() = decoder; }

std::string AsUtf8(const std::string& bytes, const std::string& file) {
  return CurrentDecoder()(bytes, file);
}

}  // namespace ortona
