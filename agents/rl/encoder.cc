#include "agents/rl/encoder.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "agents/entities/entities.h"
#include "agents/scripted/shortlist.h"
#include "env/observe/planes.h"

namespace ortona {
namespace {

int SizeOf(const std::vector<int>& dimensions) {
  return std::reduce(dimensions.begin(), dimensions.end(), 1, std::multiplies());
}

}  // namespace

Encoder::Encoder(const Frame& frame, const LayoutOptions& options)
    : frame_(frame), options_(options) {
  if (options.base) {
    parts_ = LayoutOf(frame.shape);
    size_ = parts_.back().at + SizeOf(parts_.back().dimensions);
  }
  if (options.planes) planes_at_ = Add("planes", {kCount<Plane>, frame.rows, frame.columns});
  if (options.shortlist > 0) {
    shortlist_at_ =
        Add("shortlist", {options.shortlist, static_cast<int>(ShortlistFeatureNames().size())});
  }
  if (!options.entities) return;
  const EntityLayout& entities = entities_.emplace(frame.entities, size_);
  parts_.insert(parts_.end(), entities.parts.begin(), entities.parts.end());
  size_ = entities.end;
  if (!options.actions) return;
  actions_at_ = Add("actions", {frame.num_actions(), kActionColumns});
  links_at_ = Add("actions_links", {frame.num_actions(), kCount<ActionLink>});
}

int Encoder::Add(const char* name, std::vector<int> dimensions) {
  parts_.push_back({name, size_, std::move(dimensions)});
  return std::exchange(size_, size_ + SizeOf(parts_.back().dimensions));
}

std::shared_ptr<const PreparedGame> Encoder::Prepare(std::shared_ptr<const Game> game) const {
  if (!frame_.Holds(*game)) {
    throw InputError(absl::StrCat("the scenario \"", game->scenario().name,
                                  "\" has a larger table, more things or more rules than these "
                                  "observations have room for: name one like it in pad_to"));
  }
  const Game& loaded = *game;
  return std::make_shared<const PreparedGame>(
      PreparedGame{std::move(game), Observer(loaded, frame_.shape),
                   ActionIds(loaded.board().lattice(), frame_.lattice())});
}

void Encoder::Offer(const PreparedGame& prepared, const ActionList& legal,
                    std::span<const Candidate> shortlist, std::vector<Action>& offered) const {
  if (options_.shortlist > 0) {
    offered.resize(shortlist.size());
    std::iota(offered.begin(), offered.end(), 0);
    return;
  }
  offered.assign(legal.begin(), legal.end());
  if (prepared.ids.IsIdentity()) return;
  for (Action& action : offered) action = static_cast<Action>(prepared.ids.ToBatch(action));
}

void Encoder::Write(const Decision& decision, std::span<float> out) const {
  const Observer& observer = decision.prepared.observer;
  if (options_.base) observer.Write(decision.state, decision.viewer, out.first(observer.size()));
  WriteBeyondBase(decision, out);
}

void Encoder::WriteBeyondBase(const Decision& decision, std::span<float> out) const {
  const auto& [prepared, state, viewer, offered, shortlist] = decision;
  const View view(*prepared.game, state);
  if (options_.planes) {
    WritePlanes(view.game(), state, viewer, frame_.lattice(),
                out.subspan(planes_at_, PlanesSize(frame_.lattice())));
  }
  if (options_.shortlist > 0) {
    WriteShortlist(view, shortlist,
                   out.subspan(shortlist_at_, options_.shortlist * ShortlistFeatureNames().size()));
  }
  if (!entities_) return;
  const Entities entities(view, viewer, options_.turned);
  entities.Write(*entities_, out.data());
  if (!options_.actions) return;
  for (const Action id : offered) {
    entities.WriteAction(static_cast<Action>(prepared.ids.ToGame(id).value_or(0)),
                         &out[actions_at_ + id * kActionColumns],
                         &out[links_at_ + id * kCount<ActionLink>]);
  }
}

void Encoder::EraseActions(std::span<const Action> offered, std::span<float> out) const {
  for (const Action id : offered) {
    std::fill_n(&out[actions_at_ + id * kActionColumns], kActionColumns, 0.0F);
    std::fill_n(&out[links_at_ + id * kCount<ActionLink>], kCount<ActionLink>, 0.0F);
  }
}

void Encoder::EraseEntities(std::span<float> out) const {
  if (entities_)
    std::fill(out.begin() + entities_->parts.front().at, out.begin() + entities_->end, 0.0F);
}

}  // namespace ortona
