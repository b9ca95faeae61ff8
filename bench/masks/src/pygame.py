"""Times pygame-ce's masks for pygame.rs. A request and its reply are one line of JSON each."""

import gc
import json
import sys
from collections import deque
from time import perf_counter_ns

import pygame
from pygame.mask import Mask, from_surface

FAR_APART = 1 << 20
requests = sys.stdin.buffer


def timed(call, *arguments):
    """`map` into an empty deque is the quickest loop that Python has."""
    calls = map(call, *arguments)
    start = perf_counter_ns()
    deque(calls, 0)
    return perf_counter_ns() - start


def test_pairs(call, pairs):
    own, other = [masks[pair[0]] for pair in pairs], [masks[pair[1]] for pair in pairs]
    near = [(x, y) for _, _, x, y in pairs]
    far = [(x + FAR_APART, y) for _, _, x, y in pairs]
    idle = timed(call, own, other, far)
    return timed(call, own, other, near), idle, list(map(call, own, other, near))


def make_masks(indices):
    chosen = [surfaces[index] for index in indices]
    idle = timed(from_surface, [pygame.Surface((0, 0), pygame.SRCALPHA)] * len(chosen))
    total = timed(from_surface, chosen)
    made = map(from_surface, chosen)
    return total, idle, [[mask.count(), *mask.centroid()] for mask in made]


surfaces = [
    pygame.image.frombytes(requests.read(4 * side * side), (side, side), "RGBA")
    for side in json.loads(requests.readline())
]
masks = [from_surface(surface) for surface in surfaces]
gc.disable()
for line in requests:
    name, items = json.loads(line)
    reply = make_masks(items) if name == "from_surface" else test_pairs(getattr(Mask, name), items)
    print(json.dumps(reply), flush=True)
