// Geometry done the slow, obvious way, to check the tables and shortcuts against.

#ifndef ORTONA_TESTS_ENV_BOARD_PLAIN_GEOMETRY_H_
#define ORTONA_TESTS_ENV_BOARD_PLAIN_GEOMETRY_H_

#include <vector>

#include "env/board/passages.h"
#include "env/board/routes.h"

namespace ortona {

Sight PlainSight(const Board& board, SpotId from, SpotId to, const TerrainChanges& changes);

// All but whether it is off the road, which the caller says.
Ground PlainLeg(const Board& board, SpotId from, SpotId to, bool off_road,
                const TerrainChanges& changes);

// By outdoor spot.
std::vector<Length> PlainCosts(const Board& board, Gait gait, std::span<const Start> starts,
                               const Keepouts& enemies, const TerrainChanges& changes);

// By spot: the cost of getting into each room, and out onto each doorstep.
std::vector<Length> PlainPassages(const PassageTerms& terms, SpotId room);

}  // namespace ortona

#endif  // ORTONA_TESTS_ENV_BOARD_PLAIN_GEOMETRY_H_
