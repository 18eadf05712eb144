#include "agents/second/linear.h"

#include <gtest/gtest.h>

#include <cmath>
#include <tuple>
#include <vector>

#include "env/base/random.h"

namespace ortona {
namespace {

// Rows, inputs and outputs.
class LinearLayer : public testing::TestWithParam<std::tuple<int, int, int>> {};
INSTANTIATE_TEST_SUITE_P(Shapes, LinearLayer,
                         testing::Combine(testing::Values(1, 13), testing::Values(3, 8, 113),
                                          testing::Values(1, 47)));

TEST_P(LinearLayer, IsWithinAThousandthOfTheExactProductAtAnyScale) {
  const auto [rows, inputs, outputs] = GetParam();
  Random random(1);
  const auto drawn = [&](int count) {
    std::vector<float> values(count);
    for (float& value : values) value = 2 * random.Fraction() - 1;
    return values;
  };
  const Array weight{{outputs, inputs}, drawn(outputs * inputs)};
  const Array bias{{outputs}, drawn(outputs)};
  std::vector<float> in = drawn(rows * inputs);
  const auto scale_of = [](int row) { return row == 3 ? 0 : std::pow(10.0F, row - 6.0F); };
  for (int at = 0; at < rows * inputs; ++at) in[at] *= scale_of(at / inputs);
  // The largest sum that there can be.
  std::copy_n(weight.values.begin(), inputs, in.begin());

  const Linear layer(weight, bias);
  Matrix out;
  layer.Set({in.data(), rows, inputs}, out);
  layer.Add({in.data(), rows, inputs}, out[0], Finish::kRelu);
  for (int row = 0; row < rows; ++row) {
    for (int output = 0; output < outputs; ++output) {
      double exact = bias.values[output];
      for (int input = 0; input < inputs; ++input)
        exact += double{weight.values[output * inputs + input]} * in[row * inputs + input];
      EXPECT_NEAR(out[row][output], std::max(0.0, 2 * exact),
                  1e-6 + 1e-3 * std::sqrt(inputs) * (row == 0 ? 1 : scale_of(row)))
          << row << ", " << output;
    }
  }
}

}  // namespace
}  // namespace ortona
