#include "agents/rl/policy_agent.h"

#include <memory>
#include <random>

#include "agents/api/lockstep.h"
#include "agents/rl/shortlister.h"

namespace ortona {
namespace {

// It only tells games apart, so it need not follow from a seed.
uint64_t NewGameNumber() {
  std::random_device device;
  return std::uniform_int_distribution<uint64_t>(0, INT64_MAX)(device);
}

struct PolicySetting {
  Batcher<PolicyQuestion> policy;
  LayoutOptions options;
  std::shared_ptr<const Encoder> encoder;  // Null without a frame.
};

class PolicyPlayer final : public Agent {
 public:
  PolicyPlayer(std::shared_ptr<const PolicySetting> setting, uint64_t seed)
      : setting_(std::move(setting)), seed_(seed) {}

  Action Act(const Game& game, const State& state, const ActionList& legal) override {
    if (game.hash() != hash_ || state.activations < activations_) {
      number_ = NewGameNumber();
      plan_ = {};
    }
    if (std::exchange(hash_, game.hash()) != game.hash() || &game != game_) Prepare(game);
    activations_ = state.activations;
    if (legal.size() == 1) return legal[0];
    if (setting_->options.shortlist == 0)
      return static_cast<Action>(prepared_->ids.ToGame(Consult(state, legal, {})).value_or(0));
    Shortlister shortlister(game, setting_->options.shortlist, seed_);
    shortlister.set_plan(plan_);
    const std::optional<Action> made = shortlister.Next(state, legal);
    const Action action =
        made ? *made : shortlister.Pick(Consult(state, legal, shortlister.rows()));
    plan_ = shortlister.plan();
    return action;
  }

  Memory Save() const override {
    return {seed_, hash_, activations_, number_, plan_.Pack()[0], plan_.Pack()[1]};
  }
  void Restore(const Memory& memory) override {
    seed_ = memory.at(0);
    hash_ = memory.at(1);
    activations_ = memory.at(2);
    number_ = memory.at(3);
    plan_ = Plan::Unpack({memory.at(4), memory.at(5)});
    game_ = nullptr;
  }

 private:
  void Prepare(const Game& game) {
    game_ = nullptr;
    encoder_ = setting_->encoder
                   ? setting_->encoder
                   : std::make_shared<const Encoder>(Frame::Of(game), setting_->options);
    // The caller owns the game.
    prepared_ = encoder_->Prepare({std::shared_ptr<void>(), &game});
    game_ = &game;
  }

  int Consult(const State& state, const ActionList& legal, std::span<const Candidate> shortlist) {
    encoder_->Offer(*prepared_, legal, shortlist, offered_);
    PolicyQuestion question{*encoder_,
                            {*prepared_, state, state.to_move(), offered_, shortlist},
                            number_ ^ static_cast<uint64_t>(state.to_move())};
    setting_->policy.Ask(std::array{&question});
    return question.answer;
  }

  std::shared_ptr<const PolicySetting> setting_;
  uint64_t seed_;
  const Game* game_ = nullptr;
  uint64_t hash_ = 0;
  uint64_t activations_ = 0;
  uint64_t number_ = 0;
  Plan plan_;
  std::shared_ptr<const Encoder> encoder_;
  std::shared_ptr<const PreparedGame> prepared_;
  std::vector<Action> offered_;
};

}  // namespace

AgentMaker PolicyAgent(Policy policy, const LayoutOptions& options,
                       const std::optional<Frame>& frame) {
  const auto setting = std::make_shared<const PolicySetting>(
      PolicySetting{Batcher<PolicyQuestion>(std::move(policy)), options,
                    frame ? std::make_shared<const Encoder>(*frame, options) : nullptr});
  return {
      .make = [setting](uint64_t seed) { return std::make_unique<PolicyPlayer>(setting, seed); },
      .is_batched = frame.has_value()};
}

}  // namespace ortona
