#include "agents/training/self_play/notebook.h"

#include <algorithm>
#include <utility>

#include "agents/second/question_writer.h"
#include "env/rules/missions/objectives.h"

namespace ortona {

// The activations after which the fates of tokens are told.
constexpr std::array<size_t, 2> kHorizons = {16, 64};

void Notebook::NoteActivation(const State& state, Outlook now, std::optional<Outlook> expected,
                              bool is_kept) {
  activations_.push_back({now, expected, FortunesIn(state)});
  NoteScene(state, is_kept);
  if (is_kept) {
    pages_.back().lesson.has_outlook = true;
    pages_.back().lesson.moment = moment_;
  }
  // Without an expectation, the change to the next target would deny the dice their effect.
  moment_ += expected ? 1 : 2;
}

void Notebook::NoteScene(const State& state, bool is_kept) {
  is_keeping_ = is_kept;
  if (!is_kept) return;
  Page& page = pages_.emplace_back(Page{.activation = activations_.size() - 1});
  page.lesson.mover = state.to_move();
  reader_.Read(state, page.lesson.scene, page.cast);
}

void Notebook::NoteQuestion(const State& state, std::span<const Action> actions,
                            std::vector<float> policy) {
  Page& page = pages_.back();
  Lesson::Answered& answered = page.lesson.questions.emplace_back();
  answered.policy = std::move(policy);
  QuestionWriter(View(reader_.game(), state), reader_.map_analysis(), page.lesson.scene, page.cast)
      .Write(actions, answered.question);
}

Notebook::Fortunes Notebook::FortunesIn(const State& state) const {
  const Game& game = reader_.game();
  Fortunes fortunes;
  for (const int id : Members(game.units())) {
    fortunes.units[id] = Has(state.exited, id)
                             ? 1
                             : static_cast<float>(Count(state.units[id].figures)) /
                                   static_cast<float>(Count(game.unit(id).figures));
  }
  const std::array<ObjectiveSet, 2> held = HeldObjectives(View(game, state));
  for (const Side side : {0, 1}) {
    for (const int objective : Members(held[side]))
      fortunes.objectives[objective] = side == 0 ? 1 : -1;
  }
  return fortunes;
}

void Notebook::WriteFates(Page& page) const {
  std::vector<std::array<float, 2>>& fates = page.lesson.fates;
  fates.resize(page.lesson.scene.tokens.size());
  const Fortunes& now = activations_[page.activation].fortunes;
  for (size_t horizon = 0; horizon < kHorizons.size(); ++horizon) {
    const Fortunes& later =
        activations_[std::min(page.activation + kHorizons[horizon], activations_.size() - 1)]
            .fortunes;
    for (int id = 0; id < kMaxUnits; ++id) {
      if (const int token = page.cast.units[id]; token >= 0)
        fates[token][horizon] = later.units[id] - now.units[id];
    }
    for (const Side side : {0, 1}) {
      for (int objective = 0; objective < kMaxObjectives; ++objective) {
        if (const int token = page.cast.objectives[side][objective]; token >= 0)
          fates[token][horizon] = (side == 0 ? 0.5F : -0.5F) * later.objectives[objective];
      }
    }
  }
}

std::vector<Lesson> Notebook::Close(const State& last, Outlook end, float lambda) {
  activations_.push_back({end, end, FortunesIn(last)});
  std::vector<Outlook> targets(activations_.size(), end);
  for (size_t next = activations_.size() - 1; next > 0; --next) {
    const Outlook later = activations_[next].now;
    targets[next - 1] =
        activations_[next - 1].expected.value_or(later) + (targets[next] - later) * lambda;
  }
  std::vector<Lesson> lessons;
  for (Page& page : pages_) {
    WriteFates(page);
    page.lesson.outlook = targets[page.activation];
    page.lesson.outlook.outcome = std::clamp(page.lesson.outlook.outcome, -1.0F, 1.0F);
    lessons.push_back(std::move(page.lesson));
  }
  return lessons;
}

}  // namespace ortona
