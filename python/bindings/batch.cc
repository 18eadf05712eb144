// Batches of games, for the adapters in python/ortona/rl/.

#include "agents/rl/batch.h"

#include <pybind11/numpy.h>

#include <numeric>

#include "agents/arena/match.h"
#include "env/io/document/formats.h"
#include "python/bindings/bindings.h"

namespace ortona {
namespace {

using namespace pybind11::literals;

using Saved = std::tuple<uint64_t, uint64_t, uint64_t, std::array<uint64_t, 3>, int, int, int, int,
                         bool, std::string, std::string, Plan::Packed, Agent::Memory>;

// Owns the NumPy arrays that its batch writes to.
class BatchHandle {
 public:
  BatchHandle(std::unique_ptr<ScenarioPool> scenarios, const EnvOptions& options, int size,
              int threads)
      : batch_(std::move(scenarios), options, size, threads) {
    buffers_ = {Allocate<float>("observations", {size, batch_.encoder().size()}),
                Allocate<bool>("masks", {size, batch_.encoder().num_actions()}),
                Allocate<float>("rewards", {size}),
                Allocate<bool>("over", {size}),
                Allocate<bool>("forfeited", {size}),
                Allocate<int8_t>("outcomes", {size}),
                Allocate<int8_t>("viewers", {size}),
                Allocate<int8_t>("learners", {size}),
                Allocate<int32_t>("draws", {size, 2}),
                Allocate<int32_t>("events", {size, 2, options.counts_events ? kEventColumns : 0})};
  }

  const py::dict& arrays() const { return arrays_; }

  py::list Parts() const { return PartsOf(batch_.encoder().parts()); }

  // One for each game. If any is refused, none is taken.
  void SetStarts(const std::vector<std::optional<StateHandle>>& positions) {
    std::vector<std::unique_ptr<const EnvInstance::Start>> starts;
    std::shared_ptr<const PreparedGame> prepared;
    for (const std::optional<StateHandle>& position : positions) {
      auto& start = starts.emplace_back();
      if (!position) continue;
      if (!prepared || prepared->game != position->owner->game)
        prepared = batch_.encoder().Prepare(position->owner->game);
      start =
          std::make_unique<const EnvInstance::Start>(EnvInstance::Start{prepared, position->state});
    }
    for (int index = 0; index < std::ssize(starts); ++index)
      InstanceAt(index).set_start(std::move(starts[index]));
  }

  void Seed(int index, uint64_t seed, uint64_t run_seed) { InstanceAt(index).Seed(seed, run_seed); }
  void SetSides(int index, int sides) { InstanceAt(index).set_sides(sides); }
  int ToBatchId(int index, int action) { return Started(index).ids().ToBatch(action); }
  std::optional<int> ToGameId(int index, int id) { return Started(index).ids().ToGame(id); }

  void Run(const Ndarray<uint8_t>& commands, const Ndarray<int64_t>& actions) {
    if (commands.size() != batch_.size() || actions.size() != batch_.size())
      throw InputError("expected one action for each game");
    CheckIdle();
    is_running_ = true;
    const std::unique_ptr<bool, void (*)(bool*)> finish(&is_running_,
                                                        [](bool* flag) { *flag = false; });
    const std::span all(reinterpret_cast<const Command*>(commands.data()), commands.size());
    WithoutGil([&] { batch_.Run(all, {actions.data(), all.size()}, buffers_); });
  }

  // What a vector step returns, in new arrays. In NumPy this would take a tenth of the step.
  py::tuple Report(const Ndarray<float>& blue, const Ndarray<int8_t>& movers) const {
    const int size = batch_.size();
    if (blue.size() != size || movers.size() != size)
      throw InputError("expected a row for each game");
    Ndarray<float> rewards(size);
    Ndarray<float> both({size, 2});
    Ndarray<int8_t> outcomes(size);
    Ndarray<bool> truncated(size);
    for (int index = 0; index < size; ++index) {
      const Side mover = movers.data()[index] % 2;
      float* const pair = both.mutable_data() + 2 * index;
      pair[0] = blue.data()[index];
      pair[1] = 0 - pair[0];
      rewards.mutable_data()[index] = pair[mover];
      outcomes.mutable_data()[index] =
          static_cast<int8_t>((1 - 2 * mover) * buffers_.outcomes[index]);
      truncated.mutable_data()[index] = false;
    }
    return py::make_tuple(rewards, Ndarray<bool>(size, buffers_.over.data()), truncated, both,
                          outcomes, Ndarray<bool>(size, buffers_.forfeited.data()));
  }

  Ndarray<int64_t> Sample(uint64_t seed) {
    Ndarray<int64_t> actions(batch_.size());
    Random random(seed);
    int64_t* action = actions.mutable_data();
    for (int index = 0; index < batch_.size(); ++index)
      action[index] = Started(index).Sample(random.Bits());
    return actions;
  }

  Ndarray<float> Observe(int index, Side viewer) {
    Ndarray<float> values = Zeros<float>({batch_.encoder().size()});
    Started(index).Observe(viewer % 2, ValuesOf(values));
    return values;
  }

  StateHandle StateOf(int index) {
    const EnvInstance& instance = Started(index);
    if (!owner_ || owner_->game != instance.game())
      owner_ = std::make_shared<GameHandle>(instance.game());
    return {owner_, instance.state()};
  }

  Saved Save(int index) {
    const auto [seed, run_seed, episodes, episode, sides, learner, mover, scenario, forfeited,
                state, game, plan, opponent] = InstanceAt(index).Save();
    return {seed,     run_seed,  episodes, episode, sides, learner, mover,
            scenario, forfeited, state,    game,    plan,  opponent};
  }

  void Restore(int index, const Saved& saved) {
    InstanceAt(index).Restore(
        std::apply([](const auto&... parts) { return EnvInstance::Snapshot{parts...}; }, saved));
    if (InstanceAt(index).has_started()) batch_.Write(index, buffers_);
  }

 private:
  template <typename T>
  std::span<T> Allocate(const char* name, const std::vector<int>& dimensions) {
    Ndarray<T> array = Zeros<T>(dimensions);
    arrays_[name] = array;
    return ValuesOf(array);
  }

  void CheckIdle() const {
    if (is_running_) throw InputError("another thread is stepping this environment");
  }
  EnvInstance& InstanceAt(int index) {
    CheckIdle();
    if (index < 0 || index >= batch_.size())
      throw py::index_error("there is no such game in the batch");
    return batch_.instance(index);
  }
  EnvInstance& Started(int index) {
    if (!InstanceAt(index).has_started()) throw InputError("call reset first");
    return batch_.instance(index);
  }

  Batch batch_;

  py::dict arrays_;
  Buffers buffers_;
  std::shared_ptr<GameHandle> owner_;
  bool is_running_ = false;  // Guarded by the GIL.
};

}  // namespace

void BindBatch(py::module_& module) {
  py::class_<EnvOptions>(module, "EnvOptions")
      .def(py::init<std::vector<std::optional<AgentMaker>>, std::vector<double>, bool, bool>());
  py::class_<BatchHandle>(module, "Batch")
      .def(py::init([](const std::vector<Scenarios>& scenarios, const std::vector<double>& weights,
                       const Frame& frame, const LayoutOptions& layout, std::pair<int, int> pool,
                       const EnvOptions& options, int size, int threads) {
        return std::make_unique<BatchHandle>(
            std::make_unique<ScenarioPool>(scenarios, weights, Encoder(frame, layout),
                                           PoolOptions{pool.first, pool.second}),
            options, size, threads);
      }))

      .def_property_readonly("arrays", &BatchHandle::arrays)
      .def("parts", &BatchHandle::Parts)
      .def("seed", &BatchHandle::Seed)
      .def("set_sides", &BatchHandle::SetSides)
      .def("set_starts", &BatchHandle::SetStarts)
      .def("to_batch_id", &BatchHandle::ToBatchId)
      .def("to_game_id", &BatchHandle::ToGameId)
      .def("run", &BatchHandle::Run)
      .def("report", &BatchHandle::Report)
      .def("sample", &BatchHandle::Sample)
      .def("observe", &BatchHandle::Observe)
      .def("state", &BatchHandle::StateOf)
      .def("save", &BatchHandle::Save)
      .def("restore", &BatchHandle::Restore);
}

}  // namespace ortona
