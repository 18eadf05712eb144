#include "agents/neural/learner.h"

#include <torch/nn/utils/clip_grad.h>
#include <torch/optim/adamw.h>

#include <algorithm>

#include "agents/neural/model.h"
#include "env/base/error.h"

namespace ortona {
namespace {

constexpr double kMarginWeight = 0.1;
constexpr double kLargestGradient = 2;
constexpr double kNoSuchCandidate = -1e4;  // A logit.

}  // namespace

struct Learner::Optimiser : torch::optim::AdamW {
  using AdamW::AdamW;
};

Learner::Learner(const Network& network, double weight_decay, const std::string& device)
    : model_(network.model()) {
  model_.to(torch::Device(device));
  optimiser_ = std::make_unique<Optimiser>(model_.parameters(),
                                           torch::optim::AdamWOptions().weight_decay(weight_decay));
}

Learner::~Learner() = default;

Losses Learner::Learn(std::span<const Sample* const> batch, double learning_rate,
                      double value_weight) {
  UseOneTorchThread();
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

  const auto on_device = [&](const auto& all) { return at::tensor(all).to(model_.device()); };
  const Outputs outputs = model_.Forward(inputs);
  const torch::Tensor wanted = on_device(policies).view({size, widest});
  const torch::Tensor logits = at::full({size * widest}, kNoSuchCandidate, wanted.options())
                                   .index_copy(0, on_device(places), outputs.logits)
                                   .view({size, widest});
  const torch::Tensor policy =
      (at::xlogy(wanted, wanted.abs()) - wanted * logits.log_softmax(1)).sum() / size;
  const torch::Tensor value = at::mse_loss(outputs.values, on_device(values));
  const torch::Tensor margin = at::mse_loss(outputs.margins, on_device(margins));

  optimiser_->param_groups()[0].options().set_lr(learning_rate);
  optimiser_->zero_grad();
  (policy + value_weight * value + kMarginWeight * margin).backward();
  torch::nn::utils::clip_grad_norm_(model_.parameters(), kLargestGradient);
  optimiser_->step();
  return {policy.item<double>(), value.item<double>(), margin.item<double>()};
}

void Learner::Store(ArrayFile& file) const {
  for (const auto& parameter : model_.named_parameters()) {
    const auto found = optimiser_->state().find(parameter.value().unsafeGetTensorImpl());
    if (found == optimiser_->state().end()) continue;
    const auto& moments = static_cast<const torch::optim::AdamWParamState&>(*found->second);
    file.arrays["adam_mean." + parameter.key()] = ToArray(moments.exp_avg());
    file.arrays["adam_square." + parameter.key()] = ToArray(moments.exp_avg_sq());
  }
}

void Learner::Restore(const ArrayFile& file, int steps) {
  if (steps == 0) return;
  for (const auto& parameter : model_.named_parameters()) {
    const auto moment = [&](const std::string& prefix) {
      const auto found = file.arrays.find(prefix + parameter.key());
      if (found == file.arrays.end() || parameter.value().sizes() != found->second.shape) {
        throw InputError("the checkpoint has no optimiser state for " + parameter.key());
      }
      return ToTensor(found->second).to(model_.device());
    };
    auto moments = std::make_unique<torch::optim::AdamWParamState>();
    moments->step(steps);
    moments->exp_avg(moment("adam_mean."));
    moments->exp_avg_sq(moment("adam_square."));
    optimiser_->state()[parameter.value().unsafeGetTensorImpl()] = std::move(moments);
  }
}

}  // namespace ortona
