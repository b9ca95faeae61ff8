//! Where Tiled draws cells and objects, for each orientation of a map.

use glam::{DAffine2, DMat2, DVec2, dvec2};

use super::model::Orientation;
use crate::level2::budget::in_range;
use crate::level2::{Figure, Lattice, Outline, Stagger};
use crate::{Error, Result};

/// The most that a skew may stretch or flatten the grid. Past that, cells are slivers and slow to find.
const MAX_DISTORTION: f64 = 16.0;

pub struct Projection {
    pub lattice: Lattice,
    /// The corner of cell (0, 0).
    pub origin: DVec2,
    /// The box in which a cell's picture stands.
    pub cell_size: DVec2,
    /// From the coordinates in which objects are stored to the screen.
    pub objects: DAffine2,
    /// Where a tile object's position lies in its picture, unless its tileset says.
    pub anchor: DVec2,
    /// A tile's flags turn it in steps of 60 degrees.
    pub is_hexagonal: bool,
}

impl Projection {
    pub fn new(map: &Orientation, size: DVec2) -> Result<Self> {
        if in_range("tile size", size)?.min_element() <= 0.0 {
            return Err(Error::invalid("tilewidth and tileheight must be positive"));
        }
        let plain = Self {
            lattice: Lattice::rectangular(size),
            origin: DVec2::ZERO,
            cell_size: size,
            objects: DAffine2::IDENTITY,
            anchor: DVec2::Y,
            is_hexagonal: false,
        };
        match map.orientation.as_deref().unwrap_or("orthogonal") {
            "orthogonal" => Ok(plain),
            "isometric" => Ok(plain.isometric(map.height)),
            "oblique" => plain.oblique(dvec2(map.skewx, map.skewy)),
            "staggered" => plain.staggered(map, 0.0),
            "hexagonal" => Self { is_hexagonal: true, ..plain }.staggered(map, map.hexsidelength),
            other => Err(Error::unsupported(format!("the orientation \"{other}\" is unknown"))),
        }
    }

    fn isometric(self, rows: f64) -> Self {
        let size = self.cell_size;
        let objects = isometric(size, rows);
        let lattice = Lattice {
            steps: DMat2::from_cols(size / 2.0, size * dvec2(-0.5, 0.5)),
            stagger: None,
            outline: hexagon(size, size / 2.0),
        };
        let origin = objects.translation - dvec2(size.x / 2.0, 0.0);
        Self { lattice, origin, objects, anchor: dvec2(0.5, 1.0), ..self }
    }

    fn oblique(self, skew: DVec2) -> Result<Self> {
        let size = self.cell_size;
        let shear = DMat2::from_cols(dvec2(1.0, skew.y / size.x), dvec2(skew.x / size.y, 1.0));
        let is_usable = (skew.abs() / size).cmple(DVec2::splat(MAX_DISTORTION)).all()
            && shear.determinant().abs() >= 1.0 / MAX_DISTORTION;
        if !is_usable {
            return Err(Error::invalid(format!("the skew {skew} squeezes cells into slivers")));
        }
        if skew == DVec2::ZERO {
            return Ok(self);
        }
        let steps = DMat2::from_cols(size.with_y(skew.y), size.with_x(skew.x));
        // A picture is not sheared. It stands on its cell's bottom-left corner.
        let origin = skew.with_y(0.0);
        let outline = Figure::rectangle(DVec2::ONE)
            .transformed(DAffine2::from_mat2_translation(steps, -origin));
        let lattice = Lattice { steps, stagger: None, outline };
        Ok(Self { lattice, origin, objects: DAffine2::from_mat2(shear), ..self })
    }

    /// A staggered map is a hexagonal one whose upright or level sides have no length.
    fn staggered(self, map: &Orientation, side: f64) -> Result<Self> {
        let columns = map.staggeraxis.as_deref() == Some("x");
        let along = if columns { DVec2::X } else { DVec2::Y };
        // Tiled works in whole pixels.
        let slope = ((self.cell_size - along * side) / 2.0).trunc();
        let size = 2.0 * slope + along * side;
        if !(side >= 0.0 && slope.min_element() >= 0.0 && size.min_element() > 0.0) {
            let cause = format!("a side of {side} does not fit cells of size {}", self.cell_size);
            return Err(Error::invalid(cause));
        }
        let even = map.staggerindex.as_deref() == Some("even");
        let lattice = Lattice {
            steps: DMat2::from_diagonal(size - along * slope),
            stagger: Some(Stagger { columns, even, shift: (1.0 - along) * slope }),
            outline: hexagon(size, slope),
        };
        Ok(Self { lattice, cell_size: size, ..self })
    }
}

/// From an isometric map's object coordinates to the screen. Along both axes, a cell is as long as
/// its picture is high.
pub fn isometric(cell_size: DVec2, rows: f64) -> DAffine2 {
    let axis = cell_size / (2.0 * cell_size.y);
    DAffine2::from_cols(
        axis,
        axis * dvec2(-1.0, 1.0),
        dvec2((rows * cell_size.x / 2.0).trunc(), 0.0),
    )
}

/// The box of `size` with `cut` taken off each corner, which may leave a diamond.
fn hexagon(size: DVec2, cut: DVec2) -> Figure {
    let far = size - cut;
    let corners = vec![
        cut.with_x(0.0),
        cut.with_y(0.0),
        far.with_y(0.0),
        cut.with_x(size.x),
        far.with_x(size.x),
        far.with_y(size.y),
        cut.with_y(size.y),
        far.with_x(0.0),
    ];
    Figure { outline: Outline::Polygon(corners), transform: DAffine2::IDENTITY }
}
