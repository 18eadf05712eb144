// A fully connected layer, for many rows at once.
//
// Rows and weights are rounded to 16 bits, which errs by about one part in 10,000. Their products
// are then summed exactly, so every processor gives the same bits.

#ifndef ORTONA_AGENTS_SECOND_LINEAR_H_
#define ORTONA_AGENTS_SECOND_LINEAR_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "agents/inference/safetensors.h"

namespace ortona {

// Rows that are padded to whole panels, and start on a cache line.
class Matrix {
 public:
  static constexpr int kPanel = 32;
  static constexpr int Padded(int columns) { return (columns + kPanel - 1) / kPanel * kPanel; }

  // What it held is lost.
  void Resize(int rows, int columns) {
    rows_ = rows;
    stride_ = Padded(columns);
    const size_t panels = static_cast<size_t>(rows) * stride_ / kPanel;
    if (panels_.size() < panels + 1) panels_.resize(panels + 1);
  }
  int rows() const { return rows_; }
  int stride() const { return stride_; }
  float* operator[](ptrdiff_t row) { return panels_[row * stride_ / kPanel].values.data(); }
  const float* operator[](ptrdiff_t row) const {
    return panels_[row * stride_ / kPanel].values.data();
  }

 private:
  struct alignas(64) Panel {
    std::array<float, kPanel> values;
  };

  std::vector<Panel> panels_;
  int rows_ = 0;
  int stride_ = 0;
};

// Some rows to read.
struct RowSpan {
  RowSpan(const float* first, int rows, int stride) : first(first), rows(rows), stride(stride) {}
  RowSpan(const Matrix& matrix)  // NOLINT(google-explicit-constructor)
      : RowSpan(matrix[0], matrix.rows(), matrix.stride()) {}

  const float* first;
  int rows;
  int stride;
};

enum class Finish : uint8_t { kAsIs, kRelu };

class Linear {
 public:
  // One word for each output of a panel.
  struct alignas(64) Line {
    std::array<int32_t, Matrix::kPanel> words;
  };

  Linear() = default;
  // As PyTorch's `Linear` has them.
  Linear(const Array& weight, const Array& bias);

  int outputs() const { return outputs_; }

  // Resizes `out`, and sets it.
  void Set(RowSpan in, Matrix& out, Finish finish = Finish::kAsIs) const;
  // Adds to rows of the padded width. Only the first `inputs` are read, if that is given.
  void Add(RowSpan in, float* out, Finish finish = Finish::kAsIs, int inputs = -1) const;

 private:
  void Apply(RowSpan in, float* out, bool adds, Finish finish, int inputs) const;
  ptrdiff_t LinesInAPanel() const { return 2 + (inputs_ + 1) / 2; }

  int inputs_ = 0;
  int outputs_ = 0;
  // For each panel: the biases, what 1 stands for in each output's weights, and then the weights,
  // with those of two inputs in each word.
  std::vector<Line> lines_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_SECOND_LINEAR_H_
