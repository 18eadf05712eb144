#include <cerrno>
#include <fstream>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "env/io/formats.h"

namespace ortona {
namespace {

[[noreturn]] void Fail(const std::filesystem::path& path, std::string_view verb,
                       const std::string& cause) {
  throw InputError(absl::StrCat(path.string(), ": cannot ", std::string(verb), " it: ", cause));
}

std::string LastError() { return std::generic_category().message(errno); }

}  // namespace

std::string ReadFile(const std::filesystem::path& path, size_t most) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (error) Fail(path, "read", error.message());
  if (size > most)
    Fail(path, "read", absl::StrCat("it is larger than the limit of ", most >> 20, " MB"));
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary)
           .read(bytes.data(), static_cast<std::streamsize>(size))) {
    Fail(path, "read", LastError());
  }
  return bytes;
}

void WriteFile(const std::filesystem::path& path, std::string_view bytes) {
  const std::filesystem::path partial = path.string() + ".partial";
  std::ofstream out(partial, std::ios::binary);
  out.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  out.close();
  std::error_code error(out ? 0 : errno, std::generic_category());
  if (out) std::filesystem::rename(partial, path, error);
  if (out && !error) return;
  const std::string cause = error.message();
  std::filesystem::remove(partial, error);
  Fail(path, "write", cause);
}

}  // namespace ortona
