#include "agents/training/libtorch/network_student.h"

#include "agents/inference/weights.h"
#include "agents/training/libtorch/learner.h"
#include "agents/training/self_play/job.h"

namespace ortona {
namespace {

class OwnNetwork final : public Student {
 public:
  explicit OwnNetwork(std::string device) : device_(std::move(device)) {}

  bool ReadsStates() const override { return false; }

  ArrayFile FirstWeights(const Recipe& recipe) const override {
    return Describe(Network(recipe.width, Combine(recipe.seed, kFirstWeights)), "weights");
  }
  ArrayFile Read(const std::filesystem::path& path) const override { return ReadWeights(path); }
  ArrayFile WeightsIn(const ArrayFile& file, const std::filesystem::path& path) const override {
    return Describe(*NetworkFrom(file, path), "weights");
  }
  Judge JudgeWith(const ArrayFile& weights) const override { return JudgeWithWeights(weights); }

  void Begin(const ArrayFile& weights, double weight_decay) override {
    learner_ = std::make_unique<Learner>(*NetworkFrom(weights, {}), weight_decay, device_);
  }
  Losses Learn(std::span<const Sample* const> batch, double learning_rate, double value_weight,
               uint64_t) override {
    const OneTorchThread one_thread;
    return learner_->Learn(batch, learning_rate, value_weight);
  }
  ArrayFile Learnt() const override { return learner_->network().Arrays(); }
  void Store(ArrayFile& file) const override { learner_->Store(file); }
  void Restore(const ArrayFile& file, int steps) override { learner_->Restore(file, steps); }

 private:
  std::string device_;
  std::unique_ptr<Learner> learner_;
};

}  // namespace

std::unique_ptr<Student> NetworkStudent(const std::string& device) {
  return std::make_unique<OwnNetwork>(device);
}

}  // namespace ortona
