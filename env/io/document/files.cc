#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "env/io/document/formats.h"

namespace ortona {
namespace {

[[noreturn]] void Fail(const std::filesystem::path& path, std::string_view verb,
                       const std::string& cause) {
  throw InputError(absl::StrCat(path.string(), ": cannot ", std::string(verb), " it: ", cause));
}

std::string LastError() { return std::generic_category().message(errno); }

// Unlike `canonical`, it follows a link to a file that is not there yet.
std::filesystem::path BehindLinks(std::filesystem::path path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  for (int links = 0; links < kMostLinks && is_symlink(path, error); ++links)
    path = path.parent_path() / read_symlink(path, error);
  return path;
}

bool IsStandardOutput(const struct stat& file) {
  struct stat output{};
  return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == file.st_dev &&
         output.st_ino == file.st_ino;
}

// This and `Replace` leave the cause of a failure in `errno`.
bool WriteAndClose(int file, std::string_view bytes) {
  if (file < 0) return false;
  while (!bytes.empty()) {
    const ssize_t count = write(file, bytes.data(), bytes.size());
    if (count < 0) break;
    bytes.remove_prefix(static_cast<size_t>(count));
  }
  return close(file) == 0 && bytes.empty();
}

// Writes under a name that nothing has, and then renames. `old` is the file to replace, or null.
bool Replace(const std::filesystem::path& path, std::string_view bytes, const struct stat* old) {
  const mode_t mode = old != nullptr ? old->st_mode & ALLPERMS : DEFFILEMODE;
  std::string partial;
  int file = -1;
  for (int attempt = 1; file < 0; ++attempt) {
    partial = absl::StrCat(path.string(), ".", attempt, ".partial");
    file = open(partial.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (file < 0 && errno != EEXIST) return false;
  }
  if (old != nullptr) {
    // Some users may not give a file away, and some file systems have no modes.
    [[maybe_unused]] const int refused = fchown(file, old->st_uid, old->st_gid);
    fchmod(file, mode);
  }
  if (WriteAndClose(file, bytes) && std::rename(partial.c_str(), path.c_str()) == 0) return true;
  const int cause = errno;
  unlink(partial.c_str());
  errno = cause;
  return false;
}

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
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) Fail(path, "write", LastError());
  const std::filesystem::path target = BehindLinks(path);
  std::error_code ignored;
  bool is_written = false;
  if (!exists) {
    is_written = Replace(target, bytes, nullptr);
  } else if (IsStandardOutput(old)) {
    is_written = WriteAndClose(dup(STDOUT_FILENO), bytes);
  } else if (!S_ISREG(old.st_mode) || !equivalent(path, target, ignored)) {
    // A pipe, a device, or an open file that has no name.
    is_written = WriteAndClose(open(path.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC), bytes);
  } else {
    is_written = access(target.c_str(), W_OK) == 0 && Replace(target, bytes, &old);
  }
  if (!is_written) Fail(path, "write", LastError());
}

}  // namespace ortona
