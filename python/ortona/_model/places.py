"""Reading the places and units that a user names."""

import math
from numbers import Real

from ortona import _core
from ortona._base.arguments import to_json
from ortona._base.records import Place, Point, Unit
from ortona._errors import InputError


def spot_of(state: _core.State, place: Place) -> int:
    """The number of the spot nearest to a place."""
    if isinstance(place, Unit | str):
        return _core.locate(state, to_json([id_of(place)]))
    point, storey = _coordinates(place)
    table = {"at": point} | ({} if storey is None else {"storey": storey})
    return _core.locate(state, to_json([table]))


def point_of(state: _core.State, place: Place) -> Point:
    if not isinstance(place, Unit | str):
        return _coordinates(place)[0]
    point: Point = _core.describe_spot(state, spot_of(state, place))["position"]
    return point


def _coordinates(place: object) -> tuple[Point, object]:
    """The point, and the storey if there is one."""
    match place.tolist() if hasattr(place, "tolist") else place:
        case (Real() as x, Real() as y, *rest) if len(rest) <= 1:
            if math.isfinite(x) and math.isfinite(y):
                return (float(x), float(y)), rest[0] if rest else None
    raise InputError(f"a place is a unit, a name, (x, y) or (x, y, storey), not {place!r}")


def id_of(unit: Unit | str) -> str:
    if not isinstance(unit, Unit | str):
        raise InputError(f'expected a unit, or an id such as "blue:1st Squad", not {unit!r}')
    return unit.id if isinstance(unit, Unit) else unit
