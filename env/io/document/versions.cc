#include "env/io/document/versions.h"

#include "absl/strings/str_cat.h"

namespace ortona {

void BringUpToDate(Node& document, std::string_view kind, std::span<const Migration> chain) {
  const int newest_version = 1 + static_cast<int>(chain.size());
  const std::string wanted(kind);
  document.AsTable();
  const Node found = document.Take("kind");
  const Node version = document.Take("version");
  if (found.is_null() || version.is_null()) {
    document.Fail(absl::StrCat("the file must start with kind = \"", wanted,
                               "\" and version = ", newest_version));
  }
  if (found.AsName() != kind) {
    found.Fail(
        absl::StrCat("expected a file of kind \"", wanted, "\", found \"", found.AsText(), "\""));
  }
  if (version.AsInt(1, 1'000'000) > newest_version) {
    version.Fail(absl::StrCat("this Ortona reads ", wanted, " files up to version ", newest_version,
                              "; upgrade it"));
  }
  for (const Migration& migrate : chain.subspan(version.AsInt(1, newest_version) - 1))
    migrate(document);
}

}  // namespace ortona
