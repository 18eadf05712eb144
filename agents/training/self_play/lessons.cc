#include "agents/training/self_play/lessons.h"

#include <algorithm>
#include <unordered_map>

#include "absl/strings/str_cat.h"
#include "agents/second/weights.h"
#include "agents/training/self_play/tap.h"

namespace ortona {
namespace {

// Builds the arrays of a file, row by row.
class Stack {
 public:
  Stack(ArrayFile& file, const std::string& name, int width, size_t rows)
      : array_(file.arrays[name]), width_(width) {
    array_.values.reserve(rows * width);
  }
  Stack(const Stack&) = delete;
  Stack& operator=(const Stack&) = delete;
  ~Stack() {
    array_.shape = {rows()};
    if (width_ > 1) array_.shape.push_back(width_);
  }

  int64_t rows() const { return std::ssize(array_.values) / width_; }
  template <typename... Numbers>
  void Put(Numbers... numbers) {
    (array_.values.push_back(static_cast<float>(numbers)), ...);
  }
  template <typename Range>
  void PutAll(const Range& values) {
    array_.values.insert(array_.values.end(), values.begin(), values.end());
  }

 private:
  Array& array_;
  int width_;
};

struct LinkedStack {
  LinkedStack(ArrayFile& file, const std::string& name, int width, size_t rows, size_t links)
      : values(file, name + "s", width, rows),
        counts(file, name + "_hears", kCount<Relation>, rows),
        links(file, name + "_links", 2, links) {}

  void Put(const LinkedRows& rows) {
    values.PutAll(rows.values);
    for (const LinkedRows::Counts& heard : rows.counts) counts.PutAll(heard);
    for (const auto& [token, weight] : rows.links) links.Put(token, weight);
  }

  Stack values, counts, links;
};

// Each different profile is stacked once.
struct ProfileStack {
  ProfileStack(ArrayFile& file, Sheet sheet)
      : values(file, std::string(Name(sheet)), WidthOf(sheet), 0) {}

  int64_t RowOf(const Profile& profile) {
    const auto [known, is_new] = rows.try_emplace(profile.hash, values.rows());
    if (is_new) values.PutAll(profile.values);
    return known->second;
  }

  Stack values;
  std::unordered_map<uint64_t, int64_t> rows;
};

struct LinkedTap {
  LinkedTap(const ArrayFile& file, Sheet sheet, const std::string& name,
            const std::filesystem::path& path)
      : width(WidthOf(sheet)),
        values(file, sheet, path),
        counts(file, name + "_hears", path),
        links(file, name + "_links", path) {}

  LinkedRows Take(int rows, int tokens) {
    LinkedRows linked{values.Rows(rows, width), std::vector<LinkedRows::Counts>(rows)};
    size_t heard = 0;
    for (LinkedRows::Counts& row : linked.counts) {
      for (uint8_t& count : row) heard += count = static_cast<uint8_t>(counts.Whole(0, UINT8_MAX));
    }
    linked.links.resize(heard);
    for (LinkedRows::Link& link : linked.links) link = {links.Whole(0, tokens - 1), links.One()};
    return linked;
  }

  int width;
  Tap values, counts, links;
};

std::vector<SharedProfile> ProfilesIn(const ArrayFile& file, Sheet sheet,
                                      const std::filesystem::path& path) {
  std::vector<SharedProfile> profiles;
  for (Tap tap(file, sheet, path); !tap.empty();)
    profiles.push_back(std::make_shared<const Profile>(tap.Rows(1, WidthOf(sheet))));
  return profiles;
}

void StackScenes(std::span<const Lesson* const> lessons, ArrayFile& file) {
  size_t rows = 0;
  size_t links = 0;
  for (const Lesson* lesson : lessons) {
    rows += lesson->scene.tokens.size();
    links += lesson->scene.tokens.links.size();
  }
  const size_t size = lessons.size();
  LinkedStack tokens(file, "token", kTokenWidth, rows, links);
  ProfileStack kinds(file, Sheet::kKinds);
  ProfileStack settings(file, Sheet::kSettings);
  Stack sides(file, "sides", kCount<SideColumn>, 2 * size);
  Stack token_counts(file, "token_counts", 1, 2 * size);
  Stack setting_of(file, "setting_of", 1, 2 * size);
  Stack kind_of(file, "kind_of", 1, rows);
  Stack fates(file, "fates", 2, rows);
  Stack movers(file, "movers", 1, size);
  Stack has_value(file, "has_value", 1, size);
  Stack moments(file, "moments", 1, size);
  Stack value(file, "value", 1, size);
  Stack margin(file, "margin", 1, size);
  Stack material(file, "material", 1, size);
  for (const Lesson* lesson : lessons) {
    const Scene& scene = lesson->scene;
    tokens.Put(scene.tokens);
    token_counts.Put(scene.blue_tokens, scene.tokens.size() - scene.blue_tokens);
    for (const SharedProfile& kind : scene.kinds) kind_of.Put(kinds.RowOf(*kind));
    for (const auto& fate : lesson->fates) fates.PutAll(fate);
    for (const Side side : {0, 1}) {
      sides.PutAll(scene.sides[side]);
      setting_of.Put(settings.RowOf(*scene.settings[side]));
    }
    const Outlook for_mover = lesson->outlook * (lesson->mover == 0 ? 1 : -1);
    movers.Put(lesson->mover);
    has_value.Put(lesson->has_outlook);
    moments.Put(lesson->moment);
    value.Put(for_mover.outcome);
    margin.Put(for_mover.margin);
    material.Put(for_mover.material);
  }
}

void StackQuestions(std::span<const Lesson* const> lessons, ArrayFile& file) {
  size_t size = 0;
  size_t rows = 0;
  size_t links = 0;
  for (const Lesson* lesson : lessons) {
    for (const auto& [question, policy] : lesson->questions) {
      ++size;
      rows += policy.size();
      links += question.options.links.size();
    }
  }
  LinkedStack options(file, "option", kOptionWidth, rows, links);
  Stack policies(file, "policy", 1, rows);
  Stack choice_counts(file, "choice_counts", 1, lessons.size());
  Stack choices(file, "choices", kChoiceWidth, size);
  Stack choosers(file, "choosers", 1, size);
  Stack actors(file, "actors", 1, size);
  Stack others(file, "others", 1, size);
  Stack counts(file, "counts", 1, size);
  for (const Lesson* lesson : lessons) {
    choice_counts.Put(lesson->questions.size());
    for (const auto& [question, policy] : lesson->questions) {
      choices.PutAll(question.choice);
      choosers.Put(question.side);
      actors.Put(question.actor);
      others.Put(question.other);
      counts.Put(policy.size());
      options.Put(question.options);
      policies.PutAll(policy);
    }
  }
}

void TakeQuestions(const ArrayFile& file, const std::filesystem::path& path,
                   std::vector<Lesson>& lessons) {
  constexpr int kMostChoices = 10'000;
  LinkedTap options(file, Sheet::kOptions, "option", path);
  Tap policies(file, "policy", path);
  Tap choice_counts(file, "choice_counts", path);
  Tap choices(file, Sheet::kChoices, path);
  Tap choosers(file, "choosers", path);
  Tap actors(file, "actors", path);
  Tap others(file, "others", path);
  Tap counts(file, "counts", path);
  for (Lesson& lesson : lessons) {
    const int tokens = lesson.scene.tokens.size();
    for (int left = choice_counts.Whole(0, kMostChoices); left > 0; --left) {
      auto& [question, policy] = lesson.questions.emplace_back();
      std::ranges::copy(choices.Take(kChoiceWidth), question.choice.begin());
      question.side = choosers.Whole(0, 1);
      question.actor = actors.Whole(-1, tokens - 1);
      question.other = others.Whole(-1, tokens - 1);
      const int count = counts.Whole(1, kMaxActions);
      question.options = options.Take(count, tokens);
      policy = policies.Rows(count, 1);
    }
  }
}

}  // namespace

std::vector<const Lesson*> AddressesOf(std::span<const Lesson> lessons) {
  std::vector<const Lesson*> addresses;
  addresses.reserve(lessons.size());
  for (const Lesson& lesson : lessons) addresses.push_back(&lesson);
  return addresses;
}

ArrayFile StackedLessons(std::span<const Lesson* const> lessons) {
  ArrayFile file{.metadata = {{"kind", "samples"}, {"version", absl::StrCat(kLessonsVersion)}}};
  NameColumns(file);
  StackScenes(lessons, file);
  StackQuestions(lessons, file);
  return file;
}

std::vector<Lesson> UnstackedLessons(const ArrayFile& file, const std::filesystem::path& path) {
  constexpr int kMostTokens = kMaxUnitsPerSide + kMaxObjectives;
  const std::vector<SharedProfile> kinds = ProfilesIn(file, Sheet::kKinds, path);
  const std::vector<SharedProfile> settings = ProfilesIn(file, Sheet::kSettings, path);
  LinkedTap tokens(file, Sheet::kTokens, "token", path);
  Tap sides(file, Sheet::kSides, path);
  Tap token_counts(file, "token_counts", path);
  Tap setting_of(file, "setting_of", path);
  Tap kind_of(file, "kind_of", path);
  Tap fates(file, "fates", path);
  Tap movers(file, "movers", path);
  Tap has_value(file, "has_value", path);
  Tap value(file, "value", path);
  Tap margin(file, "margin", path);
  Tap material(file, "material", path);
  const auto one_of = [](const std::vector<SharedProfile>& profiles, Tap& rows) {
    return profiles[rows.Whole(0, static_cast<int>(profiles.size()) - 1)];
  };
  std::vector<Lesson> lessons;
  while (!movers.empty()) {
    Lesson& lesson = lessons.emplace_back();
    Scene& scene = lesson.scene;
    scene.blue_tokens = token_counts.Whole(0, kMostTokens);
    const int count = scene.blue_tokens + token_counts.Whole(0, kMostTokens);
    scene.tokens = tokens.Take(count, count);
    scene.kinds.resize(count);
    lesson.fates.resize(count);
    for (SharedProfile& kind : scene.kinds) kind = one_of(kinds, kind_of);
    for (auto& fate : lesson.fates) std::ranges::copy(fates.Take(fate.size()), fate.begin());
    for (const Side side : {0, 1}) {
      std::ranges::copy(sides.Take(kCount<SideColumn>), scene.sides[side].begin());
      scene.settings[side] = one_of(settings, setting_of);
    }
    lesson.mover = movers.Whole(0, 1);
    lesson.has_outlook = has_value.Whole(0, 1) == 1;
    lesson.outlook =
        Outlook{value.One(), margin.One(), material.One()} * (lesson.mover == 0 ? 1 : -1);
  }
  if (file.arrays.contains("moments")) {
    Tap moments(file, "moments", path);
    for (Lesson& lesson : lessons) lesson.moment = moments.Whole(0, kMostMoments);
  }
  TakeQuestions(file, path, lessons);
  return lessons;
}

}  // namespace ortona
