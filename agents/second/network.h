// The second network at play. python/ortona/_training/second.py is the same in PyTorch.

#ifndef ORTONA_AGENTS_SECOND_NETWORK_H_
#define ORTONA_AGENTS_SECOND_NETWORK_H_

#include <memory>
#include <unordered_map>
#include <vector>

#include "agents/api/guide.h"
#include "agents/second/linear.h"
#include "agents/second/scene.h"
#include "agents/second/weights.h"

namespace ortona {

// Tokens are summed by side, and divided by this.
inline constexpr float kTokensInAPool = 8;

// Threads may share it.
class SecondNetwork {
 public:
  // From what `SecondWeights` gives.
  explicit SecondNetwork(const ArrayFile& weights);

  SecondShape shape() const { return shape_; }
  const Linear& operator[](SecondLayer layer) const { return layers_[Index(layer)]; }
  const Linear& In(int round, RoundLayer layer) const {
    return layers_[kCount<SecondLayer> + round * kCount<RoundLayer> + Index(layer)];
  }

 private:
  SecondShape shape_;
  std::vector<Linear> layers_;
};

// What the network makes of a scene.
struct Impression {
  Outlook outlook;
  // A value needs only the tokens' sums. So the last round's hidden layer is kept aside, and is
  // added to them when a question is first asked.
  Matrix tokens, unspoken;
  Matrix summaries;  // By side.
  Matrix said;       // By each token, to options. Empty until a question is asked.
};

// Runs a network, on one thread.
class Thinker {
 public:
  explicit Thinker(std::shared_ptr<const SecondNetwork> network) : network_(std::move(network)) {}

  void Look(const Scene& scene, Impression& impression);
  void Answer(Impression& impression, const Question& question, std::vector<float>& logits);

 private:
  const float* Embedded(const Profile& profile, SecondLayer first, SecondLayer second);
  void Pool(const Matrix& tokens, int blue_tokens);
  void AddToPools(const Linear& layer, const Matrix& rows, int blue_rows);

  std::shared_ptr<const SecondNetwork> network_;
  std::unordered_map<uint64_t, Matrix> embedded_;
  Matrix sides_, by_side_, pools_, said_, heard_, hidden_, choice_, direct_, scores_;
};

GuideMaker GuideWith(std::shared_ptr<const SecondNetwork> network);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SECOND_NETWORK_H_
