"""pygame's tests between sprites and groups, with the same arguments and results, but faster.

    from surefoot.pygame import groupcollide, spritecollide, spritecollideany

They are fast with no `collided`, and with any of the `collide_` tests of `pygame.sprite`, which
this module also has. A function of your own could be true of any two sprites, so it is called for
every pair, as pygame calls it.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, TypeVar

import pygame.mask
from pygame.sprite import (
    AbstractGroup,
    Group,
    Sprite,
    collide_circle,
    collide_circle_ratio,
    collide_mask,
    collide_rect,
    collide_rect_ratio,
)

from ._native import _Matcher
from ._pygame_drawing import draw

__all__ = [
    "collide_circle",
    "collide_circle_ratio",
    "collide_mask",
    "collide_rect",
    "collide_rect_ratio",
    "draw",
    "groupcollide",
    "spritecollide",
    "spritecollideany",
]

_A = TypeVar("_A")
_B = TypeVar("_B")
_Collided: TypeAlias = Callable[[Any, Any], object] | None
_Matches: TypeAlias = dict[Any, list[Any]]
_Sprites: TypeAlias = tuple[Any, ...]
_Box: TypeAlias = tuple[float, float, float, float]

# With no more sprites than this on one side, trying every pair costs less than sorting them.
_FEW = 2
# A group no larger than this is quickest to go through in Python, in a loop that makes no closure.
_SMALL_GROUP = 16
# After this many fresh starts in one call, going sprite by sprite is the safer bet.
_MOST_SEARCHES = 8


def _stored_rect() -> tuple[property, str] | None:
    """pygame-ce's `Sprite.rect` is a property, and the attribute behind it is quicker to read."""
    stock, name = vars(Sprite).get("rect"), "_Sprite__rect"
    return (stock, name) if isinstance(stock, property) and name in vars(Sprite()) else None


_matcher = _Matcher(_stored_rect(), pygame.Rect, pygame.mask.Mask, pygame.mask.from_surface)


def spritecollide(
    sprite: Any, group: Iterable[_B], dokill: bool, collided: _Collided = None
) -> list[_B]:
    """The sprites of a group that collide with one sprite, as `pygame.sprite.spritecollide`."""
    hits = _hits(sprite, group, collided, False)
    if dokill:
        for hit in hits:
            hit.kill()
    return hits


def spritecollideany(sprite: Any, group: Iterable[_B], collided: _Collided = None) -> _B | None:
    """The first sprite of a group that collides, or None, as `pygame.sprite.spritecollideany`."""
    hits: list[_B] = _hits(sprite, group, collided, True)
    return hits[0] if hits else None


def groupcollide(
    groupa: Iterable[_A],
    groupb: Iterable[_B],
    dokilla: bool,
    dokillb: bool,
    collided: _Collided = None,
) -> dict[_A, list[_B]]:
    """For each sprite of `groupa`, those of `groupb` that it hits: `pygame.sprite.groupcollide`."""
    lefts = _members(groupa)
    if dokillb:
        found = _match_and_kill(lefts, groupb, collided)
    elif (matches := _match(lefts, _members(groupb), collided)) is not None:
        found = matches
    else:
        found = _one_by_one(lefts, groupb, False, collided)
    if dokilla:
        for left in found:
            left.kill()
    return found


def _members(group: Any) -> _Sprites:
    """Asking a group for its sprites, or even for its length, makes a list of them."""
    return tuple(group.spritedict if type(group) is Group else iter(group))


def _hits(sprite: Any, group: Any, collided: _Collided, stop: bool) -> list[Any]:
    """With `stop`, the hits after the first may be missing."""
    members, hits = _members(group), []
    if collided is None or collided is collide_rect:
        if len(members) > _SMALL_GROUP:
            return _matcher.one_by_rect(sprite, members, stop)
        collides = sprite.rect.colliderect
        for member in members:
            if collides(member.rect):
                if stop:
                    return [member]
                hits.append(member)
    elif collided is collide_mask:
        return _matcher.one_by_mask(sprite, members, stop)
    else:
        for member in members:
            if collided(sprite, member):
                if stop:
                    return [member]
                hits.append(member)
    return hits


def _one_by_one(
    lefts: _Sprites, group: Iterable[Any], dokill: bool, collided: _Collided
) -> _Matches:
    return {left: hits for left in lefts if (hits := spritecollide(left, group, dokill, collided))}


def _match(lefts: _Sprites, rights: _Sprites, collided: _Collided) -> _Matches | None:
    """All that collide as things stand, or None where nothing beats trying every pair."""
    if not (lefts and rights):
        return {}
    if collided is None or collided is collide_rect:
        return _matcher.by_rect(lefts, rights)
    if collided is collide_mask:
        return _matcher.by_mask(lefts, rights)
    reach = _reach_of(collided)
    if reach is None or min(len(lefts), len(rights)) <= _FEW:
        return None
    return _matcher.by_reach(lefts, rights, reach, collided)


def _reach_of(collided: Any) -> Callable[[Any], _Box] | None:
    """What gives a box round all that a sprite can hit by one of pygame's round or scaled tests."""

    def round_circle(sprite: Any) -> _Box:
        if not hasattr(sprite, "radius"):
            collided(sprite, sprite)  # pygame gives it one, and keeps that from then on
        return _centred(sprite.rect, *[2 * sprite.radius * ratio] * 2)

    def round_scaled_rect(sprite: Any) -> _Box:
        return _centred(sprite.rect, sprite.rect.w * ratio, sprite.rect.h * ratio)

    ratio = getattr(collided, "ratio", 1)
    if collided is collide_circle or type(collided) is collide_circle_ratio:
        return round_circle
    return round_scaled_rect if type(collided) is collide_rect_ratio else None


def _centred(rect: Any, width: float, height: float) -> _Box:
    return rect.centerx - width / 2, rect.centery - height / 2, width, height


def _match_and_kill(
    lefts: _Sprites, group: Iterable[Any], collided: _Collided, searches: int = _MOST_SEARCHES
) -> _Matches:
    """Kills what each sprite hits before the next is tested, so that it is hit only once."""
    found = _match(lefts, _members(group), collided) if searches else None
    if found is None:
        return _one_by_one(lefts, group, True, collided)
    result: _Matches = {}
    killed: set[Any] = set()
    turns = iter(lefts)
    for left in filter(found.__contains__, turns):
        hits = [right for right in found[left] if right not in killed]
        if hits:
            result[left] = hits
        for hit in hits:
            hit.kill()
        if not all(getattr(hit.kill, "__func__", None) is Sprite.kill for hit in hits):
            # The game's own `kill` may have done anything, such as split a rock in two.
            return result | _match_and_kill(tuple(turns), group, collided, searches - 1)
        if isinstance(group, AbstractGroup):
            killed.update(hits)
    return result
