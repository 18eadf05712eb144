// Hands out the numbers of one array of a file of samples, in order.

#ifndef ORTONA_AGENTS_TRAINING_SELF_PLAY_TAP_H_
#define ORTONA_AGENTS_TRAINING_SELF_PLAY_TAP_H_

#include <cmath>
#include <filesystem>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "agents/inference/weights.h"
#include "agents/second/weights.h"
#include "env/base/error.h"

namespace ortona {

// The file outlives it. All of it throws `InputError`.
class Tap {
 public:
  Tap(const ArrayFile& file, const std::string& name, const std::filesystem::path& path)
      : refusal_(path.string() + ": its array " + name + " is missing or damaged") {
    const auto found = file.arrays.find(name);
    if (found == file.arrays.end()) throw InputError(refusal_);
    left_ = found->second.values;
  }
  // These two move the columns of a network's inputs to today's places.
  Tap(const ArrayFile& file, const std::string& name, InputKind kind,
      const std::filesystem::path& path)
      : Tap(file, name, path) {
    const Array& stored = file.arrays.at(name);
    const std::vector<int> columns = ColumnsOf(file, kind, path);
    if (stored.shape.size() != 2 || stored.shape[1] != std::ssize(columns))
      throw InputError(refusal_);
    moved_ = Rearranged(stored, columns, kind);
    left_ = moved_.values;
  }
  Tap(const ArrayFile& file, Sheet sheet, const std::filesystem::path& path)
      : Tap(file, std::string(Name(sheet)), path) {
    moved_ = WithTodaysColumns(file.arrays.at(std::string(Name(sheet))), file, sheet, path);
    left_ = moved_.values;
  }

  bool empty() const { return left_.empty(); }
  std::span<const float> Take(size_t count) {
    if (count > left_.size()) throw InputError(refusal_);
    return std::exchange(left_, left_.subspan(count)).first(count);
  }
  std::vector<float> Rows(size_t rows, size_t width) {
    const std::span<const float> taken = Take(rows * width);
    return {taken.begin(), taken.end()};
  }
  float One() { return Take(1)[0]; }
  int Whole(int least, int most) {
    const float value = One();
    if (value < static_cast<float>(least) || value > static_cast<float>(most) ||
        value != std::floor(value))
      throw InputError(refusal_);
    return static_cast<int>(value);
  }
  std::vector<int> Wholes(int count, int least, int most) {
    std::vector<int> numbers(count);
    for (int& number : numbers) number = Whole(least, most);
    return numbers;
  }

 private:
  std::string refusal_;
  Array moved_;
  std::span<const float> left_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_TRAINING_SELF_PLAY_TAP_H_
