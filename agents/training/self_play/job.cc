#include "agents/training/self_play/job.h"

#include "agents/arena/roster.h"
#include "agents/inference/weights.h"
#include "agents/second/weights.h"
#include "agents/training/self_play/guided_play.h"
#include "env/io/load.h"

namespace ortona {

std::string Packed(const Job& job) {
  const auto& [games, lambda, keep, is_broad, width, dice, answers, share, explore, play_on, noise,
               memory, value_scale, keeps_states, makes_lessons, specialises] = job.options;
  ArrayFile file{.metadata = {{"scenario", job.game.scenario().expanded},
                              {"seed", std::to_string(job.seed)},
                              {"games", std::to_string(games)},
                              {"broad", is_broad ? "yes" : "no"},
                              {"tried", std::to_string(width)},
                              {"dice", std::to_string(dice)},
                              {"states", keeps_states ? "yes" : "no"},
                              {"lessons", makes_lessons ? "yes" : "no"},
                              {"has_network", job.network != nullptr ? "yes" : "no"},
                              {"opponent", job.opponent}}};
  file.arrays["fractions"] = {
      {9}, {lambda, keep, answers, play_on, noise, memory, value_scale, share, explore}};
  if (job.network != nullptr) {
    file.metadata.insert(job.network->metadata.begin(), job.network->metadata.end());
    PutUnder(*job.network, "own.", file);
    if (job.past != nullptr) PutUnder(*job.past, "past.", file);
  }
  NameInputs(file);
  NameColumns(file);
  return ToBytes(file);
}

Judge JudgeWithWeights(const ArrayFile& weights) {
  return JudgeOfWeights(weights, "the weights in training");
}

std::string PlayJob(std::string_view packed, const JudgeMaker& judge_with,
                    const std::atomic<bool>& stop, const std::optional<AgentMaker>& rival) {
  const std::string name = "a job of self-play";
  const ArrayFile file = FromBytes(packed, name);
  ArrayFile here;
  NameInputs(here);
  NameColumns(here);
  for (const auto& [key, inputs] : here.metadata) {
    if (NoteIn(file, key, name) != inputs)
      throw InputError("this worker has another release of Ortona than the trainer");
  }
  const std::shared_ptr<const Game> game =
      ValueOrThrow(RestoreGame(NoteIn(file, "scenario", name)));
  const std::vector<float>& fractions = file.arrays.at("fractions").values;
  const SelfPlayOptions options{.games = NumberIn(file, "games", name),
                                .lambda = fractions.at(0),
                                .keep = fractions.at(1),
                                .is_broad = NoteIn(file, "broad", name) == "yes",
                                .width = NumberIn(file, "tried", name),
                                .dice = NumberIn(file, "dice", name),
                                .answers = fractions.at(2),
                                .share = fractions.at(7),
                                .explore = fractions.at(8),
                                .play_on = fractions.at(3),
                                .noise = fractions.at(4),
                                .memory = fractions.at(5),
                                .value_scale = fractions.at(6),
                                .keeps_states = NoteIn(file, "states", name) == "yes",
                                .makes_lessons = NoteIn(file, "lessons", name) == "yes",
                                .specialises = rival.has_value()};
  std::optional<Judge> network;
  std::optional<AgentMaker> opponent = rival;
  if (NoteIn(file, "has_network", name) == "yes") network = judge_with(Under(file, "own."));
  if (const std::string& spec = NoteIn(file, "opponent", name);
      network && !rival && !spec.empty()) {
    const ArrayFile past = Under(file, "past.");
    opponent =
        AgentWith(spec, past.arrays.empty() ? *network : judge_with(past), options.breadth());
  }
  const uint64_t seed = std::stoull(NoteIn(file, "seed", name));
  if (options.makes_lessons) {
    const std::vector<Lesson> lessons =
        network ? GuidedPlay(*game, network->guide, opponent, options, seed, stop)
                : TaughtPlay(*game, ValueOrThrow(FindAgent(NoteIn(file, "opponent", name))),
                             options, seed, stop);
    return ToBytes(StackedLessons(AddressesOf(lessons)));
  }
  ArrayFile samples = Stacked(SelfPlay(*game, network, opponent, options, seed, stop));
  if (options.keeps_states) samples.metadata["scenario"] = NoteIn(file, "scenario", name);
  return ToBytes(samples);
}

}  // namespace ortona
