// A judge that needs no list of candidates: it scores every legal action of any choice.

#ifndef ORTONA_AGENTS_API_GUIDE_H_
#define ORTONA_AGENTS_API_GUIDE_H_

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "env/model/action.h"
#include "env/rules/kernel/view.h"

namespace ortona {

// How a game ends, or is expected to. Each part is for blue, from -1 to 1.
struct Outlook {
  // Winning comes first. The rest is what there is to play for once that is settled.
  float Utility() const { return outcome + 0.1F * margin + 0.25F * material; }

  Outlook operator+(const Outlook& other) const {
    return {outcome + other.outcome, margin + other.margin, material + other.material};
  }
  Outlook operator*(float factor) const {
    return {outcome * factor, margin * factor, material * factor};
  }
  Outlook operator-(const Outlook& other) const { return *this + other * -1; }

  float outcome = 0;
  float margin = 0;    // In victory points.
  float material = 0;  // In the points that each army has left.
};

// As things stand, with each side's victory points.
Outlook Standing(const View& view, const std::array<int, 2>& points);
Outlook Standing(const View& view);

// For one game, which outlives it, and one thread. No state that it is given is over.
class Guide {
 public:
  virtual ~Guide() = default;

  // It is not told whose die has just been drawn, so this is the mean over that draw.
  virtual Outlook Value(const State& state) = 0;
  // The same, and it keeps what it has made of the table.
  virtual Outlook Survey(const State& state) = 0;
  // A logit for each of `actions`, which are legal and in rising order. `state` is the one that it
  // last surveyed, or a later one of that activation.
  virtual void Score(const State& state, std::span<const Action> actions,
                     std::vector<float>& logits) = 0;
};

// Threads may share it. A guide that was trained against one rival must know which side is its own.
using GuideMaker = std::function<std::unique_ptr<Guide>(const Game& game, std::optional<Side> own)>;

}  // namespace ortona

#endif  // ORTONA_AGENTS_API_GUIDE_H_
