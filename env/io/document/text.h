// Turns the bytes of a user's file into text.

#ifndef ORTONA_ENV_IO_DOCUMENT_TEXT_H_
#define ORTONA_ENV_IO_DOCUMENT_TEXT_H_

#include <string>

namespace ortona {

// Gives UTF-8 with no byte order mark. Throws `InputError`, which names `file`.
using Decoder = std::string (*)(const std::string& bytes, const std::string& file);

// By itself the library reads UTF-8 only. The Python package sets a decoder for other encodings.
// Call it before any file is read.
void SetDecoder(Decoder decoder);

std::string AsUtf8(const std::string& bytes, const std::string& file);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_DOCUMENT_TEXT_H_
