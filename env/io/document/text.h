// Turns the bytes of a user's file into text.

#ifndef ORTONA_ENV_IO_DOCUMENT_TEXT_H_
#define ORTONA_ENV_IO_DOCUMENT_TEXT_H_

#include <string>
#include <string_view>

namespace ortona {

// Gives UTF-8 with no byte order mark. Throws `InputError`, which names `file`.
using Decoder = std::string (*)(const std::string& bytes, const std::string& file);

// By itself the library reads UTF-8 only. The Python package sets a decoder for other encodings.
// Call it before any file is read.
void SetDecoder(Decoder decoder);

std::string AsUtf8(const std::string& bytes, const std::string& file);

// By their suffixes.
bool IsWorkbook(std::string_view file);
bool IsBuildersList(std::string_view file);

// Gives a workbook's army as CSV, and a builder's as JSON. That is for `edition`, or for the list's
// own if it is 0. Throws `InputError`, which names `file`.
using Importer = std::string (*)(const std::string& bytes, const std::string& file, int edition);

// The library has none of its own. The Python package sets one, as it sets a decoder.
void SetImporter(Importer importer);

std::string Imported(const std::string& bytes, const std::string& file, int edition);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_DOCUMENT_TEXT_H_
