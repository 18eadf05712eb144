#include "agents/rl/encoder.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "agents/scripted/shortlist.h"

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
  const auto shown = std::make_unique<Shown>();
  UpdateBeyondBase(decision, *shown, out);
}

void Encoder::Update(const Decision& decision, Shown& shown, std::span<float> out) const {
  if (options_.base) {
    if (!shown.base) shown.base.emplace(decision.prepared.observer, out);
    shown.base->Show(decision.state, decision.viewer);
  }
  if (options_.entities || options_.planes || options_.shortlist > 0)
    UpdateBeyondBase(decision, shown, out);
}

void Encoder::UpdateBeyondBase(const Decision& decision, Shown& shown, std::span<float> out) const {
  const auto& [prepared, state, viewer, offered, shortlist] = decision;
  const View view(*prepared.game, state);
  if (options_.planes) {
    if (!shown.planes)
      shown.planes.emplace(view.game(), frame_.lattice(),
                           out.subspan(planes_at_, PlanesSize(frame_.lattice())));
    shown.planes->Show(state, viewer);
  }
  if (options_.shortlist > 0) {
    WriteShortlist(view, shortlist,
                   out.subspan(shortlist_at_, options_.shortlist * ShortlistFeatureNames().size()));
  }
  if (!entities_) return;
  if (!shown.entities) shown.entities = std::make_unique_for_overwrite<EntityMemory>();
  const Entities entities(view, viewer, options_.turned, *entities_, *shown.entities, out.data());
  if (!options_.actions) return;
  EraseActions(shown.actions, out);
  shown.actions.assign(offered.begin(), offered.end());
  FixedList<Entities::ActionRow, kMaxSites> rows;
  for (const Action id : offered) {
    rows.push_back({static_cast<Action>(prepared.ids.ToGame(id).value_or(0)),
                    &out[actions_at_ + id * kActionColumns],
                    &out[links_at_ + id * kCount<ActionLink>]});
    if (!rows.full() && id != offered.back()) continue;
    entities.WriteActions(rows);
    rows.clear();
  }
}

void Encoder::Forget(Shown& shown, std::span<float> out) const {
  if (entities_ && shown.entities)
    std::fill(out.begin() + entities_->parts.front().at, out.begin() + entities_->end, 0.0F);
  EraseActions(shown.actions, out);
  shown.base.reset();
  shown.planes.reset();
  shown.entities.reset();
  shown.actions.clear();
}

void Encoder::EraseActions(std::span<const Action> offered, std::span<float> out) const {
  for (const Action id : offered) {
    std::fill_n(&out[actions_at_ + id * kActionColumns], kActionColumns, 0.0F);
    std::fill_n(&out[links_at_ + id * kCount<ActionLink>], kCount<ActionLink>, 0.0F);
  }
}

}  // namespace ortona
