// The latest samples, in memory and in a folder.
//
// Each job's samples are one file, which is written once. A checkpoint then only
// has to name the files, however large the buffer is.

#ifndef ORTONA_AGENTS_TRAINING_BUFFER_H_
#define ORTONA_AGENTS_TRAINING_BUFFER_H_

#include <deque>
#include <filesystem>
#include <string>
#include <string_view>

#include "agents/training/self_play/samples.h"

namespace ortona {

// All of it throws `InputError`.
class Buffer {
 public:
  // `names` is what `FileNames` gave.
  Buffer(std::filesystem::path folder, const std::string& names);

  int size() const { return static_cast<int>(samples_.size()); }
  const Sample& operator[](int index) const { return samples_[index]; }

  // Writes a file, and returns its samples for `Add`. Threads may call it at once.
  std::vector<Sample> Store(const std::string& name, std::string_view bytes) const;
  void Add(const std::string& name, std::vector<Sample> samples);
  // Forgets the oldest files, for as long as `least` samples would be left.
  void Trim(int least);

  std::string FileNames() const;
  // Deletes the files that it does not name. Call it once a checkpoint has those names.
  void Sweep() const;

 private:
  struct File {
    std::string name;
    int samples;
  };

  std::filesystem::path folder_;
  std::deque<File> files_;
  std::deque<Sample> samples_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_TRAINING_BUFFER_H_
