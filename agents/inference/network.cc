#include "agents/inference/network.h"

#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "env/base/error.h"
#include "env/base/random.h"

namespace ortona {
namespace {

// The name and shape of each array, in the order of the layers.
std::vector<std::pair<std::string, std::vector<int64_t>>> ParameterShapes(int width) {
  const Architecture architecture(width);
  std::vector<std::pair<std::string, std::vector<int64_t>>> shapes;
  for (int index = 0; index < kCount<Layer>; ++index) {
    const std::string name(kNames<Layer>[index]);
    const auto [inputs, outputs] = architecture.layers.values[index];
    shapes.push_back({name + ".weight", {outputs, inputs}});
    shapes.push_back({name + ".bias", {outputs}});
  }
  return shapes;
}

}  // namespace

Network::Network(int width, uint64_t seed) : width_(width) {
  // PyTorch's own scheme, but from our seed.
  Random random(seed);
  for (const auto& [name, shape] : ParameterShapes(width)) {
    const bool is_bias = shape.size() == 1;
    const float bound = is_bias ? 0 : 1 / std::sqrt(static_cast<float>(shape[1]));
    std::vector<float> values(is_bias ? shape[0] : shape[0] * shape[1]);
    for (float& value : values) value = bound * (2 * random.Fraction() - 1);
    file_.arrays[name] = {shape, std::move(values)};
  }
}

Network::Network(int width, const ArrayFile& file) : width_(width) {
  for (const auto& [name, shape] : ParameterShapes(width)) {
    const auto found = file.arrays.find(name);
    if (found == file.arrays.end() || found->second.shape != shape)
      throw InputError("the array " + name + " is missing or has the wrong shape");
    file_.arrays.insert(*found);
  }
  // A checkpoint holds more than the network. In a weights file, more is another network.
  const auto kind = file.metadata.find("kind");
  if (kind == file.metadata.end() || kind->second != "weights") return;
  for (const auto& [name, array] : file.arrays) {
    if (!file_.arrays.contains(name))
      throw InputError("the array " + name + " is of a layer that the engine's network lacks");
  }
}

}  // namespace ortona
