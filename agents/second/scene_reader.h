// Turns the states of one game into scenes.

#ifndef ORTONA_AGENTS_SECOND_SCENE_READER_H_
#define ORTONA_AGENTS_SECOND_SCENE_READER_H_

#include <array>
#include <vector>

#include "agents/second/threats.h"

namespace ortona {

// For one thread. What it remembers changes no answer.
class SceneReader {
 public:
  SceneReader(const Game& game, std::optional<Side> own);

  const Game& game() const { return game_; }
  const MapAnalysis& map_analysis() const { return map_analysis_; }

  // The game is not over.
  void Read(const State& state, Scene& scene, Cast& cast);

 private:
  struct KnownKind {
    StatusSet statuses;
    SharedProfile profile;
  };

  void Assign(const State& state, ObjectiveSet scored, Scene& scene, Cast& cast) const;
  const SharedProfile& KindFor(const View& view, int unit);
  void WriteUnit(const View& view, const PlaceWriter& places, const PlaceWriter::Walker& walker,
                 LinkedRows& tokens) const;

  const Game& game_;
  std::optional<Side> own_;
  const MapAnalysis& map_analysis_;
  Crossfire crossfire_;
  Sallies sallies_;
  std::array<SharedProfile, 2> settings_;
  SharedProfile no_kind_;
  std::array<std::vector<KnownKind>, kMaxUnits> kinds_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_SECOND_SCENE_READER_H_
