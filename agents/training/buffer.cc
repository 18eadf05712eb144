#include "agents/training/buffer.h"

#include <fnmatch.h>

#include <algorithm>
#include <iterator>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "env/base/random.h"
#include "env/io/document/formats.h"

namespace ortona {

constexpr int kPlacesOnTheRing = 1 << 30;

Buffer::Buffer(std::filesystem::path folder, const std::string& names, int turn)
    : folder_(std::move(folder)), turn_(turn % kPlacesOnTheRing) {
  const std::vector<std::string> listed = absl::StrSplit(names, ',', absl::SkipEmpty());
  for (const std::string& name : listed) {
    const std::filesystem::path path = folder_ / std::filesystem::path(name).filename();
    Add(name, Unstacked(ReadSafetensors(path), path));
  }
}

std::vector<Sample> Buffer::Store(const std::string& name, std::string_view bytes) const {
  WriteFile(folder_ / name, bytes);
  return Unstacked(FromBytes(bytes, name), folder_ / name);
}

void Buffer::Add(const std::string& name, std::vector<Sample> samples) {
  files_.push_back({name, static_cast<int>(samples.size())});
  std::ranges::move(samples, std::back_inserter(samples_));
}

void Buffer::Trim(int least) {
  for (; !files_.empty() && size() - files_.front().samples >= least; files_.pop_front())
    samples_.erase(samples_.begin(), samples_.begin() + files_.front().samples);
}

std::vector<const Sample*> Buffer::Draw(size_t count, int together) {
  struct Run {
    int ahead;  // Of the turn.
    int first, end;
  };
  std::vector<Run> runs;
  int start = 0;
  for (const File& file : files_) {
    Random places(HashText(file.name));
    const int end = start + file.samples;
    for (int first = start; first < end; first += together) {
      const int ahead = (places.Below(kPlacesOnTheRing) - turn_) & (kPlacesOnTheRing - 1);
      runs.push_back({ahead, first, std::min(first + together, end)});
    }
    start = end;
  }
  std::ranges::stable_sort(runs, {}, &Run::ahead);
  std::vector<const Sample*> drawn;
  const int turn = turn_;
  for (size_t next = 0; !runs.empty() && drawn.size() < count; ++next) {
    const Run& run = runs[next % runs.size()];
    for (int index = run.first; index < run.end && drawn.size() < count; ++index)
      drawn.push_back(&samples_[index]);
    turn_ = (turn + run.ahead + 1) % kPlacesOnTheRing;
  }
  return drawn;
}

std::string Buffer::FileNames() const {
  return absl::StrJoin(files_, ",", [](std::string* out, const File& file) { *out += file.name; });
}

void Buffer::Sweep() const {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, ignored)) {
    const std::string name = entry.path().filename();
    const bool is_ours =
        fnmatch("round-[0-9]*-[0-9][0-9][0-9].safetensors", name.c_str(), 0) == 0 ||
        fnmatch("round-*.safetensors*.partial", name.c_str(), 0) == 0;
    if (is_ours && std::ranges::find(files_, name, &File::name) == files_.end())
      std::filesystem::remove(entry.path(), ignored);
  }
}

}  // namespace ortona
