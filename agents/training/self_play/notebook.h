// Writes the lessons of one game, and works out their targets once it has ended.

#ifndef ORTONA_AGENTS_TRAINING_SELF_PLAY_NOTEBOOK_H_
#define ORTONA_AGENTS_TRAINING_SELF_PLAY_NOTEBOOK_H_

#include <optional>
#include <span>
#include <vector>

#include "agents/second/scene_reader.h"
#include "agents/training/self_play/lessons.h"

namespace ortona {

class Notebook {
 public:
  // `seed` sets the game's moments apart from those of others.
  Notebook(const Game& game, std::optional<Side> own, uint64_t seed)
      : reader_(game, own), moment_(static_cast<int>(seed % (kMostMoments / 2))) {}

  // An activation begins, which is valued as `now`. Without `expected`, the value that it can
  // expect to lead to, what happens counts.
  void NoteActivation(const State& state, Outlook now, std::optional<Outlook> expected,
                      bool is_kept);
  // Questions are about this state's scene from now on, though no activation begins there.
  void NoteScene(const State& state, bool is_kept);
  bool is_keeping() const { return is_keeping_; }
  // `actions` are in rising order, with a chance for each.
  void NoteQuestion(const State& state, std::span<const Action> actions, std::vector<float> policy);

  // `end` is how the game ended, or what it was worth when it was left.
  std::vector<Lesson> Close(const State& last, Outlook end, float lambda);

 private:
  // Of each unit, the share of its figures that is left; of each objective, 1 if blue holds it.
  struct Fortunes {
    std::array<float, kMaxUnits> units{};
    std::array<float, kMaxObjectives> objectives{};
  };
  struct Activation {
    Outlook now;
    std::optional<Outlook> expected;
    Fortunes fortunes;
  };
  struct Page {
    Lesson lesson;
    Cast cast;
    size_t activation;
  };

  Fortunes FortunesIn(const State& state) const;
  void WriteFates(Page& page) const;

  SceneReader reader_;
  int moment_;
  std::vector<Activation> activations_;
  std::vector<Page> pages_;
  bool is_keeping_ = false;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_TRAINING_SELF_PLAY_NOTEBOOK_H_
