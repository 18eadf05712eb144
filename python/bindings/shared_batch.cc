#include "python/bindings/shared_batch.h"

#include "absl/cleanup/cleanup.h"

namespace ortona {

SharedBatch::SharedBatch(std::unique_ptr<ScenarioPool> scenarios, const EnvOptions& options,
                         int size, int threads)
    : batch_(std::move(scenarios), options, size, threads) {
  buffers_ = {Keep("observations", Zeros<float>({size, batch_.encoder().size()})),
              Keep("masks", Zeros<bool>({size, batch_.encoder().num_actions()})),
              Keep("rewards", Zeros<float>({size})),
              Keep("over", Zeros<bool>({size})),
              Keep("forfeited", Zeros<bool>({size})),
              Keep("outcomes", Zeros<int8_t>({size})),
              Keep("viewers", Zeros<int8_t>({size})),
              Keep("learners", Zeros<int8_t>({size})),
              Keep("draws", Zeros<int32_t>({size, 2})),
              Keep("events", Zeros<int32_t>({size, 2, options.counts_events ? kEventColumns : 0}))};
}

SharedBatch::~SharedBatch() {
  if (flights_.empty() || queue_.IsInherited()) return;
  hurries_ = true;
  PyThreadState* const thread = PyEval_SaveThread();  // An opponent in Python needs the GIL.
  flights_.back().done.wait();
  PyEval_RestoreThread(thread);
}

void SharedBatch::CheckIdle(Run games) const {
  if (is_running_) throw InputError("another thread is stepping this environment");
  for (const Flight& flight : flights_) {
    if (flight.games.first < games.end && games.first < flight.games.end)
      throw InputError("these games have been sent their actions: call recv first");
  }
}

EnvInstance& SharedBatch::Idle(int index) {
  CheckIdle({index, index + 1});
  return batch_.instance(index);
}

void SharedBatch::SetBuffers(Ndarray<float> observations, Ndarray<bool> masks) {
  CheckIdle({0, batch_.size()});
  if (observations.size() != std::ssize(buffers_.observations) ||
      masks.size() != std::ssize(buffers_.masks))
    throw InputError("these buffers have the wrong shapes");
  buffers_.observations = Keep("observations", std::move(observations));
  buffers_.masks = Keep("masks", std::move(masks));
  std::ranges::fill(buffers_.observations, 0.0F);
  std::ranges::fill(buffers_.masks, false);
  for (int index = 0; index < batch_.size(); ++index) {
    EnvInstance& instance = batch_.instance(index);
    instance.ChangeBuffers();
    if (instance.has_started()) Rewrite(index);
  }
}

void SharedBatch::Alone(const std::function<void()>& work) {
  if (!flights_.empty() && queue_.IsInherited())
    throw InputError("this process was forked while a step was under way: make a new environment");
  is_running_ = true;
  const absl::Cleanup finish = [&] { is_running_ = false; };
  WithoutGil(std::cref(work));
}

void SharedBatch::Await(const Flight& flight) {
  while (flight.done.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
    if (StopToken::StopRequested()) hurries_ = true;
  }
}

void SharedBatch::Step(const BatchStep& step) {
  CheckIdle({step.first, step.first + static_cast<int>(step.commands.size())});
  Alone([&] {
    if (!flights_.empty()) Await(flights_.back());
    batch_.Run(step, buffers_);
  });
}

void SharedBatch::Start(const BatchStep& step, py::object arrays) {
  const Run games{step.first, step.first + static_cast<int>(step.commands.size())};
  CheckIdle(games);
  if (flights_.empty()) hurries_ = false;
  const auto run = [this, step] {
    const StopToken stop_token([&] { return hurries_.load(); });
    batch_.Run(step, buffers_);
  };
  flights_.push_back({games, queue_.Push(run), std::move(arrays)});
}

void SharedBatch::Finish(int first) {
  CheckIdle({0, 0});
  const auto flight =
      std::ranges::find_if(flights_, [&](const Flight& it) { return it.games.first == first; });
  if (flight == flights_.end()) throw InputError("these games have not been sent any actions");
  Alone([&] { Await(*flight); });
  std::future<void> done = std::move(flight->done);
  flights_.erase(flight);
  done.get();
}

void SharedBatch::Abandon() {
  // Those of a parent process stay, since their games may be half written.
  if (flights_.empty() || queue_.IsInherited()) return;
  CheckIdle({0, 0});
  hurries_ = true;
  Alone([&] { Await(flights_.back()); });
  flights_.clear();
}

}  // namespace ortona
