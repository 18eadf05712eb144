// The safetensors format, for 32-bit floats: the length of a JSON header in
// eight bytes, the header, then the arrays' bytes.

#ifndef ORTONA_AGENTS_INFERENCE_SAFETENSORS_H_
#define ORTONA_AGENTS_INFERENCE_SAFETENSORS_H_

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace ortona {

struct Array {
  std::vector<int64_t> shape;
  std::vector<float> values;
};

struct ArrayFile {
  std::map<std::string, Array> arrays;
  std::map<std::string, std::string> metadata;
};

// All of these throw `InputError`. `name` is the file's, for that message.
std::string ToBytes(const ArrayFile& file);
ArrayFile FromBytes(std::string_view bytes, const std::string& name);
void WriteSafetensors(const std::filesystem::path& path, const ArrayFile& file);
ArrayFile ReadSafetensors(const std::filesystem::path& path);

}  // namespace ortona

#endif  // ORTONA_AGENTS_INFERENCE_SAFETENSORS_H_
