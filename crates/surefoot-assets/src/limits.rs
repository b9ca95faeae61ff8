//! How much a loader accepts. Input past a limit is refused with
//! [`ErrorKind::TooLarge`](crate::ErrorKind::TooLarge).

/// Bytes in one file.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// Values in one JSON file, outside its lists of cells and tiles.
pub const MAX_JSON_VALUES: usize = 16_000_000;

/// Values in the lists of cells and tiles of one JSON file.
pub const MAX_JSON_CELL_VALUES: usize = 70_000_000;

/// Levels of nesting in a file: groups within groups, nodes within nodes. Loaders recurse, so a
/// much larger value could overflow a small stack.
pub const MAX_NESTING: usize = 100;

/// Pixels in all the frames of a sprite or a picture together: one frame of 8,192 by 8,192.
pub const MAX_SPRITE_PIXELS: u64 = 1 << 26;

/// Frames in a sprite, or cells cut from a sheet.
pub const MAX_SPRITE_FRAMES: usize = 1 << 16;

/// Pixels in all the pieces that a sprite's frames are drawn from: every cel of an Aseprite file,
/// each time that it is used, or every patch of a GIF. It also limits the pixels of a map's tiles and
/// their images, where those are opened.
pub const MAX_DRAWN_PIXELS: usize = 1 << 28;

/// Colours in the legend of a picture.
pub const MAX_LEGEND_COLOURS: usize = 240;

/// Separate patches of a picture that become zones.
pub const MAX_ZONE_PATCHES: usize = 1 << 16;

/// Unbroken runs of a zone's colour along all the rows of a picture.
pub const MAX_ZONE_RUNS: usize = 1 << 20;

/// Pixels in the boxes round all the zones of a picture. Each takes a bit.
pub const MAX_ZONE_AREA: usize = 1 << 30;

/// Chunks in an Aseprite file. A cel, a layer and a slice are one each.
pub const MAX_SPRITE_CHUNKS: usize = 1_000_000;

/// Triangles stored in a 3D file. A mesh counts once, however often it is placed.
pub const MAX_TRIANGLES: usize = 20_000_000;

/// Vertices stored in a 3D file.
pub const MAX_VERTICES: usize = 30_000_000;

/// Triangles in a 3D scene when every placement of a mesh counts.
pub const MAX_PLACED_TRIANGLES: usize = 200_000_000;

/// Nodes in a 3D scene.
pub const MAX_NODES: usize = 1_000_000;

/// Placements of meshes in a 3D scene.
pub const MAX_INSTANCES: usize = 2_000_000;

/// Named materials in a 3D file. A mesh in a world keeps one more, for triangles that have none.
pub const MAX_MATERIALS: usize = surefoot::limits::MAX_MATERIALS - 1;

/// Corners of one face in a 3D file.
pub const MAX_FACE_CORNERS: usize = 10_000;

/// The sum, over a 3D file's concave faces, of the square of their corners, which is how the time to
/// cut them into triangles can grow. It allows 50,000 such faces of 100 corners each.
pub const MAX_CONCAVE_WORK: usize = 500_000_000;

/// Bytes that one 3D file may unpack to, with the buffers that it refers to.
pub const MAX_UNPACKED_BYTES: usize = 512 << 20;

/// Elements that a glTF file's sparse accessors leave at zero, with no data behind them.
pub const MAX_IMPLIED_ELEMENTS: usize = 100_000;

/// The sum, over the convex hulls of a 3D level, of the square of their points, which is how the
/// time to find them can grow. It allows 50,000 different hulls of 100 points each.
pub const MAX_HULL_WORK: usize = 500_000_000;

/// Cells in all of a map's tile layers together, empty ones included. A layer or chunk counts
/// as whole blocks of 16 by 16, because a world stores cells in blocks.
pub const MAX_CELLS: usize = 1 << 26;

/// Blocks of 32 by 32 cells in the colliders of a 2D level. Each takes 2 KiB. A layer's solids, its
/// one-way tiles of each direction and each of its zones have blocks of their own. A tile with long
/// outlines counts as the blocks that its copies would fill.
pub const MAX_TILE_BLOCKS: usize = 1 << 18;

/// Tiles of one role that share a cell of one layer, as LDtk's can when they lie off the grid.
pub const MAX_STACKED_TILES: usize = 64;

/// The most tiles and images in the art of a level.
pub const MAX_STAMPS: usize = 1 << 22;

/// Enum tags on one LDtk tile.
pub const MAX_TILE_TAGS: usize = 100;

/// Bytes of custom data on one LDtk tile.
pub const MAX_TILE_DATA_BYTES: usize = 1 << 20;

/// Levels in an LDtk project, or maps in a Tiled world.
pub const MAX_LEVELS: usize = 100_000;

/// Bytes in the level files of a project that are loaded by one call.
pub const MAX_PROJECT_BYTES: usize = 2 << 30;

/// Patterns in a Tiled world.
pub const MAX_PATTERNS: usize = 100;

/// Bytes that one of those patterns may compile to.
pub const MAX_PATTERN_BYTES: usize = 1 << 16;

/// Points in one polygon or polyline of a map. Cutting a polygon into convex pieces takes time that
/// grows faster than its length.
pub const MAX_OUTLINE_POINTS: usize = 10_000;

/// The sum, over a map's polygons, of the square of their points. It allows 20 polygons of the
/// greatest length, or 200,000 of 100 points each.
pub const MAX_POLYGON_WORK: usize = 2_000_000_000;

/// XML tags or JSON objects in one file of a map. Each takes a few hundred bytes while it is read.
pub const MAX_MAP_ELEMENTS: usize = 5_000_000;

/// Attributes of one XML element. The time to read them grows with the square of their number.
pub const MAX_ATTRIBUTES: usize = 256;

/// Bytes of shapes and properties in a 2D level, counting every copy that a tile, a template or a
/// group hands down.
pub const MAX_LEVEL_BYTES: usize = 256 << 20;
