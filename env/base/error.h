// Bad input. Readers throw `InputError`; public functions catch it with
// `Guarded` and return an `absl::Status`.

#ifndef ORTONA_ENV_BASE_ERROR_H_
#define ORTONA_ENV_BASE_ERROR_H_

#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace ortona {

// The message names the cause and, where there is one, the file and line.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <typename Function>
absl::StatusOr<std::invoke_result_t<Function>> Guarded(Function function) {
  try {
    return function();
  } catch (const InputError& error) {
    return absl::InvalidArgumentError(error.what());
  }
}

// The other way round.
template <typename T>
T ValueOrThrow(absl::StatusOr<T> result) {
  if (!result.ok()) throw InputError(std::string(result.status().message()));
  return *std::move(result);
}

}  // namespace ortona

#endif  // ORTONA_ENV_BASE_ERROR_H_
