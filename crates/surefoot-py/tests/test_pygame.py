"""surefoot.pygame against pygame itself, on twin scenes from one seed."""

import random

import pygame
import pytest

import surefoot.pygame

TESTS = {
    "none": None,
    "rect": pygame.sprite.collide_rect,
    "mask": pygame.sprite.collide_mask,
    "circle": pygame.sprite.collide_circle,
    "smaller": pygame.sprite.collide_rect_ratio(0.6),
    "larger": pygame.sprite.collide_rect_ratio(2.5),
    "circle ratio": pygame.sprite.collide_circle_ratio(1.7),
    "own": lambda a, b: (a.number + b.number) % 29 == 0,
}


class Plain(pygame.sprite.Sprite):
    pass


class Shifted(pygame.sprite.Sprite):
    """Its rectangle is not the one that pygame stores."""

    @property
    def rect(self):
        return super().rect.move(25, 0)

    @rect.setter
    def rect(self, value):
        pygame.sprite.Sprite.rect.fset(self, value)


class Rock(pygame.sprite.Sprite):
    """Leaves a pebble behind."""

    def kill(self):
        pebble = Plain(*self.groups())
        pebble.rect, pebble.image, pebble.number = (
            self.rect.move(9, 9),
            self.image,
            self.number + 1000,
        )
        super().kill()


class Ghost(pygame.sprite.Sprite):
    def kill(self):
        """It stays."""


def picture(dice):
    surface = pygame.Surface((dice.randint(0, 70), dice.randint(1, 40)), pygame.SRCALPHA)
    pygame.draw.ellipse(surface, "white", surface.get_rect(), dice.choice([0, 2]))
    return surface


def scene(seed):
    dice = random.Random(seed)
    pictures = [picture(dice) for _ in range(dice.choice([1, 4, 50]))]
    masks = [pygame.mask.from_surface(surface) for surface in pictures]
    rects = dice.choice([[pygame.Rect]] * 2 + [[pygame.FRect], [pygame.Rect, pygame.FRect]])
    classes = dice.choice([[Plain], [Plain, Shifted], [Plain] * 5 + [Rock, Ghost]])
    origin, smallest = dice.choice([0, 0, -150, 2**24, 2**30]), dice.choice([1, 1, -9])
    step = dice.choice([0.25, 8])

    def sprite(number):
        made, look = dice.choice(classes)(), dice.randrange(len(pictures))
        corner = [origin + dice.randrange(int(260 / step)) * step for _ in "xy"]
        size = [dice.randint(smallest, 32) if step < 1 else 16 for _ in "wh"]
        made.number, made.image, made.rect = (
            number,
            pictures[look],
            dice.choice(rects)(corner, size),
        )
        if dice.random() < 0.8:
            made.mask = masks[look]
        if dice.random() < 0.3:
            made.radius = dice.uniform(0, 30)
        return made

    a, b = (dice.choice([0, 1, 3, 12, 60, 60, 130]) for _ in "ab")
    sprites = [sprite(number) for number in range(a + b)]
    kind = dice.choice([pygame.sprite.Group] * 3 + [pygame.sprite.LayeredUpdates, list])
    groups = kind(sprites[:a]), kind(sprites[a:])
    return sprites, groups[0], groups[dice.random() < 0.85]


def numbers(sprites):
    return [sprite.number for sprite in sprites]


def outcome(module, seed, collided):
    sprites, a, b = scene(seed)
    dokilla, dokillb = seed & 1, seed & 2
    firsts = [module.spritecollideany(sprite, b, collided) for sprite in sprites[:4]]
    found = module.groupcollide(a, b, dokilla, dokillb, collided)
    alone = [numbers(module.spritecollide(s, b, dokilla, collided)) for s in sprites[:4]]
    return {
        "first": [first and first.number for first in firsts],
        "found": [(left.number, numbers(rights)) for left, rights in found.items()],
        "alone": alone,
        "left": (numbers(a), numbers(b)),
    }


@pytest.mark.parametrize("collided", TESTS.values(), ids=TESTS)
def test_results_order_and_kills_are_pygames(collided):
    hits = 0
    for seed in range(250):
        expected = outcome(pygame.sprite, seed, collided)
        assert outcome(surefoot.pygame, seed, collided) == expected, f"seed {seed}"
        hits += len(expected["found"])
    assert hits > 1000


def sprite_at(x, mask):
    sprite = Plain()
    sprite.rect, sprite.mask = pygame.Rect(x, 0, 8, 8), mask
    return sprite


def test_a_mask_that_changes_between_calls_is_read_again():
    mask = pygame.Mask((8, 8), fill=True)
    group = pygame.sprite.Group(sprite_at(x, mask) for x in range(50))
    assert (
        len(surefoot.pygame.groupcollide(group, group, False, False, pygame.sprite.collide_mask))
        == 50
    )
    mask.clear()
    assert (
        surefoot.pygame.groupcollide(group, group, False, False, pygame.sprite.collide_mask) == {}
    )


def test_sprites_may_have_surefoots_masks():
    group = [sprite_at(x, surefoot.Mask((8, 8), fill=True)) for x in (0, 7, 8, 30)]
    assert (
        surefoot.pygame.spritecollide(group[0], group, False, surefoot.pygame.collide_mask)
        == group[:2]
    )


@pytest.mark.parametrize("count", [1, 30])
@pytest.mark.parametrize("collided", [None, pygame.sprite.collide_mask])
def test_a_sprite_with_no_rectangle_is_an_error(count, collided):
    group = [sprite_at(x, pygame.Mask((8, 8))) for x in range(count)]
    lost = sprite_at(0, pygame.Mask((8, 8)))
    lost.rect = None
    for module in pygame.sprite, surefoot.pygame:
        with pytest.raises(TypeError):
            module.groupcollide(group, [*group, lost], False, False, collided)


@pytest.mark.parametrize("collided", [None, pygame.sprite.collide_mask])
def test_rectangles_and_masks_may_change_in_place_between_calls(collided):
    dice, masks = random.Random(1), [pygame.Mask((8, 8), fill=True), pygame.Mask((70, 30))]
    group = pygame.sprite.Group(sprite_at(5 * x, masks[x % 2]) for x in range(60))
    for sprite in dice.choices(group.sprites(), k=30):
        sprite.rect.update([dice.randrange(-5, 40) for _ in "xywh"])
        sprite.mask.invert()
        sprite.mask = dice.choice(masks)
        for name, first in ("groupcollide", (group, group, 0)), ("spritecollide", (sprite, group)):
            ours, theirs = getattr(surefoot.pygame, name), getattr(pygame.sprite, name)
            assert ours(*first, False, collided) == theirs(*first, False, collided)


def test_a_mask_may_have_an_overlap_of_its_own():
    class Mist(pygame.Mask):
        def overlap(self, other, offset):
            return None

    mist = Mist((8, 8), fill=True)
    group = [sprite_at(0, mist) for _ in range(20)]
    assert surefoot.pygame.groupcollide(group, group, 0, 0, pygame.sprite.collide_mask) == {}


@pytest.mark.parametrize("collided", [None, pygame.sprite.collide_mask])
def test_a_sprite_may_empty_its_group_while_it_is_read(collided):
    class Meddler(Shifted):
        @property
        def rect(self):
            group.empty()
            return pygame.Rect(0, 0, 8, 8)

    mask, meddler = pygame.Mask((8, 8), fill=True), Meddler()
    meddler.mask = mask
    sprites = [meddler, *(sprite_at(0, mask) for _ in range(40))]
    group = pygame.sprite.Group(sprites)
    assert surefoot.pygame.spritecollide(sprites[1], group, False, collided) == sprites
