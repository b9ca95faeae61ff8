import random

import numpy as np
import pygame
import pytest

from surefoot import Colours, Mask, Mover, Probes, Shape2, World2, sense_ground


def noise(dice):
    # pygame miscounts the components of a mask that is one pixel wide.
    mask = pygame.Mask((dice.randrange(2, 140), dice.randrange(1, 30)))
    for _ in range(dice.randrange(200)):
        mask.set_at([dice.randrange(side) for side in mask.get_size()])
    return mask


def set_pixels(mask):
    width, height = mask.get_size()
    return [(x, y) for y in range(height) for x in range(width) if mask.get_at((x, y))]


def test_masks_agree_with_pygames():
    dice, hits = random.Random(1), 0
    for _ in range(150):
        a, b, offset = noise(dice), noise(dice), (dice.randint(-40, 40), dice.randint(-9, 9))
        ours, shared = Mask.from_pygame(a), set_pixels(a.overlap_mask(b, offset))
        assert ours.pixels() == set_pixels(a) == set_pixels(ours.to_pygame())
        for other in b, Mask.from_pygame(b):
            assert ours.overlap_mask(other, offset).pixels() == shared
            assert ours.overlap_area(other, offset) == len(shared)
            assert ours.overlaps(other, pygame.Vector2(offset)) == bool(shared)
            assert ours.overlap(other, offset) in (shared or [None])
            assert ours.first_overlap(other, offset) == next(iter(shared), None)
        assert ours.convolved(b) == Mask.from_pygame(a.convolve(b))
        assert len(ours.components()) == len(a.connected_components())
        for change in "draw", "erase":
            getattr(a, change)(b, offset)
            getattr(ours, change)(b, offset)
            assert ours == Mask.from_pygame(a)
        hits += bool(shared)
    assert hits > 30


def surfaces():
    dice = random.Random(2)
    for flags, depth in (
        (pygame.SRCALPHA, 32),
        (0, 32),
        (0, 24),
        (0, 16),
        (pygame.SRCALPHA, 16),
        (0, 8),
    ):
        for key in None, (0, 0, 0):
            surface = pygame.Surface((37, 11), flags, depth)
            for _ in range(150):
                alpha = 255 if key else dice.choice([0, 100, 200, 255])
                colour = dice.choice([(255, 0, 0), (0, 0, 255)])
                surface.set_at((dice.randrange(37), dice.randrange(11)), (*colour, alpha))
            surface.set_colorkey(key)
            yield surface
            yield surface.subsurface((30, 5, 7, 6))
    yield pygame.image.frombytes(dice.randbytes(4 * 30), (6, 5), "RGBA")
    yield pygame.Surface((0, 4))


@pytest.mark.parametrize("surface", list(surfaces()), ids=repr)
def test_a_surface_gives_the_mask_that_pygame_gives(surface):
    assert Mask.from_image(surface).pixels() == set_pixels(pygame.mask.from_surface(surface))
    assert not surface.get_locked()

    everywhere = Mask(surface.get_size(), fill=True).pixels()
    red = [
        pixel
        for pixel in everywhere
        if surface.get_at(pixel)[:3] == (255, 0, 0) and surface.get_at(pixel).a
    ]
    assert Mask.from_image(surface, pygame.Color("red")).pixels() == red
    probes = Probes([("top", pixel) for pixel in everywhere])
    assert [hit.pixel for hit in probes.hits(surface, (0, 0), colours=(255, 0, 0))] == red


def test_arrays_are_images():
    flags = np.random.default_rng(1).random((9, 70)) < 0.5
    assert np.array_equal(Mask.from_image(flags).to_array(), flags)
    assert np.array_equal(Mask.from_image(flags.T).to_array(), flags.T)
    mask = Mask.from_image(flags.astype("u1") * 3, Colours.index(3))
    rgba = np.frombuffer(mask.to_rgba((9, 8, 7), (1, 2, 3, 100)), "u1").reshape(9, 70, 4)

    for colours in (
        None,
        Colours.alpha_above(100),
        Colours.all_but((1, 2, 3)),
        ~Colours.within((0, 0, 0, 99), 3),
    ):
        assert Mask.from_image(rgba, colours) == mask
    assert Mask.from_image(rgba[..., :3], Colours.near((10, 10, 10), 3)) == mask
    assert Mask.from_likeness(rgba, np.full((9, 70, 3), 9, "u1"), 2) == mask


def test_a_mask_is_measured_and_transformed():
    mask = Mask((12, 6))
    assert mask.draw_shape((2, 1, 6, 2)) == 12
    assert (mask.bounds(), mask.centroid(), mask.angle()) == ((2, 1, 6, 2), (5, 2), 0)
    assert (mask.flipped_x().bounds(), mask.flipped_y().bounds()) == ((4, 1, 6, 2), (2, 3, 6, 2))
    assert (mask.rotated(90).bounds(), mask.scaled((24, 6)).bounds()) == (
        (3, 2, 2, 6),
        (4, 1, 12, 2),
    )
    assert mask.grown(1).shrunk(1).part((1, 1, 12, 6)) == mask
    assert Shape2.polygon(mask.outline(0)).to_rect() == mask.bounds()
    assert mask.normal_at((4, 1), 1) == (0, -1)
    assert mask.overlap_normal(mask, (3, 0)) == (-1, 0)

    island = mask.largest_component()
    assert (island, island.count(), island.bounds()) == (
        mask.component_at((2, 1)),
        12,
        mask.bounds(),
    )
    assert (island.to_mask().size, len(island.border()), (7, 2) in island) == ((6, 2), 12, True)
    other = mask.copy()
    other.invert()
    other.draw(other, (0, 2))
    assert (mask.count(), other.count(), mask.erase_shape(mask)) == (12, 66, 0)


def test_terrain_is_walked_on_and_carved():
    hill, world = pygame.Surface((200, 100), pygame.SRCALPHA), World2()
    hill.fill("green", (0, 60, 200, 40))
    ground = world.insert(hill, top_left=(0, 0), scenery=True)
    hero = world.insert(Shape2.rect(4, 8), feet=(50, 0))
    assert world.move_and_slide(hero, (0, 99), Mover.platformer()).position == (50, 56)

    assert world.carve(ground, (40, 50, 20, 20)) == 200
    assert world.cast_ray((41.5, 0), (0, 99)).target.part == (41, 70)
    assert world.mask(ground).count() == 8000 - 200
    assert world.fill(ground, (40, 65, 20, 20)) == 100


def test_a_collider_keeps_the_pixels_that_it_was_given():
    mask, world = Mask((4, 4), fill=True), World2()
    world.insert(Shape2.mask(mask, scale=(2, 2)))
    mask.clear()
    assert world.any_at_point((3, 3))


@pytest.fixture(params=["surface", "mask", "pygame mask", "world"])
def floor(request):
    """Everything from row 40 down, and the keywords that read it."""
    screen = pygame.Surface((64, 64))
    screen.fill("white", (0, 0, 64, 40))
    if request.param == "surface":
        return screen, {"colours": Colours.near((3, 3, 3), 8)}
    if request.param == "mask":
        return Mask.from_image(screen, (0, 0, 0)), {}
    if request.param == "pygame mask":
        return Mask.from_image(screen, (0, 0, 0)).to_pygame(), {}
    world = World2()
    world.insert((0, 40, 64, 24), zone=True)
    return world, {"among": "zones"}


def test_probes_find_the_floor_in_any_backdrop(floor):
    (backdrop, reading), probes = floor, Probes.from_mask(Mask((8, 8), fill=True), bottom=3)
    assert probes.first(backdrop, (10, 31), **reading) is None
    hit = probes.first(backdrop, (10, 32), **reading)
    assert (hit.side, hit.pixel[1]) == ("bottom", 40)
    assert hit.colour == ((0, 0, 0, 255) if "colours" in reading else None)
    assert (hit.target is not None) == ("among" in reading)
    assert probes.sides(backdrop, (10, 32), **reading) == (None, hit, None, None)
    assert len(probes.hits(backdrop, (10, 32), **reading)) == 3
    assert probes.sweep(backdrop, (10, 0), (0, 60), **reading) == ((10, 32), hit)
    assert sense_ground(backdrop, (30, 30), 16, **reading)[:3] == (10, (0, -1), 0)


def test_off_an_image_is_empty_solid_or_the_image_again():
    image, probes = np.array([[0, 5]], "u1"), Probes().with_strip("top", (0, 0), 2)
    found = {
        outside: probes.hits(image, (-2, 0), outside=outside)
        for outside in ("empty", "solid", "wrap")
    }
    assert [hit.palette_index for hit in found["wrap"]] == [5]
    assert (len(found["empty"]), len(found["solid"])) == (0, 2)


def test_probes_see_the_pixels_that_a_mask_takes():
    wide = pygame.Surface((150, 3), pygame.SRCALPHA)
    wide.fill("red", (60, 1, 70, 1))
    for surface in *surfaces(), wide:
        theirs, (width, height) = pygame.mask.from_surface(surface), surface.get_size()
        pixels = [(x, y) for y in range(height) for x in range(width)]
        probes = Probes([("top", pixel) for pixel in pixels])
        for backdrop in surface, theirs:
            found = {hit.pixel for hit in probes.hits(backdrop, (0, 0))}
            assert found == set(filter(theirs.get_at, pixels)), surface
