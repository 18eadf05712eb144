// A batch with its NumPy arrays, and the steps that it is taking in the background.

#ifndef ORTONA_PYTHON_BINDINGS_SHARED_BATCH_H_
#define ORTONA_PYTHON_BINDINGS_SHARED_BATCH_H_

#include <pybind11/numpy.h>

#include <deque>
#include <optional>

#include "agents/arena/job_queue.h"
#include "agents/rl/batch.h"
#include "python/bindings/bindings.h"

namespace ortona {

// Every method is called with the GIL, which guards it.
class SharedBatch {
 public:
  SharedBatch(std::unique_ptr<ScenarioPool> scenarios, const EnvOptions& options, int size,
              int threads);
  ~SharedBatch();

  const Batch& batch() const { return batch_; }
  const Buffers& buffers() const { return buffers_; }
  const py::dict& arrays() const { return arrays_; }
  // Throws `InputError` while it is being stepped.
  EnvInstance& Idle(int index);
  void CheckIdle(Run games) const;
  void Rewrite(int index) { batch_.Write(index, buffers_); }

  // From now on it writes to these, which have the shapes of its own.
  void SetBuffers(Ndarray<float> observations, Ndarray<bool> masks);

  // It comes after any that are under way.
  void Step(const BatchStep& step);
  // `arrays` are those that `step` points into, and are kept until `Finish`.
  void Start(const BatchStep& step, py::object arrays);
  // Waits for the step that began with that game, and throws anything that it threw.
  void Finish(int first);
  // Cuts short those that are under way, and forgets them.
  void Abandon();

 private:
  struct Flight {
    Run games;
    std::future<void> done;
    py::object arrays;
  };

  template <typename T>
  std::span<T> Keep(const char* name, Ndarray<T> array) {
    arrays_[name] = array;
    return ValuesOf(array);
  }
  // Runs `work` without the GIL, and keeps other threads out meanwhile.
  void Alone(const std::function<void()>& work);
  void Await(const Flight& flight);

  Batch batch_;
  py::dict arrays_;
  Buffers buffers_;
  bool is_running_ = false;
  std::atomic<bool> hurries_ = false;
  std::deque<Flight> flights_;  // The oldest first.
  JobQueue queue_;
};

}  // namespace ortona

#endif  // ORTONA_PYTHON_BINDINGS_SHARED_BATCH_H_
