#include "agents/training/libtorch/learner.h"

#include <ATen/Parallel.h>
#include <torch/nn/utils/clip_grad.h>
#include <torch/optim/adamw.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "agents/training/libtorch/model.h"
#include "env/base/error.h"

namespace ortona {
namespace {

constexpr double kMarginWeight = 0.1;
constexpr double kLargestGradient = 2;
constexpr double kNoSuchCandidate = -1e4;  // A logit.

// With its singular values brought near to 1, by Muon's five Newton-Schulz steps.
torch::Tensor Orthogonalised(const torch::Tensor& matrix) {
  if (matrix.size(0) > matrix.size(1)) return Orthogonalised(matrix.t()).t();
  torch::Tensor x = matrix / (matrix.norm() + 1e-12);
  for (int step = 0; step < 5; ++step) {
    const torch::Tensor gram = x.mm(x.t());
    x = at::addmm(x, at::addmm(gram, gram, gram, -4.775, 2.0315), x, 3.4445);
  }
  return x;
}

// The output layers have one or two rows.
bool IsHiddenMatrix(const torch::Tensor& parameter) {
  return parameter.dim() == 2 && parameter.size(0) > 2;
}

// A new thread inherits torch's last setting, so only the first of several learners sees the
// user's.
struct ThreadSetting {
  std::mutex mutex;
  int learners = 0;
  int users = 0;
};
ThreadSetting thread_setting;

}  // namespace

OneTorchThread::OneTorchThread() {
  const std::scoped_lock lock(thread_setting.mutex);
  // Asking also makes torch set up this thread, which would otherwise undo the setting later.
  const int found = at::get_num_threads();
  if (thread_setting.learners++ == 0) thread_setting.users = found;
  at::set_num_threads(1);
}

OneTorchThread::~OneTorchThread() {
  const std::scoped_lock lock(thread_setting.mutex);
  --thread_setting.learners;
  at::set_num_threads(thread_setting.users);
}

struct Learner::Optimiser : torch::optim::AdamW {
  using AdamW::AdamW;

  void StepMatrices(double learning_rate) {
    const torch::NoGradGuard no_gradients;
    const double decay = static_cast<const torch::optim::AdamWOptions&>(defaults()).weight_decay();
    for (torch::Tensor& matrix : param_groups()[1].params()) {
      const auto& moments = static_cast<const torch::optim::AdamWParamState&>(
          *state().at(matrix.unsafeGetTensorImpl()));
      // This makes the step about as long as one of Adam's.
      const double length = 0.2 * std::sqrt(std::max(matrix.size(0), matrix.size(1)));
      matrix.mul_(1 - learning_rate * decay)
          .sub_(Orthogonalised(moments.exp_avg()), learning_rate * length);
    }
  }
};

Learner::Learner(const Network& network, double weight_decay, const std::string& device)
    : model_(std::make_unique<Model>(network)) {
  model_->to(torch::Device(device));
  std::vector<torch::Tensor> others;
  std::vector<torch::Tensor> matrices;
  for (const torch::Tensor& parameter : model_->parameters())
    (IsHiddenMatrix(parameter) ? matrices : others).push_back(parameter);
  optimiser_ =
      std::make_unique<Optimiser>(std::vector<torch::optim::OptimizerParamGroup>{others, matrices},
                                  torch::optim::AdamWOptions().weight_decay(weight_decay));
}

Learner::~Learner() = default;

Network Learner::network() const { return model_->ToNetwork(); }

std::pair<std::vector<float>, std::vector<float>> Learner::Forward(
    std::span<const Inputs* const> positions) const {
  const Outputs outputs = model_->Forward(positions);
  return {ToArray(outputs.values).values, ToArray(outputs.logits).values};
}

Losses Learner::Learn(std::span<const Sample* const> batch, double learning_rate,
                      double value_weight) {
  const auto size = std::ssize(batch);
  int64_t widest = 0;
  for (const Sample* sample : batch) widest = std::max(widest, std::ssize(sample->policy));

  std::vector<const Inputs*> inputs;
  std::vector<float> values;
  std::vector<float> margins;
  std::vector<float> policies(size * widest);
  std::vector<int64_t> places;  // Of each candidate in [size, widest].
  for (int64_t i = 0; i < size; ++i) {
    inputs.push_back(&batch[i]->inputs);
    values.push_back(batch[i]->value);
    margins.push_back(batch[i]->margin);
    std::ranges::copy(batch[i]->policy, policies.begin() + i * widest);
    for (int64_t j = 0; j < std::ssize(batch[i]->policy); ++j) places.push_back(i * widest + j);
  }

  const auto on_device = [&](const auto& all) { return at::tensor(all).to(model_->device()); };
  const Outputs outputs = model_->Forward(inputs);
  const torch::Tensor wanted = on_device(policies).view({size, widest});
  const torch::Tensor logits = at::full({size * widest}, kNoSuchCandidate, wanted.options())
                                   .index_copy(0, on_device(places), outputs.logits)
                                   .view({size, widest});
  const torch::Tensor policy =
      (at::xlogy(wanted, wanted.abs()) - wanted * logits.log_softmax(1)).sum() / size;
  const torch::Tensor value = at::mse_loss(outputs.values, on_device(values));
  const torch::Tensor margin = at::mse_loss(outputs.margins, on_device(margins));

  optimiser_->param_groups()[0].options().set_lr(learning_rate);
  optimiser_->param_groups()[1].options().set_lr(0);  // For these it only keeps the momentum.
  optimiser_->zero_grad();
  (policy + value_weight * value + kMarginWeight * margin).backward();
  torch::nn::utils::clip_grad_norm_(model_->parameters(), kLargestGradient);
  optimiser_->step();
  optimiser_->StepMatrices(learning_rate);
  return {policy.item<double>(), value.item<double>(), margin.item<double>()};
}

void Learner::Store(ArrayFile& file) const {
  for (const auto& parameter : model_->named_parameters()) {
    const auto found = optimiser_->state().find(parameter.value().unsafeGetTensorImpl());
    if (found == optimiser_->state().end()) continue;
    const auto& moments = static_cast<const torch::optim::AdamWParamState&>(*found->second);
    file.arrays["adam_mean." + parameter.key()] = ToArray(moments.exp_avg());
    file.arrays["adam_square." + parameter.key()] = ToArray(moments.exp_avg_sq());
  }
}

void Learner::Restore(const ArrayFile& file, int steps) {
  if (steps == 0) return;
  for (const auto& parameter : model_->named_parameters()) {
    const auto moment = [&](const std::string& prefix) {
      const auto found = file.arrays.find(prefix + parameter.key());
      if (found == file.arrays.end() || parameter.value().sizes() != found->second.shape) {
        throw InputError("the checkpoint has no optimiser state for " + parameter.key());
      }
      return ToTensor(found->second).to(model_->device());
    };
    auto moments = std::make_unique<torch::optim::AdamWParamState>();
    moments->step(steps);
    moments->exp_avg(moment("adam_mean."));
    moments->exp_avg_sq(moment("adam_square."));
    optimiser_->state()[parameter.value().unsafeGetTensorImpl()] = std::move(moments);
  }
}

}  // namespace ortona
