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
  // `names` and `turn` are what `FileNames` and `turn` gave.
  Buffer(std::filesystem::path folder, const std::string& names, int turn = 0);

  int size() const { return static_cast<int>(samples_.size()); }
  int turn() const { return turn_; }

  // So many samples, in runs of up to `together` that were played in a row. Runs have random places
  // on a ring and take their turns, so none comes again before all the others have. Independent
  // draws would miss over a third of the samples in a run that learns from each about once.
  std::vector<const Sample*> Draw(size_t count, int together);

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
  int turn_;  // The next place on the ring.
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_TRAINING_BUFFER_H_
