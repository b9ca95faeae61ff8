"""What calls give. The compiled module fills these in by position."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple

from ._types import ColliderId, Crossing, Foul, Ink, P, Pixel, Point2, Rgba, Side

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._native import Level, Mover, Rotation


class Label(NamedTuple):
    """What a level's author said about an object. It has no effect on collision."""

    name: str = ""
    class_: str = ""
    properties: dict[str, Any] = {}  # noqa: RUF012 - only ever read, as the world takes a copy


class OfHeight(NamedTuple):
    """A mover's step, snap or corner as a fraction of the body's height."""

    fraction: float


class Bounds(NamedTuple, Generic[P]):
    """An axis-aligned box, by its lowest and its highest corner."""

    min: P
    max: P


class Target(NamedTuple):
    """A collider, and the part of it that was found.

    `part` is a cell or a pixel as (column, row), the index of a child or a triangle, or None.
    `tag` is that of the tile, the triangle's material or else the collider.
    """

    id: ColliderId
    key: int | None
    part: Pixel | int | None
    tag: int
    data: Any


class Hit(NamedTuple, Generic[P]):
    """Where a ray, a cast shape or a moving body met a collider.

    `fraction` is how much of the displacement came first, and `depth` how far inside it started.
    """

    target: Target
    fraction: float
    normal: P
    point: P
    depth: float

    @property
    def started_inside(self) -> bool:
        """Whether they overlapped before moving."""
        return self.depth > 0


class Impact(NamedTuple, Generic[P]):
    """As a `Hit`, between shapes that are in no world."""

    fraction: float
    normal: P
    point: P
    depth: float

    @property
    def started_inside(self) -> bool:
        """Whether they overlapped before moving."""
        return self.depth > 0


class Contact(NamedTuple, Generic[P]):
    """How two shapes overlap: the first gets out by moving `depth` along `normal`."""

    normal: P
    depth: float
    point: P


class Nearest(NamedTuple, Generic[P]):
    """The collider nearest to a shape, and the nearest point on its surface."""

    target: Target
    distance: float
    point: P


class SweptPair(NamedTuple, Generic[P]):
    """Two colliders that meet at `fraction` of their ways. `normal` is that of `b`'s surface."""

    a: ColliderId
    b: ColliderId
    fraction: float
    normal: P
    point: P


class Ground(NamedTuple, Generic[P]):
    """What a body stands on."""

    target: Target
    normal: P


class Crush(NamedTuple):
    """The solid that moved, and what it pressed a body against."""

    by: Target
    against: Target


class Push(NamedTuple, Generic[P]):
    """A body that a solid carried, pushed or crushed."""

    body: ColliderId
    key: int | None
    data: Any
    displacement: P
    is_riding: bool
    crush: Crush | None


class Moves(NamedTuple):
    """The results of `move_all`, with a row for each body. `first_hit` is an id, or 0."""

    position: NDArray[np.float32]
    velocity: NDArray[np.float32]
    grounded: NDArray[np.bool_]
    hit_wall: NDArray[np.bool_]
    hit_ceiling: NDArray[np.bool_]
    first_hit: NDArray[np.int64]


class Casts(NamedTuple):
    """The results of `cast_rays` or `cast_shapes`, with a row for each.

    A miss has an id of 0, a fraction of 1, no normal, and its own end as its point.
    """

    hit: NDArray[np.bool_]
    id: NDArray[np.int64]
    tag: NDArray[np.int64]
    fraction: NDArray[np.float32]
    normal: NDArray[np.float32]
    point: NDArray[np.float32]


class ZoneEvent(NamedTuple):
    """A body entered or left a zone, at `fraction` of its move. Either may since have been removed.

    `name` and `label` are the zone's.
    """

    kind: Crossing
    name: str
    zone: ColliderId
    body: ColliderId
    fraction: float
    zone_key: int | None
    body_key: int | None
    zone_data: Any
    body_data: Any
    label: Label | None


class CellChange(NamedTuple):
    """A body is in another cell. `old` is None if it is new, and `new` if it has left."""

    body: ColliderId
    key: int | None
    data: Any
    old: tuple[int, ...] | None
    new: tuple[int, ...] | None


class InterestChange(NamedTuple):
    """A body came into an observer's range, or went out of it."""

    kind: Crossing
    observer: ColliderId
    body: ColliderId
    observer_key: int | None
    body_key: int | None


class Verdict(NamedTuple, Generic[P]):
    """The referee's answer to a report, and the player's last good position after it.

    An outdated report is no sign of cheating. A refused one has a `foul`, and may name an obstacle.
    """

    outcome: Literal["accepted", "outdated", "refused"]
    foul: Foul | None
    obstacle: Target | None
    last_good: P


class ProbeHit(NamedTuple):
    """A probe that found something: a `colour` in an image, or a `target` in a world."""

    side: Side
    pixel: Pixel
    colour: Rgba | None
    palette_index: int | None
    target: Target | None


class SideHits(NamedTuple):
    """The first hit of the probes on each side."""

    top: ProbeHit | None
    bottom: ProbeHit | None
    left: ProbeHit | None
    right: ProbeHit | None


class ProbeStop(NamedTuple):
    """The sprite's top-left corner where a sweep stopped, and the first hit there."""

    position: Point2
    hit: ProbeHit


class GroundReading(NamedTuple):
    """What `sense_ground` found. The distance is negative inside the ground.

    The slope is positive where the ground rises to the right.
    """

    distance: float
    normal: Point2
    slope_degrees: float
    hit: ProbeHit


class Leak(NamedTuple, Generic[P]):
    """An opening in a level, and the moves that take the body out by it."""

    position: P
    moves: list[P]


class Gait(NamedTuple, Generic[P]):
    """How a body gets about on foot. The distance is that of a running jump over level ground."""

    mover: Mover[P]
    jump_height: float = 0
    jump_distance: float = 0


class Pit(NamedTuple, Generic[P]):
    """Ground that a body cannot leave, the zones that it can enter there, and the moves to it."""

    position: P
    bounds: Bounds[P]
    zones: list[ColliderId]
    moves: list[P]


class Openings(NamedTuple, Generic[P]):
    """What `World.find_leaks` found. If `reached` is small, the body began shut in somewhere."""

    leaks: list[Leak[P]]
    reached: Bounds[P]


class Exploration(NamedTuple, Generic[P]):
    """What `World.explore` found."""

    leaks: list[Leak[P]]
    pits: list[Pit[P]]
    unreached_zones: list[ColliderId]
    reached: Bounds[P]


class Disagreement(NamedTuple, Generic[P]):
    """A stretch of surface that is only drawn, or only solid. Its collider is in that world."""

    position: P
    bounds: Bounds[P]
    collider: ColliderId


class Disagreements(NamedTuple, Generic[P]):
    """What `World.find_disagreements` found."""

    secret_passages: list[Disagreement[P]]
    invisible_walls: list[Disagreement[P]]


class Line(NamedTuple, Generic[P]):
    """A line of a `Drawing`. Its ink says what it stands for, and gives its colour."""

    start: P
    end: P
    ink: Ink
    colour: Rgba


class Face(NamedTuple, Generic[P]):
    """A triangle of a shape's area in 2D, or of its surface in 3D."""

    corners: tuple[P, P, P]
    normal: P
    ink: Ink
    colour: Rgba


class Marker(NamedTuple, Generic[P]):
    """A named place in a level. In 2D it has a class, a size and a layer, and in 3D a rotation."""

    name: str
    class_: str
    properties: dict[str, Any]
    position: P
    size: P
    rotation: Rotation[P]
    layer: str


class Tally(NamedTuple):
    """How many cells, objects or triangles of a layer or a node got one role for one reason."""

    name: str
    role: Literal["solid", "one_way", "zone", "ignored"]
    reason: str
    number: int


class LevelInfo(NamedTuple):
    """One level of a project, and where it lies."""

    name: str
    properties: dict[str, Any]
    world_name: str
    depth: int
    position: Point2
    size: Point2 | None


class StreamChanges(NamedTuple):
    """What `Stream.keep_near` did. The markers of the added levels say what to spawn."""

    added: list[Level[Point2]]
    removed: list[LevelInfo]
