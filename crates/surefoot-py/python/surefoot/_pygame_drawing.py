"""Debug drawing on pygame's surfaces."""

import pygame

from ._native import Drawing, World2
from ._types import Numbers, Point2


def draw(
    surface: pygame.Surface, subject: World2 | Drawing[Point2], camera: Numbers = (0, 0)
) -> None:
    """Draws a world's colliders or a `Drawing`. `camera` is the point at the surface's top left."""
    if not isinstance(surface, pygame.Surface):
        raise TypeError(f"argument 'surface': expected a Surface, not {type(surface).__name__}")
    if not isinstance(subject, World2 | Drawing):
        found = type(subject).__name__
        raise TypeError(f"argument 'subject': expected a World2 or a Drawing, not {found}")
    x, y = camera[0], camera[1]
    if isinstance(subject, World2):
        subject = Drawing(subject, region=(x, y, *surface.get_size()))
        subject.colliders()
    for start, end, _, colour in subject.lines():
        pygame.draw.line(surface, colour, (start[0] - x, start[1] - y), (end[0] - x, end[1] - y))
