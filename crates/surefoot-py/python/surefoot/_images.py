"""Where the pixels of a surface or an array are, for the compiled module to read."""

import sys
from functools import lru_cache
from typing import Any, TypeAlias

from ._colours import Colours

_MAX_BYTES = 1 << 30
_NOT_ZERO = ~Colours.index(0)

# By bytes a pixel and the masks of red, green, blue and alpha, with the lowest byte first.
_SURFACE_FORMATS: dict[tuple[int, tuple[int, ...]], str] = {
    (4, (0xFF, 0xFF00, 0xFF0000, 0xFF000000)): "RGBA",
    (4, (0xFF0000, 0xFF00, 0xFF, 0xFF000000)): "BGRA",
    (4, (0xFF, 0xFF00, 0xFF0000, 0)): "RGBX",
    (4, (0xFF0000, 0xFF00, 0xFF, 0)): "BGRX",
    (3, (0xFF, 0xFF00, 0xFF0000, 0)): "RGB",
    (3, (0xFF0000, 0xFF00, 0xFF, 0)): "BGR",
}
_ARRAY_FORMATS: dict[tuple[int, ...], str] = {(): "P", (3,): "RGB", (4,): "RGBA"}

_Layout: TypeAlias = tuple[memoryview, tuple[int, ...], int, str, Any, Colours | None]
"""The bytes, the size, the stride, the format, the surface if it has a palette, and what counts
unless the caller says, if that is not an alpha above 127. Naming them would slow every probe."""


def describe(image: Any) -> _Layout:
    return _describe_surface(image) if hasattr(image, "get_pitch") else _describe_array(image)


def _describe_surface(surface: Any) -> _Layout:
    width, height = size = surface.get_size()
    pixel_bytes, masks = surface.get_bytesize(), surface.get_masks()
    name, usual = _kind(pixel_bytes, masks, surface.get_colorkey())
    if not (width and height):
        return memoryview(b""), size, 4 * width, "RGBA", None, usual
    if name is None:
        pygame = sys.modules["pygame"]
        plain = surface.convert(pygame.Surface((1, 1), pygame.SRCALPHA if masks[3] else 0, 32))
        return _describe_surface(plain)

    # The buffer of a subsurface has a whole last row, which can run past its parent's pixels.
    stride = surface.get_pitch()
    data = memoryview(surface.get_buffer())[: stride * (height - 1) + pixel_bytes * width]
    data = _by_pixel(data, pixel_bytes, stride)
    return data, size, stride, name, surface if name == "P" else None, usual


@lru_cache
def _kind(
    pixel_bytes: int, masks: tuple[int, ...], key: tuple[int, ...] | None
) -> tuple[str | None, Colours | None]:
    """The format of a surface, if it is one that can be read, and its usual colours."""
    # Some releases of pygame give the top byte's mask as a negative number.
    masks = tuple(mask & 0xFFFFFFFF for mask in masks)
    name = "P" if pixel_bytes == 1 else _SURFACE_FORMATS.get((pixel_bytes, masks))
    if key is None:
        return name, None
    # pygame compares whole pixels with the colour key.
    return name, ~Colours.within(key, 0) if masks[3] else Colours.all_but(key)


def _by_pixel(data: memoryview, pixel_bytes: int, stride: int) -> memoryview:
    """Where it can, makes a pixel one item to read, and not four."""
    return data.cast("I") if pixel_bytes == 4 and stride % 4 == 0 and data else data


def _describe_array(array: Any) -> _Layout:
    try:
        view = memoryview(array)
    except TypeError:
        raise TypeError(f"expected a Surface or an array, not {type(array).__name__}") from None
    shape = view.shape or ()
    if view.format not in ("B", "?"):
        raise TypeError(f"expected a dtype of uint8 or bool, not the format {view.format!r}")
    if len(shape) < 2 or shape[2:] not in _ARRAY_FORMATS:
        raise ValueError(f"expected the shape (height, width) or (height, width, 3 or 4): {shape}")
    if view.nbytes > _MAX_BYTES:
        raise ValueError(f"an image may have at most {_MAX_BYTES} bytes")

    name = _ARRAY_FORMATS[shape[2:]]
    data = view.cast("B") if view.c_contiguous and view.nbytes else memoryview(view.tobytes())
    usual = _NOT_ZERO if name == "P" else None
    stride = shape[1] * len(name)
    return _by_pixel(data, len(name), stride), (shape[1], shape[0]), stride, name, None, usual
