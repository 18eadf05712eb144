// Built-in agents for Python, and Python's own for the engine.

#include <pybind11/numpy.h>

#include <mutex>

#include "agents/api/spec.h"
#include "agents/arena/roster.h"
#include "agents/scripted/playout.h"
#include "agents/search/search_agent.h"
#include "env/io/load.h"
#include "env/play/step.h"
#include "python/bindings/bindings.h"

namespace ortona {
namespace {

class AgentHandle {
 public:
  AgentHandle(const AgentMaker& maker, uint64_t seed) : agent_(maker.make(seed)) {}

  // Takes a copy, since another thread may step the original meanwhile.
  int Act(StateHandle position) {  // NOLINT(performance-unnecessary-value-param)
    if (position.state.is_over())
      throw InputError("the game is over, so there is nothing to decide");
    int action = 0;
    WithAgent([&](Agent& agent) {
      last_game_ = position.owner;
      ActionList legal;
      ListLegalActions(position.game(), position.state, legal);
      action = Ask(agent, position.game(), position.state, legal);
    });
    return action;
  }

  Agent::Memory Save() {
    Agent::Memory memory;
    WithAgent([&](Agent& agent) { memory = agent.Save(); });
    return memory;
  }
  void Restore(const Agent::Memory& memory) {
    WithAgent([&](Agent& agent) { agent.Restore(memory); });
  }

 private:
  template <typename Work>
  void WithAgent(Work work) {
    WithoutGil([&] {
      const std::scoped_lock lock(mutex_);
      work(*agent_);
    });
  }

  std::mutex mutex_;
  std::shared_ptr<GameHandle> last_game_;  // The agent keeps what it knows of this.
  std::unique_ptr<Agent> agent_;
};

// A bot may keep the states that it is shown, so they belong to a copy of the game.
class Games {
 public:
  std::shared_ptr<GameHandle> CopyOf(const Game& game) {
    const std::scoped_lock lock(mutex_);
    if (!last_ || last_->game->hash() != game.hash())
      last_ = std::make_shared<GameHandle>(ValueOrThrow(RestoreGame(game.scenario().expanded)));
    return last_;
  }

 private:
  std::mutex mutex_;
  std::shared_ptr<GameHandle> last_;
};

// Python makes sure that its actions are legal, and keeps its memory.
class Bot final : public Agent {
 public:
  Bot(Shared act, std::shared_ptr<Games> games) : act_(std::move(act)), games_(std::move(games)) {}

  Action Act(const Game& game, const State& state, const ActionList&) override {
    if (!owner_ || owner_->game->hash() != game.hash()) owner_ = games_->CopyOf(game);
    const py::gil_scoped_acquire gil;
    return (*act_)(StateHandle{owner_, state}).cast<Action>();
  }
  Memory Save() const override { return {}; }
  void Restore(const Memory&) override {}

 private:
  Shared act_;
  std::shared_ptr<Games> games_;
  std::shared_ptr<GameHandle> owner_;
};

// `make(seed)` gives a function from a state to an action.
AgentMaker BotMaker(py::object make) {
  return {[make = Share(std::move(make)), games = std::make_shared<Games>()](uint64_t seed) {
    const py::gil_scoped_acquire gil;
    return std::make_unique<Bot>(Share((*make)(seed)), games);
  }};
}

// Takes the tactician's priors, and values from a function of flat observations.
class PythonEvaluator final : public Evaluator {
 public:
  explicit PythonEvaluator(Shared evaluate) : evaluate_(std::move(evaluate)) {}

  void Evaluate(std::span<Query* const> queries) override {
    std::vector<Query*> leaves;
    for (Query* const& query : queries) {
      query->candidates.empty() ? leaves.push_back(query) : priors_.Evaluate({&query, 1});
    }
    if (leaves.empty()) return;
    const Game& game = *leaves[0]->game;
    if (!observer_ || &game != game_ || game.hash() != hash_)
      observer_ = std::make_unique<Observer>(game);
    game_ = &game;
    hash_ = game.hash();

    const py::gil_scoped_acquire gil;
    const py::ssize_t size = observer_->size();
    py::array_t<float> observations({std::ssize(leaves), size});
    for (py::ssize_t row = 0; row < std::ssize(leaves); ++row)
      observer_->Write(*leaves[row]->state,
                       {observations.mutable_data(row), static_cast<size_t>(size)});
    const auto values = (*evaluate_)(observations).cast<std::vector<float>>();
    for (size_t row = 0; row < leaves.size(); ++row)
      leaves[row]->value = leaves[row]->state->to_move() == 0 ? values.at(row) : -values.at(row);
  }

 private:
  Shared evaluate_;
  PlayoutEvaluator priors_{0};
  const Game* game_ = nullptr;
  uint64_t hash_ = 0;
  std::unique_ptr<Observer> observer_;
};

AgentMaker SearchWith(const std::string& spec, py::object evaluate) {
  const AgentSpec parsed = ParseAgentSpec(spec);
  if (parsed.name != "mcts") throw InputError("only mcts takes an evaluator, not " + parsed.name);
  Fields options(parsed.options);
  AgentMaker maker = SearchAgent(
      TacticianProposer,
      [shared = Share(std::move(evaluate))] { return std::make_unique<PythonEvaluator>(shared); },
      {.simulations = kMctsSimulations, .batches = true}, options);
  options.Finish();
  return maker;
}

}  // namespace

void BindAgents(py::module_& module) {
  py::class_<AgentMaker>(module, "AgentMaker")
      .def(py::init([](const std::string& spec, const std::string& default_weights) {
        return ValueOrThrow(FindAgent(spec, default_weights));
      }))
      .def_static("bot", BotMaker)
      .def_static("search_with", SearchWith);
  py::class_<AgentHandle>(module, "Agent")
      .def(py::init<const AgentMaker&, uint64_t>())
      .def("act", &AgentHandle::Act)
      .def("save", &AgentHandle::Save)
      .def("restore", &AgentHandle::Restore);
  module.attr("AGENTS") = kNames<AgentKind>;
}

}  // namespace ortona
