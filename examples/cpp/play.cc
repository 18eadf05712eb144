// Plays one game, with the tactician as blue against random play.
//
//   play [SCENARIO]

#include <array>
#include <iostream>

#include "agents/arena/roster.h"
#include "env/io/load.h"
#include "env/play/step.h"

int main(int argc, char** argv) {
  const ortona::Library library(ORTONA_CONFIGS);
  const auto loaded = ortona::LoadGame(library, argc > 1 ? argv[1] : "skirmish");
  if (!loaded.ok()) {
    std::cerr << loaded.status().message() << '\n';
    return 2;
  }
  const ortona::Game& game = **loaded;
  const std::array agents = {ortona::FindAgent("tactician").value().make(/*seed=*/1),
                             ortona::FindAgent("random").value().make(/*seed=*/2)};

  ortona::State state = ortona::NewState(game);
  ortona::Dice dice = ortona::Dice::Seeded(7);
  ortona::ActionList legal;
  ortona::ListLegalActions(game, state, legal);
  while (!state.is_over()) {
    const ortona::Action action = agents[state.to_move()]->Act(game, state, legal);
    ortona::Step(game, state, action, dice, legal);
  }

  constexpr std::array kOutcomes = {"Red wins", "A draw", "Blue wins"};
  std::cout << kOutcomes[state.Return(0) + 1] << " after " << state.turn << " turns.\n";
}
