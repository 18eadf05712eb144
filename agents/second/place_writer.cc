#include "agents/second/place_writer.h"

#include <cmath>

#include "env/analysis/order_odds.h"
#include "env/rules/kernel/footprints.h"
#include "env/rules/missions/feats.h"
#include "env/rules/missions/objectives.h"

namespace ortona {
namespace {

constexpr float kFurthest = 72;  // In inches. No way is shown as longer.

float ShownLength(float inches) { return std::min(inches, kFurthest) * kPerInch; }

// The room to spare on a way of `inches`, in Runs.
float TimeFor(const PlaceWriter::Walker& walker, float inches) {
  if (inches == 0) return 1;
  return std::clamp(walker.runs_left - inches / std::max(1.0F, walker.run), -1.0F, 1.0F);
}

float Loudness(const ExpectedDamage& damage) {
  return std::min(1.0F, 3 * damage.loss + 0.25F * damage.pins);
}

}  // namespace

PlaceWriter::PlaceWriter(const View& view, const MapAnalysis& map_analysis, const Cast& cast)
    : view_(view),
      map_analysis_(map_analysis),
      cast_(cast),
      appraisal_(view, map_analysis, /*is_impartial=*/true),
      scored_(view.game().mission().HasObjectives() ? ObjectivesInPlay(view) : 0),
      garrisons_(scored_ != 0 ? GarrisonsOf(view) : Garrisons{}),
      to_act_(view.state().waiting) {
  const State& state = view.state();
  const Task& choice = state.choice();
  if (choice.kind == TaskKind::kOrder || choice.kind == TaskKind::kDeploySpot)
    Insert(to_act_, choice.unit);
  for (const int id : Members(state.in_play)) {
    const Piece piece = view.piece(id);
    worths_[id] = Prospects::Worth(piece);
    figures_[id] = static_cast<float>(piece.strength());
    x_[id] = InchesOf(view.At(id).x);
    y_[id] = InchesOf(view.At(id).y);
    fire_reach_[id] = InchesOf(piece.unit.longest_range + MoveLength(piece.unit, Order::kAdvance));
    if (CanCharge(piece.unit))
      charge_reach_[id] = InchesOf(MoveLength(piece.unit, Order::kRun) + RadiusOf(view, piece));
    if (piece.now.order == Order::kAmbush) Insert(in_ambush_, id);
    if (piece.unit.command.range > 0) Insert(leaders_, id);
  }
  const UnitId carrier = MarkerCarrier(state);
  for (const Side side : {0, 1}) {
    const UnitId hunted = view.game().mission().hunted[side];
    if (hunted != kNoUnit && view.game().mission().ScoringOf(Other(side)).capture)
      Insert(wanted_alive_, hunted);
    const UnitId ward = carrier != kNoUnit && SideOf(carrier) == side ? carrier : hunted;
    if (const std::optional<int> base = BaseToken(state, side)) {
      wards_[side] = state.tokens[*base].at.point();
    } else if (ward != kNoUnit && view.IsOnTable(view.BearerOf(ward))) {
      wards_[side] = view.At(view.BearerOf(ward));
    }
  }
}

PlaceWriter::Walker PlaceWriter::WalkerOf(const Piece& piece, bool is_to_act) const {
  const State& state = view_.state();
  const int turns_left = std::max(0, view_.game().mission().turns - state.turn);
  const bool moves = piece.unit.can_move && !piece.now.immobilised;
  return {piece,
          Has(Scorers(view_.game()), piece.id) ? ErrandsOf(view_, map_analysis_, piece) : Errands{},
          InchesOf(RadiusOf(view_.rules(), piece.unit, piece.strength())),
          moves ? InchesOf(MoveLength(piece.unit, Order::kAdvance)) : 0,
          moves ? InchesOf(MoveLength(piece.unit, Order::kRun)) : 0,
          static_cast<float>(turns_left + (is_to_act && state.phase == Phase::kOrders ? 1 : 0))};
}

void PlaceWriter::Locate(Side side, Point point, float& across, float& forward) const {
  std::array<float, 2> place{};
  Compass(view_.game().map(), side, /*is_turned=*/true).Place(point, place[0]);
  across = 2 * std::abs(place[0]);
  forward = 2 * place[1];
}

float PlaceWriter::InchesToObjective(const Walker& walker, int objective, SpotId spot) const {
  const Game& game = view_.game();
  const float walk = map_analysis_.InchesTo(walker.piece.unit.type, objective, spot);
  const float straight =
      InchesBetween(view_.board().At(spot), game.map().objectives[objective].at) -
      InchesOf(view_.rules().mission.objective_range) - walker.radius;
  if (straight <= 0 && !IsTooHighToHold(game, spot)) return 0;
  return std::max({0.5F, straight, walk - walker.radius});
}

float PlaceWriter::InchesToFreeObjective(const Walker& walker, SpotId spot) const {
  float least = kFurthest;
  for (const int objective : Members(scored_)) {
    if (IsFree(objective, walker.piece))
      least = std::min(least, InchesToObjective(walker, objective, spot));
  }
  return least;
}

float PlaceWriter::InchesToErrand(const Walker& walker, SpotId spot) const {
  float least = kFurthest;
  for (const Errand& errand : walker.errands)
    least = std::min(least, errand.InchesFrom(view_.board(), spot));
  return std::max(0.0F, least);
}

float PlaceWriter::Soonness(const Walker& walker, float inches) {
  const int runs = static_cast<int>(std::ceil(inches / std::max(1.0F, walker.run)));
  return inches >= kFurthest ? 0 : std::ldexp(1.0F, -runs);
}

ORTONA_WIDE void PlaceWriter::Write(const Walker& walker, SpotId spot, const Exchange& exchange,
                                    Row<SpotColumn> row, LinkedRows* rows) const {
  const float x = InchesOf(view_.board().At(spot).x);
  const float y = InchesOf(view_.board().At(spot).y);
  Gaps gaps;
  for (int id = 0; id < kMaxUnits; ++id)
    gaps[id] = std::sqrt((x_[id] - x) * (x_[id] - x) + (y_[id] - y) * (y_[id] - y));
  Ways ways{};
  for (const int objective : Members(scored_))
    ways[objective] = InchesToObjective(walker, objective, spot);
  WriteGround(walker.piece, spot, row);
  if (scored_ != 0) WriteObjectives(walker, ways, row);
  WriteErrands(walker, spot, row);
  row[SpotColumn::kClaim] = ClaimOf(walker.piece, spot);
  WriteFriends(walker, gaps, row);
  WriteEnemies(walker, gaps, exchange, row);
  if (rows != nullptr) Link(walker.piece, gaps, ways, exchange, *rows);
}

void PlaceWriter::WriteGround(const Piece& piece, SpotId spot, Row<SpotColumn> row) const {
  using enum SpotColumn;
  const Board& board = view_.board();
  const TerrainChanges& terrain = view_.state().terrain;
  const Spot& place = board.spot(spot);
  Locate(piece.side(), place.at, row[kAcross], row[kForward]);
  const Length to_edge = std::min(
      {place.at.x, place.at.y, board.map().width - place.at.x, board.map().depth - place.at.y});
  row[kNearEdge] = Nearness(InchesOf(to_edge), 8);
  row.Set(kStorey, place.storey, 0.5F);
  row.Set(kIndoors, board.IsRoom(spot));
  row.Set(kCover, board.CoverAt(spot, terrain), 1.0F / 3);
  row.Set(kHigh, place.is_high);
  row.Set(SpotColumn::kRough,
          !board.IsRoom(spot) && (board.GroundAt(spot, terrain) & ortona::kRough) != 0);
  row[kShelter] = map_analysis_.Shelter(piece.side(), spot);
  row[kOverwatch] = map_analysis_.Overwatch(piece.id, spot);
  for (const Token& token : view_.state().placed_tokens()) {
    if (token.kind == TokenKind::kMarker || token.kind == TokenKind::kBase) continue;
    const float gap = InchesBetween(token.at.point(), place.at);
    if (token.kind == TokenKind::kSmoke) {
      row[kInSmoke] = std::max(row[kInSmoke], Nearness(gap, InchesOf(token.radius()) + 3));
    } else {
      row[SideOf(token.unit) == piece.side() ? kUnderOwnTokens : kUnderTheirTokens] +=
          Nearness(gap, 10);
    }
  }
}

void PlaceWriter::WriteObjectives(const Walker& walker, const Ways& ways,
                                  Row<SpotColumn> row) const {
  using enum SpotColumn;
  const Piece& piece = walker.piece;
  int nearest = Lowest(scored_);
  float to_free = kFurthest;
  for (const int objective : Members(scored_)) {
    if (ways[objective] < ways[nearest]) nearest = objective;
    if (IsFree(objective, piece)) to_free = std::min(to_free, ways[objective]);
  }
  const UnitSet others = garrisons_[nearest] & ~Only<UnitSet>(piece.id);
  row[kToObjective] = ShownLength(ways[nearest]);
  row[kNearObjective] = Nearness(ways[nearest], 12);
  row.Set(kAtObjective, ways[nearest] == 0);
  row.Set(kAloneAtObjective, to_free == 0);
  row.Set(kFriendsAtObjective, Count(others & AllOf(piece.side())), 0.5F);
  row.Set(kEnemiesAtObjective, Count(others & ~AllOf(piece.side())), 0.5F);
  row[kToFreeObjective] = ShownLength(to_free);
  row[kNearFreeObjective] = Nearness(to_free, 18);
  row.Set(kFreeWithinRun, to_free <= walker.run);
  row.Set(kFreeWithinAdvance, to_free <= walker.advance);
  row[kTimeForObjective] = TimeFor(walker, to_free);
  row[kRaceLead] = appraisal_.ChanceToHold(piece.side(), nearest) -
                   appraisal_.ChanceToHold(Other(piece.side()), nearest);
}

void PlaceWriter::WriteErrands(const Walker& walker, SpotId spot, Row<SpotColumn> row) const {
  using enum SpotColumn;
  if (const std::optional<Point>& ward = wards_[walker.piece.side()])
    row[kNearWard] = Nearness(InchesBetween(*ward, view_.board().At(spot)), 30);
  if (walker.errands.empty()) return;
  const float least = InchesToErrand(walker, spot);
  float most = 0;
  for (const Errand& errand : walker.errands)
    most = std::max(most, errand.InchesFrom(view_.board(), spot));
  row[kErrandSoon] = Soonness(walker, least);
  row.Set(kErrandWithinRun, least <= walker.run);
  row.Set(kErrandWithinAdvance, least <= walker.advance);
  row[kToErrand] = ShownLength(least);
  row[kNearErrand] = Nearness(least, 18);
  row.Set(kAtErrand, least == 0);
  row[kTimeForErrand] = TimeFor(walker, least);
  row[kToLastErrand] = ShownLength(most);
}

void PlaceWriter::WriteFriends(const Walker& walker, const Gaps& gaps, Row<SpotColumn> row) const {
  using enum SpotColumn;
  const Piece& piece = walker.piece;
  const UnitSet friends = view_.OnTable(piece.side()) & ~Only<UnitSet>(piece.id);
  const float command = Has(leaders_, piece.id) ? InchesOf(piece.unit.command.range) + 2 : -1;
  float nearest = 48;
  float crowding = 0;
  float leads = 0;
  for (const int id : Members(friends)) {
    nearest = std::min(nearest, gaps[id]);
    crowding += Nearness(gaps[id], 8);
    leads += gaps[id] <= command ? 0.25F : 0;
  }
  row[kToFriend] = nearest * kPerInch;
  row[kCrowding] = crowding;
  row[kLeads] = leads;
  for (const int id : Members(friends & leaders_)) {
    if (gaps[id] <= InchesOf(view_.piece(id).unit.command.range) + walker.radius) row[kLed] = 1;
  }
}

void PlaceWriter::WriteEnemies(const Walker& walker, const Gaps& gaps, const Exchange& exchange,
                               Row<SpotColumn> row) const {
  using enum SpotColumn;
  const int first = UnitOf(Other(walker.piece.side()), 0);
  float nearest = 48;
  float lurking = 0;
  for (const int id : Members(view_.Enemies(walker.piece))) {
    nearest = std::min(nearest, gaps[id]);
    lurking += gaps[id] <= fire_reach_[id] && !Has(exchange.takes, id - first) ? worths_[id] : 0;
    if (gaps[id] - walker.radius > charge_reach_[id] || charge_reach_[id] == 0) continue;
    row[kChargers] += figures_[id] * kTenth;
    if (Has(to_act_, id)) row[kChargersNow] += figures_[id] * kTenth;
  }
  row[kToEnemy] = nearest * kPerInch;
  row[kNearEnemy] = Nearness(nearest, 18);
  row[kLurking] = 0.2F * lurking;
  row.Set(kSeenBy, Count(exchange.sees), 0.2F);
  for (const int enemy : Members(exchange.gives)) {
    const auto [loss, pins] = exchange.given[enemy];
    row[kShot] = std::max(row[kShot], kDamageScale * loss * worths_[first + enemy]);
    row[kShotShare] = std::max(row[kShotShare], 2 * loss);
    row[kShotPins] = std::max(row[kShotPins], pins);
    row[kBestGain] = std::max(row[kBestGain], GainOf({loss, pins}, view_.piece(first + enemy)));
    row[kAllShots] += loss * worths_[first + enemy];
  }
  for (const int enemy : Members(exchange.takes)) {
    const auto [loss, pins] = exchange.taken[enemy];
    const float danger = GainOf({loss, pins}, walker.piece) / 2;
    row[kThreat] += loss;
    row[kDanger] += danger;
    if (Has(to_act_ | in_ambush_, first + enemy)) {
      row[kThreatNow] += loss;
      row[kDangerNow] += danger;
    }
    row[kThreatOfAmbush] += Has(in_ambush_, first + enemy) ? 2 * loss : 0;
    row[kThreatOfPins] += 0.25F * pins;
  }
}

void PlaceWriter::Link(const Piece& piece, const Gaps& gaps, const Ways& ways,
                       const Exchange& exchange, LinkedRows& rows) const {
  using enum Relation;
  const int first = UnitOf(Other(piece.side()), 0);
  for (const int enemy : Members(exchange.gives))
    rows.Hear(kShoots, cast_.units[first + enemy], Loudness(exchange.given[enemy]));
  for (const int enemy : Members(exchange.takes))
    rows.Hear(kIsShotBy, cast_.units[first + enemy], Loudness(exchange.taken[enemy]));
  UnitSet partners = piece.unit.CanCarry() ? view_.Passengers(piece.id) : 0;
  for (const UnitId id : {piece.now.carrier, piece.unit.spotter})
    partners |= id == kNoUnit ? 0 : Only<UnitSet>(id) & view_.state().in_play;
  for (const int id : Members((view_.OnTable(piece.side()) | partners) & ~Only<UnitSet>(piece.id)))
    rows.Hear(kFriend, cast_.units[id], Has(partners, id) ? 1 : 0.7F * Nearness(gaps[id], 14));
  for (const int id : Members(view_.Enemies(piece))) {
    rows.Hear(kEnemy, cast_.units[id],
              Nearness(gaps[id], 22) + (Has(exchange.sees, id - first) ? 0.1F : 0));
  }
  for (const int objective : Members(scored_))
    rows.Hear(kObjective, cast_.objectives[piece.side()][objective], Pull(ways[objective]));
}

void PlaceWriter::WriteCondition(const Piece& piece, Row<PieceColumn> row) const {
  using enum PieceColumn;
  const State& state = view_.state();
  const UnitState& now = piece.now;
  const int id = piece.id;
  row[kIsUnit] = 1;
  row.Set(kOnTable, view_.IsOnTable(id));
  row.Set(kAboard, view_.IsAboard(id));
  if (piece.unit.CanCarry()) row.Set(kPassengers, Count(view_.Passengers(id)), 0.5F);
  row.Set(kWaiting, Has(to_act_, id));
  if (now.order != Order::kNone) (&row[kOrderFire])[Index(now.order) - Index(Order::kFire)] = 1;
  row.Set(kPins, now.pins, 0.25F);
  row.Set(kIsPinned, now.pins > 0);
  row.Set(kObeys,
          now.pins == 0 && view_.IsOnTable(id) ? 1 : ChanceToObey(view_, piece, Order::kAdvance));
  row[kFigures] = figures_[id] * kTenth;
  row[kShareLeft] = figures_[id] / static_cast<float>(Count(piece.unit.figures));
  row[kWorth] = worths_[id];
  row[kStake] = kClaimScale * appraisal_.Stake(id);
  row[kPinCost] = 2 * kGainScale * appraisal_.PinCost(piece);
  for (int role = 0; role < Index(Role::kSoldier); ++role)
    (&row[kOfficers])[role] =
        0.5F * static_cast<float>(Count(now.figures & piece.unit.roles.values[role]));
  row.Set(kSpent, Count(now.spent & now.figures), 0.5F);
  row.Set(kSplit, Has(state.split, id));
  row.Set(kImmobilised, now.immobilised);
  if (now.ranged_on != kNoUnit) row.Set(kRanging, 7 - now.ranging, 0.25F);
  row.Set(kAim, now.aim, 1.0F / 3);
  row.Set(kUses, state.uses[id], 0.5F);
  row.Set(kLaidIndirect, Has(state.laid, id));
  row.Set(kHasCalled, Has(state.called, id));
  row.Set(kLostThisTurn, now.lost_this_turn, 0.25F);
  if (view_.IsOnTable(id) && view_.IsInside(piece)) {
    for (const int opening : view_.board().RoomAt(now.spot).openings)
      row[kBarricades] += state.terrain.IsBarricaded(opening) ? 0.5F : 0;
  }
  if (view_.IsOnTable(id) && piece.unit.has_facing) {
    std::array<float, 2> heading{};
    Compass(view_.game().map(), piece.side(), /*is_turned=*/true).Heading(now.facing, heading[0]);
    row[kFacesForward] = heading[1];
  }
}

}  // namespace ortona
