#include "agents/second/scene_reader.h"

#include <algorithm>

#include "agents/api/guide.h"
#include "env/rules/missions/mission.h"

namespace ortona {
namespace {

// How each unit on the table stands to each objective.
struct Race {
  std::array<std::array<float, kMaxObjectives>, kMaxUnits> inches;
  std::array<float, kMaxUnits> run, runs_left;
  UnitSet runners = 0;
};

void WritePrize(const View& view, const PlaceWriter& places, const Race& race, const Cast& cast,
                const std::array<ObjectiveSet, 2>& held, Side side, int objective,
                LinkedRows& tokens) {
  using enum PrizeColumn;
  const Row<PrizeColumn> row(tokens.Add(kTokenWidth) + kUnitColumns);
  const Point at = view.game().map().objectives[objective].at;
  row[kIsObjective] = 1;
  places.Locate(side, at, row[kObjectiveAcross], row[kObjectiveForward]);
  row.Set(kObjectiveCover,
          view.board().CoverAt(view.board().NearestLatticeSpot(at), view.state().terrain),
          1.0F / 3);
  // Each column of the side's own has the enemy's right after it.
  for (const int theirs : {0, 1}) {
    const Side whose = side ^ theirs;
    const auto cell = [&](PrizeColumn own) -> float& { return (&row[own])[theirs]; };
    cell(kIsHeld) = Has(held[whose], objective) ? 1 : 0;
    cell(kOwnChance) = places.appraisal().ChanceToHold(whose, objective);
    cell(kWasTaken) = Has(view.state().mission.taken[whose], objective) ? 1 : 0;
    for (const int id : Members(places.garrison(objective) & AllOf(whose)))
      cell(kOwnFiguresAt) += static_cast<float>(view.piece(id).strength()) * kTenth;
    for (const int id : Members(race.runners & AllOf(whose))) {
      const float inches = race.inches[id][objective];
      cell(kOwnNearest) = std::max(cell(kOwnNearest), Nearness(inches, 36));
      if (inches > 0 && inches <= race.run[id] && Has(places.to_act(), id))
        cell(kOwnComingNow) += 0.5F;
      if (inches <= race.run[id] * race.runs_left[id]) cell(kOwnComingInTime) += 0.2F;
      const float pull = PlaceWriter::Pull(inches);
      tokens.Hear(theirs == 0 ? Relation::kObjective : Relation::kNamed, cast.units[id],
                  inches < 30 ? pull * pull : 0);
    }
  }
}

void WriteSide(const View& view, const PlaceWriter& places, const std::array<int, 2>& points,
               const Outlook& standing, const Cast& cast, Side side, Scene& scene) {
  using enum SideColumn;
  const Row<SideColumn> row(scene.sides[side].data());
  const State& state = view.state();
  const Game& game = view.game();
  const int turns_left = game.mission().turns - state.turn;
  const float sign = side == 0 ? 1 : -1;
  row.Set(kIsDeployment, state.phase == Phase::kDeployment);
  row.Set(kIsEndOfTurn, state.phase == Phase::kEndOfTurn);
  row.Set(kTurn, std::min<int>(state.turn, 8), 0.2F);
  row.Set(kTurnsLeft, std::clamp(turns_left, 0, 10), 0.25F);
  row.Set(kIsLastButOne, turns_left == 1);
  row.Set(kIsLastTurn, turns_left <= 0);
  row.Set(kIsExtraTurn, turns_left < 0);
  row.Set(kMayGoOn, state.turn < game.mission().MostTurns());
  const auto lead = static_cast<float>(WinningLead(game));
  for (const int theirs : {0, 1}) {
    const Side whose = side ^ theirs;
    const auto cell = [&](SideColumn own) -> float& { return (&row[own])[theirs]; };
    cell(kOwnDice) = static_cast<float>(Count(places.to_act() & AllOf(whose))) * kTenth;
    cell(kOwnPoints) = std::min(3.0F, 0.2F * static_cast<float>(points[whose]) / lead);
    cell(kOwnUnits) = static_cast<float>(Count(state.in_play & AllOf(whose))) * kTenth;
    for (const int id : Members(state.in_play & AllOf(whose)))
      cell(kOwnWorth) += places.worth(id) * kTenth;
    for (const Token& token : state.placed_tokens())
      cell(kOwnTokens) += SideOf(token.unit) == whose ? 0.2F : 0;
    cell(kOwnFeats) = static_cast<float>(Count(state.mission.feats[whose]));
    cell(kOwnRace) = places.appraisal().RaceToFeat(whose);
    for (const int id : Members(state.on_table & AllOf(whose))) {
      const float soon = scene.tokens.values[cast.units[id] * kTokenWidth + kCount<PieceColumn> +
                                             Index(SpotColumn::kErrandSoon)];
      cell(kOwnSoonest) = std::max(cell(kOwnSoonest), soon);
      cell(kOwnSoonestNow) = std::max(cell(kOwnSoonestNow),
                                      Has(places.to_act(), id) ? std::min(1.0F, 2 * soon) : soon);
      cell(kOwnAtErrands) += soon == 1 ? 0.3F : 0;
    }
  }
  row[kShareOfDice] =
      (row[kOwnDice] - row[kTheirDice]) / std::max(kTenth, row[kOwnDice] + row[kTheirDice]);
  row[kLead] = std::clamp(sign * static_cast<float>(points[0] - points[1]) / lead, -2.0F, 2.0F);
  row[kMargin] = sign * standing.margin;
  row[kOutcomeNow] = sign * standing.outcome;
  row[kLateOutcome] = turns_left <= 0 ? row[kOutcomeNow] : 0;
  row[kExpectedLead] = std::clamp(sign * places.appraisal().ExpectedLead() / lead, -3.0F, 3.0F);
  row[kLateLead] = row[kExpectedLead] * (1 - places.appraisal().future());
  row[kMaterial] = sign * standing.material;
  row[kWidth] = Scaled(game.map().width) - 1;
  row[kDepth] = Scaled(game.map().depth) - 1;
}

}  // namespace

SceneReader::SceneReader(const Game& game, std::optional<Side> own)
    : game_(game),
      own_(own),
      map_analysis_(game.Derived<MapAnalysis>()),
      settings_{SettingOf(game, 0), SettingOf(game, 1)},
      no_kind_(NoKind()) {}

void SceneReader::Read(const State& state, Scene& scene, Cast& cast) {
  const View view(game_, state);
  const Battlefield field(view, map_analysis_.bands());
  const Crossfire::Changes changes = crossfire_.Update(field);
  sallies_.Update(field, changes.units | changes.moved);
  const PlaceWriter places(view, map_analysis_, cast);
  const Threats threats = ThreatsIn(places, crossfire_, sallies_);
  Assign(state, places.scored(), scene, cast);
  const std::array<ObjectiveSet, 2> held = HeldObjectives(view);
  Race race;
  race.runners = state.on_table & Scorers(game_);
  for (const int id : Members(places.scored() != 0 ? race.runners : 0)) {
    const PlaceWriter::Walker walker = places.WalkerOf(view.piece(id), Has(places.to_act(), id));
    race.run[id] = walker.run;
    race.runs_left[id] = walker.runs_left;
    for (const int objective : Members(places.scored()))
      race.inches[id][objective] =
          places.InchesToObjective(walker, objective, state.units[id].spot);
  }

  scene.tokens.clear();
  const auto set_kind = [&](const SharedProfile& kind) {
    SharedProfile& slot = scene.kinds[scene.tokens.size() - 1];
    if (slot != kind) slot = kind;
  };
  const std::array<int, 2> points = VictoryPoints(view, held);
  const Outlook standing = Standing(view, points);
  for (const Side side : {0, 1}) {
    for (const int id : Members(state.in_play & AllOf(side))) {
      WriteUnit(view, places, places.WalkerOf(view.piece(id), Has(places.to_act(), id)),
                scene.tokens);
      std::ranges::copy(threats[id], scene.tokens.values.end() - kCount<ThreatColumn>);
      set_kind(KindFor(view, id));
    }
    for (const int objective : Members(places.scored())) {
      WritePrize(view, places, race, cast, held, side, objective, scene.tokens);
      set_kind(no_kind_);
    }
  }
  for (const Side side : {0, 1}) {
    scene.sides[side].fill(0);
    scene.sides[side][Index(SideColumn::kIsOwnSide)] = side == own_ ? 1 : 0;
    WriteSide(view, places, points, standing, cast, side, scene);
  }
  scene.settings = settings_;
}

void SceneReader::Assign(const State& state, ObjectiveSet scored, Scene& scene, Cast& cast) const {
  cast.units.fill(-1);
  int tokens = 0;
  for (const Side side : {0, 1}) {
    cast.objectives[side].fill(-1);
    for (const int id : Members(state.in_play & AllOf(side))) cast.units[id] = tokens++;
    for (const int objective : Members(scored)) cast.objectives[side][objective] = tokens++;
    if (side == 0) scene.blue_tokens = tokens;
  }
  scene.kinds.resize(tokens);
}

const SharedProfile& SceneReader::KindFor(const View& view, int unit) {
  const StatusSet statuses = view.state().units[unit].statuses;
  const auto known = std::ranges::find(kinds_[unit], statuses, &KnownKind::statuses);
  if (known != kinds_[unit].end()) return known->profile;
  return kinds_[unit].emplace_back(KnownKind{statuses, KindOf(view, unit)}).profile;
}

void SceneReader::WriteUnit(const View& view, const PlaceWriter& places,
                            const PlaceWriter::Walker& walker, LinkedRows& tokens) const {
  const int id = walker.piece.id;
  float* const row = tokens.Add(kTokenWidth);
  places.WriteCondition(walker.piece, Row<PieceColumn>(row));
  const int bearer = view.BearerOf(id);
  if (!view.IsOnTable(bearer)) return;
  Exchange exchange;
  if (bearer == id) {
    const int first = UnitOf(Other(SideOf(id)), 0);
    exchange.sees = static_cast<uint32_t>(crossfire_.SeenBy(id) >> first);
    for (const int enemy : Members(crossfire_.EngagedWith(id)))
      exchange.Add(enemy - first, crossfire_.Shot(id, enemy), crossfire_.Shot(enemy, id));
  }
  places.Write(walker, view.state().units[bearer].spot, exchange,
               Row<SpotColumn>(row + kCount<PieceColumn>), &tokens);
}

}  // namespace ortona
