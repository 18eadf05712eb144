#include "agents/inference/safetensors.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>

#include "env/io/document/formats.h"

namespace ortona {
namespace {

using Json = nlohmann::json;

static_assert(std::endian::native == std::endian::little);
constexpr size_t kMostBytes = size_t{1} << 30;
constexpr size_t kLengthBytes = sizeof(uint64_t);

Array ReadArray(const Json& entry, std::string_view data) {
  if (entry.at("dtype") != "F32") throw InputError("its arrays must be F32");
  for (const char* key : {"shape", "data_offsets"}) {
    for (const Json& number : entry.at(key)) {
      if (!number.is_number_unsigned() || number.get<uint64_t>() > kMostBytes)
        throw InputError("its header is damaged");
    }
  }
  Array array{.shape = entry.at("shape").get<std::vector<int64_t>>()};
  const auto [begin, end] = entry.at("data_offsets").get<std::array<size_t, 2>>();
  double bytes = sizeof(float);
  for (const int64_t extent : array.shape) bytes *= static_cast<double>(extent);
  if (begin > end || end > data.size() || bytes != static_cast<double>(end - begin)) {
    throw InputError("it is cut short or damaged");
  }
  array.values.resize((end - begin) / sizeof(float));
  if (end > begin) std::memcpy(array.values.data(), &data[begin], end - begin);
  if (!std::ranges::all_of(array.values, [](float value) { return std::isfinite(value); })) {
    throw InputError("it holds values that are not finite");
  }
  return array;
}

ArrayFile Parse(std::string_view bytes) {
  uint64_t length = 0;
  if (bytes.size() >= kLengthBytes) std::memcpy(&length, bytes.data(), kLengthBytes);
  if (length == 0 || length > bytes.size() - kLengthBytes) throw InputError("it has no header");
  const Json header = Json::parse(bytes.substr(kLengthBytes, length));
  const std::string_view data = bytes.substr(kLengthBytes + length);
  ArrayFile file;
  size_t total = 0;
  for (const auto& [name, entry] : header.items()) {
    if (name == "__metadata__") {
      entry.get_to(file.metadata);
      continue;
    }
    total += (file.arrays[name] = ReadArray(entry, data)).values.size() * sizeof(float);
    if (total > data.size()) throw InputError("its arrays overlap");
  }
  return file;
}

}  // namespace

std::string ToBytes(const ArrayFile& file) {
  Json header = {{"__metadata__", file.metadata}};
  std::string data;
  for (const auto& [name, array] : file.arrays) {
    const size_t begin = data.size();
    data.append(reinterpret_cast<const char*>(array.values.data()),
                array.values.size() * sizeof(float));
    header[name] = {
        {"dtype", "F32"}, {"shape", array.shape}, {"data_offsets", {begin, data.size()}}};
  }
  std::string text = header.dump();
  text.resize((text.size() + kLengthBytes - 1) / kLengthBytes * kLengthBytes, ' ');
  const auto length = std::bit_cast<std::array<char, kLengthBytes>>(uint64_t{text.size()});
  return data.insert(0, std::string(length.begin(), length.end()) + text);
}

ArrayFile FromBytes(std::string_view bytes, const std::string& name) {
  const std::string refusal = name + ": not a usable safetensors file: ";
  try {
    return Parse(bytes);
  } catch (const InputError& error) {
    throw InputError(refusal + error.what());
  } catch (const Json::exception&) {
    throw InputError(refusal + "its header is damaged");
  }
}

void WriteSafetensors(const std::filesystem::path& path, const ArrayFile& file) {
  WriteFile(path, ToBytes(file));
}

ArrayFile ReadSafetensors(const std::filesystem::path& path) {
  return FromBytes(ReadFile(path, kMostBytes), path.string());
}

}  // namespace ortona
