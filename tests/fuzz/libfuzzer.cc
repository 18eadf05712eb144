// libFuzzer's way in. ORTONA_FUZZ names the target, and its seeds go in ORTONA_CORPUS.

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <iostream>

#include "env/base/error.h"
#include "env/io/document/formats.h"
#include "tests/fuzz/targets.h"

namespace {

const ortona::FuzzTarget* target = nullptr;

}  // namespace

extern "C" {

size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);

int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* name = std::getenv("ORTONA_FUZZ");
  for (const ortona::FuzzTarget& each : ortona::FuzzTargets()) {
    if (name != nullptr && each.name == name) target = &each;
  }
  if (target == nullptr) {
    std::cerr << "Set ORTONA_FUZZ to scenario, position, replay, weights or actions.\n";
    std::exit(2);
  }
  if (const char* corpus = std::getenv("ORTONA_CORPUS")) {
    int number = 0;
    for (const std::string& seed : target->seeds())
      ortona::WriteFile(std::filesystem::path(corpus) / std::to_string(++number), seed);
  }
  return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most, unsigned seed) {
  ortona::Random random(seed);
  if (random.Below(4) == 0 || target->name == "actions" || target->name == "weights")
    return LLVMFuzzerMutate(data, size, most);
  const std::string text = ortona::Mutated({data, data + size}, random);
  std::memcpy(data, text.data(), std::min(text.size(), most));
  return std::min(text.size(), most);
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    target->run({data, data + size});
  } catch (const ortona::InputError&) {
    return 0;
  }
  return 0;
}

}  // extern "C"
