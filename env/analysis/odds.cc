#include "env/analysis/odds.h"

#include <algorithm>
#include <array>
#include <compare>
#include <map>
#include <numeric>

#include "env/rules/buildings/collapse.h"
#include "env/rules/morale/casualties.h"
#include "env/rules/morale/losses.h"
#include "env/rules/morale/morale.h"
#include "env/rules/orders/orders.h"
#include "env/rules/shooting/armour.h"
#include "env/rules/shooting/blast.h"
#include "env/rules/shooting/volleys.h"

namespace ortona {
namespace {

// The chances of what `RollStages` gives for one hit.
struct HitOdds {
  double through = 1;
  double picked = 0;  // Part of `through`.
};
HitOdds OddsThrough(std::span<const HitStage> stages) {
  HitOdds odds;
  double kept_on_six = 0;
  for (const HitStage& stage : stages) {
    if (stage.shape == StageShape::kPick) {
      odds.picked =
          stage.AlwaysPicks() ? odds.through : kept_on_six * (1 - ChanceBelow(stage.needed));
      continue;
    }
    const double succeeds = AsChance(ChanceOf(stage.chance()));
    const bool keeps = stage.shape == StageShape::kKeep;
    const double goes_on = keeps ? succeeds : 1 - succeeds;
    kept_on_six = keeps ? odds.through * FaceChance(stage.chance(), 6) : kept_on_six * goes_on;
    odds.through *= goes_on;
    odds.picked *= goes_on;
  }
  return odds;
}

// For no sixes, one, and more: the chance of that with each number of other faces.
using Faces = std::array<std::vector<double>, 3>;
Faces FacesOf(int dice) {
  Faces faces;
  faces.fill(std::vector<double>(6));
  faces[0][0] = 1;
  for (int die = 0; die < dice; ++die) {
    Faces next;
    next.fill(std::vector<double>(6));
    for (int sixes = 0; sixes < 3; ++sixes) {
      for (int others = 0; others < 6; ++others) {
        const double each = faces[sixes][others] / 6;
        next[std::min(2, sixes + 1)][others] += each;
        next[sixes][others] += each * others;
        if (others < 5) next[sixes][others + 1] += each * (5 - others);
      }
    }
    faces = next;
  }
  return faces;
}

std::vector<double> HitCounts(const Salvo& salvo) {
  const double hit = AsChance(ChanceToHit(salvo));
  std::vector<double> one = Totals(salvo.weapon->flame_hits.value_or(DiceSum{.plus = 1}));
  for (double& chance : one) chance *= hit;
  one[0] += 1 - hit;
  return SumOf(salvo.dice, one);
}

// The chance of each number of pins, if it hits.
std::vector<double> PinCounts(const Salvo& salvo) {
  std::vector<double> pins = Totals(salvo.pins);
  for (double& chance : pins) chance *= 1 - ChanceBelow(salvo.pins_on);
  pins[0] += ChanceBelow(salvo.pins_on);
  return pins;
}
using Harms = std::map<Harm, double>;

void Add(Harms& total, const Harms& part, double weight) {
  if (weight == 0) return;
  for (const auto& [harm, chance] : part) total[harm] += weight * chance;
}

// Applies `step` a random number of times.
template <typename Step>
Harms Repeat(Harms harms, const std::vector<double>& times, Step step) {
  Harms total;
  for (size_t count = 0; count < times.size(); ++count) {
    if (count > 0) harms = step(harms);
    Add(total, harms, times[count]);
  }
  return total;
}

// Follows the chances through the rules, one hit at a time.
class Target {
 public:
  Target(const Ruleset& rules, const Piece& piece, bool inside, const Support& support,
         Exposure exposure = {})
      : rules_(rules),
        piece_(piece),
        inside_(inside),
        removal_(rules, piece, inside, support),
        exposure_(exposure) {}

  Harms Hit(const Harms& before, const Salvo& salvo) const {
    Harms after;
    if (const HitStage* pierce = salvo.stages.Find(StageShape::kPierce)) {
      const double reaches = OddsThrough(salvo.stages.Before(*pierce)).through;
      Add(after, before, 1 - reaches);
      for (int face = 1; face <= 6; ++face) {
        Add(after, Pierce(before, salvo, *pierce, face),
            reaches * FaceChance(pierce->chance(), face));
      }
    } else if (const HitStage* faces = salvo.stages.Find(StageShape::kFaces)) {
      const double reaches = OddsThrough(salvo.stages.Before(*faces)).through;
      Add(after, before, 1 - reaches);
      for (const auto& [unhit, chance] : before) {
        Harm harm = unhit;
        ++harm.volley_hits;
        after[harm] += reaches * chance;
      }
    } else {
      after = salvo.has_circle         ? Touch(before, salvo)
              : salvo.shell != nullptr ? Burst(before, salvo)
                                       : Wound(before, salvo);
    }
    if (!salvo.weapon->flame_hits) return after;
    Harms scorched;
    for (const auto& [unscorched, chance] : after) {
      Harm harm = unscorched;
      harm.scorched = true;
      scorched[harm] += chance;
    }
    return scorched;
  }

  double ChanceOfRemoval(const Harm& harm) const { return removal_.Chance(harm); }

  Harms Damage(Harms harms, Penetration penetration) const {
    for (int roll = 0; roll < penetration.rolls; ++roll) {
      Harms after;
      for (const auto& [harm, chance] : harms) {
        for (int die = 1; die <= 6; ++die)
          Suffer(harm, DamageTable(rules_, piece_.unit, penetration, die), chance / 6, after);
      }
      harms = std::move(after);
    }
    return harms;
  }

  // Turns the hits of a volley into casualties (11.3).
  Harms Volley(Harms before, const HitStages& stages) const {
    const double kills = OddsThrough(stages.After(*stages.Find(StageShape::kFaces))).through;
    Harms after;
    while (!before.empty()) {
      // Those with the most hits left go first, so that lines of play merge.
      const auto [hit, chance] = *std::ranges::max_element(
          before, {}, [](const auto& entry) { return entry.first.volley_hits; });
      before.erase(hit);
      Harm harm = hit;
      const int dice = std::min(harm.volley_hits, rules_.losses.volley_group);
      harm.volley_hits -= dice;
      Add(dice == 0 ? after : before, dice == 0 ? Harms{{harm, 1}} : RollGroup(harm, dice, kills),
          chance);
    }
    return after;
  }

 private:
  // `kills` is the chance that a face makes a casualty.
  Harms RollGroup(const Harm& before, int dice, double kills) const {
    const auto fell = [&](const Harms& harms, bool is_officer) {
      Harms after;
      for (const auto& [harm, chance] : harms) {
        Harm worse = Lose(harm, 1);
        const bool by_sixths = MoraleSystemOf(rules_, piece_.unit) == MoraleSystem::kSixths;
        if (is_officer && by_sixths) ++worse.officers;
        worse.picked = worse.picked || (is_officer && !by_sixths);
        after[harm] += chance * (1 - kills);
        after[worse] += chance * kills;
      }
      return after;
    };
    const Faces faces = FacesOf(dice);
    Harms total;
    for (int sixes = 0; sixes < std::ssize(faces); ++sixes) {
      const Harms start = {{before, 1}};
      Add(total,
          Repeat(sixes == 0 ? start : fell(start, sixes > 1), faces[sixes],
                 [&](const Harms& harms) { return fell(harms, false); }),
          1);
    }
    return total;
  }

  Harm Lose(Harm harm, int figures) const {
    return LoseAll(harm,
                   std::min(Count(piece_.now.figures & exposure_.struck), harm.lost + figures));
  }

  static Harm LoseAll(Harm harm, int figures) {
    harm.lost = std::max(harm.lost, figures);
    return harm;
  }

  Harms Wound(const Harms& before, const Salvo& salvo) const {
    if (!salvo.can_damage) return before;
    const auto [kill, pick] = OddsThrough(salvo.stages);
    Harms after;
    for (const auto& [harm, chance] : before) {
      Harm picked = CanLoseItsWeapon(rules_, piece_.unit, exposure_.struck)
                        ? LoseAll(harm, piece_.strength())
                        : Lose(harm, 1);
      picked.picked = true;
      after[harm] += chance * (1 - kill);
      after[Lose(harm, 1)] += chance * (kill - pick);
      after[picked] += chance * pick;
    }
    return after;
  }

  Harms Touch(const Harms& before, const Salvo& salvo) const {
    Harms after;
    for (const auto& [untouched, chance] : before) {
      Harm harm = untouched;
      const int hits = CircleHits(rules_, piece_, *salvo.shell, 1,
                                  Count(piece_.now.figures & exposure_.struck), harm.touched);
      Harms harms = {{harm, 1}};
      for (int hit = 0; hit < hits; ++hit) harms = Wound(harms, salvo);
      Add(after, harms, chance);
    }
    return after;
  }

  Harms Burst(const Harms& before, const Salvo& salvo) const {
    const std::vector<double> rolls = Totals(salvo.shell->hits);
    std::vector<double> hits(rolls.size());
    double collapse = 0;
    for (int rolled = 0; rolled < std::ssize(rolls); ++rolled) {
      const bool collapses =
          inside_ && !exposure_.is_in_bunker && rolled >= HitsToCollapse(rules_, *salvo.shell);
      (collapses ? collapse : hits[BlastHits(rules_, piece_, rolled)]) += rolls[rolled];
    }
    Harms after = Repeat(before, hits, [&](const Harms& harms) { return Wound(harms, salvo); });
    for (const auto& [harm, chance] : before)
      after[LoseAll(harm, Count(piece_.now.figures & exposure_.indoors))] += chance * collapse;
    return after;
  }

  Harms Pierce(const Harms& harms, const Salvo& salvo, const HitStage& pierce, int face) const {
    if (!salvo.can_damage || !pierce.chance().IsMetBy(face)) return harms;
    return Damage(harms, PenetrationBy(rules_, salvo, pierce, face));
  }

  void Suffer(Harm harm, VehicleDamage damage, double chance, Harms& after) const {
    const bool is_second = damage == VehicleDamage::kImmobilised && harm.immobilised;
    if (harm.lost > 0 || damage == VehicleDamage::kKnockedOut || is_second) {
      after[Lose(harm, 1)] += chance;
      return;
    }
    harm.immobilised = harm.immobilised || damage == VehicleDamage::kImmobilised;
    for (const double share : Totals(PinsForDamage(rules_, piece_, damage))) {
      const double holds = damage == VehicleDamage::kOnFire ? removal_.ChanceToHold(harm) : 1;
      Add(after, {{harm, holds}, {Lose(harm, 1), 1 - holds}}, chance * share);
      ++harm.pins;
    }
  }

  const Ruleset& rules_;
  const Piece& piece_;
  bool inside_;
  Removal removal_;
  Exposure exposure_;
};

}  // namespace

double ChanceToWreck(const Ruleset& rules, const Piece& vehicle, std::optional<int> margin,
                     int officer_bonus) {
  const Target victim(rules, vehicle, false, {.officer_bonus = officer_bonus});
  Harms harms = {
      {{.pins = vehicle.now.pins + rules.pins.per_attack, .immobilised = vehicle.now.immobilised},
       1}};
  if (margin) harms = victim.Damage(harms, PenetrationAt(rules, *margin));
  double wrecked = 0;
  for (const auto& [harm, chance] : harms) wrecked += chance * victim.ChanceOfRemoval(harm);
  return wrecked;
}

AttackOdds OddsOf(const Ruleset& rules, const Attack& attack, const Piece& target,
                  bool target_inside, const Support& support, Exposure exposure) {
  AttackOdds odds;
  std::vector<std::vector<double>> hits;
  for (const Salvo& salvo : attack) odds.mean_hits += Mean(hits.emplace_back(HitCounts(salvo)));

  // Pins come before damage and depend on which salvos hit, so the cases are:
  // the salvo with the most pins hits; it misses and the next one hits; and so on.
  std::vector<int> by_pins(attack.size());
  std::iota(by_pins.begin(), by_pins.end(), 0);
  std::ranges::stable_sort(by_pins, std::greater(),
                           [&](int i) { return attack[i].PinsExpected(); });

  const Target victim(rules, target, target_inside, support, exposure);
  const Harm unharmed{.pins = target.now.pins, .immobilised = target.now.immobilised};
  Harms outcomes;
  double all_missed = 1;
  for (const int first : by_pins) {
    const double misses = std::exchange(hits[first][0], 0);
    const std::vector<double> pins = PinCounts(attack[first]);
    Harms harms;
    for (int added = 0; added < std::ssize(pins); ++added) {
      Harm pinned = unharmed;
      pinned.pins += added;
      Add(harms, {{pinned, 1}}, pins[added]);
    }
    for (int i = 0; i < attack.size(); ++i) {
      harms = Repeat(harms, hits[i],
                     [&](const Harms& before) { return victim.Hit(before, attack[i]); });
    }
    if (const Salvo* volley = LastVolley(attack)) harms = victim.Volley(harms, volley->stages);
    Add(outcomes, harms, all_missed);
    odds.p_pin += all_missed * (1 - misses) * (1 - pins[0]);
    odds.mean_pins += all_missed * (1 - misses) * Mean(pins);
    all_missed *= misses;
    hits[first] = {1};
  }

  odds.kills.resize(target.strength() + 1);
  odds.kills[0] = all_missed;
  for (const auto& [harm, chance] : outcomes) {
    odds.kills[harm.lost] += chance;
    odds.p_destroyed += chance * victim.ChanceOfRemoval(harm);
  }
  odds.mean_kills = Mean(odds.kills);
  return odds;
}

}  // namespace ortona
