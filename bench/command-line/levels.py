"""Writes sealed levels of about a given number of cells, pixels, objects or triangles.

Usage: levels.py FOLDER/NAME COUNT, where NAME is a key of WRITERS.
"""

import base64
import json
import math
import struct
import sys
import zlib
from pathlib import Path


def png(rows, width):
    """Grey pixels of one byte each."""

    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    head = b"IHDR" + struct.pack(">IIBBBBB", width, len(rows), 8, 0, 0, 0, 0)
    data = b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in rows))
    return b"\x89PNG\r\n\x1a\n" + chunk(head) + chunk(data) + chunk(b"IEND")


def cave(count):
    """Rows of cells, 1 where solid: a walled square with broken floors, free at its top left."""
    side = math.isqrt(count)

    def is_solid(x, y):
        return min(x, y) == 0 or max(x, y) == side - 1 or (y % 6 == 5 and (x + y * 7) % 23 < 18)

    return [bytes(is_solid(x, y) for x in range(side)) for y in range(side)]


def tmx(side, content, orientation="orthogonal"):
    return f"""<map orientation="{orientation}" width="{side}" height="{side}" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="rock.png"/></tileset>{content}</map>"""


def tile_layer(rows, encoding, data):
    size = f'width="{len(rows)}" height="{len(rows)}"'
    return f'<layer name="Collision" {size}><data {encoding}>{data}</data></layer>'


def csv_tmx(count, orientation="orthogonal"):
    rows = cave(count)
    data = ",\n".join(",".join(map(str, row)) for row in rows)
    return tmx(len(rows), tile_layer(rows, 'encoding="csv"', data), orientation)


def zlib_tmx(count):
    rows = cave(count)
    words = b"".join(struct.pack(f"<{len(row)}I", *row) for row in rows)
    data = base64.b64encode(zlib.compress(words)).decode()
    return tmx(len(rows), tile_layer(rows, 'encoding="base64" compression="zlib"', data))


def tmj(count):
    rows = cave(count)
    size, tile = {"width": len(rows), "height": len(rows)}, {"tilewidth": 16, "tileheight": 16}
    layer = {"type": "tilelayer", "name": "Collision", "data": list(b"".join(rows)), **size}
    tileset = {"firstgid": 1, "image": "rock.png", **tile}
    return json.dumps({"type": "map", "tilesets": [tileset], "layers": [layer], **size, **tile})


def ldtk(count):
    rows = cave(count)
    layer = {"__identifier": "Collision", "__type": "IntGrid", "__gridSize": 16}
    layer |= {"__cWid": len(rows), "__cHei": len(rows), "intGridCsv": list(b"".join(rows))}
    level = {"identifier": "Cave", "pxWid": 16 * len(rows), "pxHei": 16 * len(rows)}
    level["layerInstances"] = [layer]
    return json.dumps({"jsonVersion": "1.5.3", "defs": {}, "levels": [level]})


def picture(count):
    """A cell is 16 pixels square, as in the maps."""
    rows = [b"".join(b"\0" * 16 if cell else b"\xff" * 16 for cell in row) for row in cave(count // 256)]
    return png([row for row in rows for _ in range(16)], len(rows[0]))


def objects(count):
    """A tenth as many objects as `count`: ledges, with a named zone above each."""
    side = math.isqrt(count // 20)
    places = [(64 * (at % side) + 8, 64 * (at // side) + 80) for at in range(side * side)]
    end = 64 * side + 80
    solids = f'<object><polyline points="0,0 {end},0 {end},{end} 0,{end} 0,0"/></object>'
    solids += "".join(f'<object x="{x}" y="{y}" width="40" height="8"/>' for x, y in places)
    zones = "".join(f'<object name="coin {x},{y}" x="{x}" y="{y - 9}" width="8" height="8"/>' for x, y in places)
    layers = f'<objectgroup name="Collision">{solids}</objectgroup><objectgroup>{zones}</objectgroup>'
    return tmx(4 * side, layers)


def hall(count, patch=150):
    """Meshes, as (corners, triangles): rolling ground in patches of `patch` squares a side, and a box
    round it. The squares are a quarter of a unit wide."""
    side = math.isqrt(count // 2)
    for left in range(0, side, patch):
        for near in range(0, side, patch):
            xs, zs = (range(first, min(first + patch, side) + 1) for first in (left, near))
            corners = [(x / 4, round(0.4 * math.sin(x / 9) * math.cos(z / 13), 4), z / 4) for z in zs for x in xs]
            row = len(xs)
            squares = [at for at in range(len(corners) - row) if at % row < row - 1]
            yield corners, [half for a in squares for half in ((a, a + row, a + row + 1), (a, a + row + 1, a + 1))]
    corners = [(x, y, z) for z in (0, side / 4) for y in (-1, 5) for x in (0, side / 4)]
    walls = [(0, 2, 6, 4), (1, 5, 7, 3), (0, 1, 3, 2), (4, 6, 7, 5), (2, 3, 7, 6)]
    yield corners, [half for a, b, c, d in walls for half in ((a, b, c), (a, c, d))]


def obj(count, patch=150):
    lines, first = [], 1
    for corners, triangles in hall(count, patch):
        lines.append(f"o Part{first}")
        lines += [f"v {x} {y} {z}" for x, y, z in corners]
        lines += [f"f {a + first} {b + first} {c + first}" for a, b, c in triangles]
        first += len(corners)
    return "\n".join(lines) + "\n"


def directx(count):
    text = ["xof 0303txt 0032\n"]
    for corners, triangles in hall(count):
        points = ",\n".join(f"{x:.4f};{y:.4f};{-z:.4f};" for x, y, z in corners)
        faces = ",\n".join(f"3;{a},{c},{b};" for a, b, c in triangles)
        text.append(f"Mesh {{\n{len(corners)};\n{points};\n{len(triangles)};\n{faces};\n}}\n")
    return "".join(text)


def max3ds(count):
    def chunk(kind, *parts):
        return struct.pack("<HI", kind, 6 + sum(map(len, parts))) + b"".join(parts)

    def mesh(corners, triangles):
        points = (struct.pack("<3f", x, -z, y) for x, y, z in corners)
        faces = (struct.pack("<4H", *triangle, 0) for triangle in triangles)
        points = chunk(0x4110, struct.pack("<H", len(corners)), *points)
        faces = chunk(0x4120, struct.pack("<H", len(triangles)), *faces)
        return chunk(0x4000, b"Part\0", chunk(0x4100, points, faces))

    return chunk(0x4D4D, chunk(0x3D3D, *(mesh(*part) for part in hall(count))))


def glb(count):
    data, accessors, primitives = bytearray(), [], []
    for corners, triangles in hall(count):
        primitives.append({"attributes": {"POSITION": len(accessors)}, "indices": len(accessors) + 1})
        accessor = {"bufferView": 0, "byteOffset": len(data)}
        accessors.append(accessor | {"componentType": 5126, "type": "VEC3", "count": len(corners)})
        data += b"".join(struct.pack("<3f", *corner) for corner in corners)
        accessor = {"bufferView": 0, "byteOffset": len(data)}
        accessors.append(accessor | {"componentType": 5125, "type": "SCALAR", "count": 3 * len(triangles)})
        data += b"".join(struct.pack("<3I", *triangle) for triangle in triangles)
    document = {"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": primitives}]}
    document |= {"accessors": accessors, "buffers": [{"byteLength": len(data)}]}
    text = json.dumps(document | {"bufferViews": [{"buffer": 0, "byteLength": len(data)}]}).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN\0") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


WRITERS = {
    "csv.tmx": csv_tmx,
    "zlib.tmx": zlib_tmx,
    "isometric.tmx": lambda count: csv_tmx(count, "isometric"),
    "objects.tmx": objects,
    "cave.tmj": tmj,
    "cave.ldtk": ldtk,
    "cave.png": picture,
    "hall.obj": obj,
    "pieces.obj": lambda count: obj(count, patch=4),
    "hall.x": directx,
    "hall.3ds": max3ds,
    "hall.glb": glb,
}

if __name__ == "__main__":
    path = Path(sys.argv[1])
    content = WRITERS[path.name](int(sys.argv[2]))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    path.with_name("rock.png").write_bytes(png([bytes(range(96, 224, 8))] * 16, 16))
