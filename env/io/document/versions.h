// The `kind` and `version` that every document starts with, and the migrations that bring an older
// one up to date. Readers then know only the newest version.

#ifndef ORTONA_ENV_IO_DOCUMENT_VERSIONS_H_
#define ORTONA_ENV_IO_DOCUMENT_VERSIONS_H_

#include <functional>
#include <span>
#include <string_view>

#include "env/io/document/node.h"

namespace ortona {

// Changes a document of one version into the next. Throws `InputError`.
using Migration = std::function<void(Node& document)>;

// Checks and removes the header, and runs the migrations that the document has yet to pass.
// The first of `chain` is from version 1 to 2, and the newest version is the one after its last.
void BringUpToDate(Node& document, std::string_view kind, std::span<const Migration> chain = {});

}  // namespace ortona

#endif  // ORTONA_ENV_IO_DOCUMENT_VERSIONS_H_
