// What the second network learns from: a scene, and some of the choices that followed it.

#ifndef ORTONA_AGENTS_TRAINING_SELF_PLAY_LESSONS_H_
#define ORTONA_AGENTS_TRAINING_SELF_PLAY_LESSONS_H_

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "agents/api/guide.h"
#include "agents/inference/safetensors.h"
#include "agents/second/scene.h"

namespace ortona {

// Files of samples have this version if they hold lessons.
inline constexpr int kLessonsVersion = 2;

// A float holds a moment exactly.
inline constexpr int kMostMoments = 1 << 24;

struct Lesson {
  struct Answered {
    Question question;  // With only the options that were tried.
    std::vector<float> policy;
  };

  Scene scene;
  Side mover = 0;
  bool has_outlook = false;  // Only the start of an activation has targets for the value.
  Outlook outlook;
  // One more than that of the activation before, if the change between their targets is sound.
  int moment = 0;
  // For each token, a little later and much later: how a unit's share of its figures has changed,
  // or who holds an objective.
  std::vector<std::array<float, 2>> fates;
  std::vector<Answered> questions;
};

std::vector<const Lesson*> AddressesOf(std::span<const Lesson> lessons);

// docs/training.md has the layout.
ArrayFile StackedLessons(std::span<const Lesson* const> lessons);
// Matches the columns by name. Throws `InputError`, which names `path`.
std::vector<Lesson> UnstackedLessons(const ArrayFile& file, const std::filesystem::path& path);

}  // namespace ortona

#endif  // ORTONA_AGENTS_TRAINING_SELF_PLAY_LESSONS_H_
