//! Debug drawing.

use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};
use surefoot::{CellGrid2, Drawing2, Hit, Ink, Placed, Vec2};

use crate::args::{Any, OMITTED, Object, Read, arg, instance, named, read};
use crate::arrays::{self, Vectors};
use crate::backdrop::with_backdrop;
use crate::dimension::{Both, Dimension, each, point};
use crate::errors::Result;
use crate::keywords::{Keywords, for_each_keyword, unknown_keyword};
use crate::probes::Probes;
use crate::records::record;
use crate::words::choose;
use crate::world::{WorldRef, live};

/// Coloured lines in a world's coordinates, for any renderer. `surefoot.pygame.draw` shows them.
///
/// Every call adds to it, until it is cleared. The settings are:
///
/// region: two corners or, in 2D, a rectangle. All that is outside is skipped.
/// mark_size: the size of arrows and crosses.
/// faces: True also gives triangles, to fill.
/// mover: colours scenery as walkable, steep or wall for this mover.
#[pyclass(generic, module = "surefoot")]
pub struct Drawing(WorldRef, Both!(surefoot::Drawing));

impl Read for Ink {
    fn read(value: &Any) -> Result<Self> {
        use Ink::*;
        let inks = [
            Solid, Walkable, Steep, Wall, OneWay, Zone, Body, Grid, Marker, Probe, Path, Contact,
            Leak,
        ];
        choose(value, &inks.map(|ink| (ink.name(), ink)))
    }
}

fn colour(ink: Ink) -> (u8, u8, u8, u8) {
    ink.colour().into()
}

#[pymethods]
impl Drawing {
    #[new]
    #[pyo3(signature = (world, **settings))]
    fn new(world: &Any, settings: Option<&Keywords>) -> Result<Self> {
        let world = arg!(world: WorldRef);
        let drawing = each!(world.which, |()| V::wrap(surefoot::Drawing::new()));
        let mut this = Self(world, drawing);
        this.configure(settings).map(|()| this)
    }

    /// Changes the settings, for what is drawn from now on.
    #[pyo3(signature = (**settings))]
    fn configure(&mut self, settings: Option<&Keywords>) -> Result<()> {
        each!(&mut self.1, |drawing| for_each_keyword(settings, |keyword, value| {
            match keyword {
                "region" => drawing.set_region(read(value)?)?,
                "mark_size" => drawing.set_mark_size(read(value)?)?,
                "faces" => drawing.set_faces(read(value)?),
                "mover" => drawing.set_mover(read::<Option<_>>(value)?.as_ref())?,
                _ => unknown_keyword(&[&["region", "mark_size", "faces", "mover"]])?,
            }
            Ok(())
        }))
    }

    /// Forgets what was drawn, and keeps the settings.
    fn clear(&mut self) {
        each!(&mut self.1, |drawing| drawing.clear());
    }

    /// Draws every enabled collider of the world.
    fn colliders(&mut self, py: Python) -> Result<()> {
        let this = self.0.borrow(py)?;
        each!(&mut self.1, |drawing| {
            let world: &surefoot::World<V> = this.inner.get()?;
            py.detach(|| world.draw(drawing));
        });
        Ok(())
    }

    /// Draws one collider, enabled or not.
    fn collider(&mut self, id: &Any) -> Result<()> {
        let this = self.0.borrow(id.py())?;
        each!(&mut self.1, |drawing| {
            let world: &surefoot::World<V> = this.inner.get()?;
            Ok(world.draw_collider(live!(world, id), drawing)?)
        })
    }

    /// Draws a cross at each hit of a move or a cast, and an arrow along its normal.
    fn contacts(&mut self, hits: &Any) -> Result<()> {
        each!(&mut self.1, |drawing| drawing.contacts(arg!(hits: Vec<Hit<V>>).iter()));
        Ok(())
    }

    /// Draws a shape that is in no world, such as that of a query.
    #[pyo3(signature = (shape, ink = OMITTED))]
    fn shape(&mut self, shape: &Any, ink: Option<&Any>) -> Result<()> {
        each!(&mut self.1, |drawing| Ok(
            drawing.shape(&arg!(shape: Placed<V>), arg!(ink: Ink = Ink::Marker))?
        ))
    }

    /// Draws lines from each point to the next.
    #[pyo3(signature = (points, ink = OMITTED))]
    fn path(&mut self, points: &Any, ink: Option<&Any>) -> Result<()> {
        each!(&mut self.1, |drawing| Ok(
            drawing.path(arg!(points: Vectors<V>).0, arg!(ink: Ink = Ink::Path))?
        ))
    }

    /// Draws an arrow, such as a ray or a velocity.
    #[pyo3(signature = (origin, displacement, ink = OMITTED))]
    fn arrow(&mut self, origin: &Any, displacement: &Any, ink: Option<&Any>) -> Result<()> {
        each!(&mut self.1, |drawing| {
            Ok(drawing.arrow(arg!(origin: V), arg!(displacement: V), arg!(ink: Ink = Ink::Path))?)
        })
    }

    /// Draws a cross.
    #[pyo3(signature = (point, ink = OMITTED))]
    fn point(&mut self, point: &Any, ink: Option<&Any>) -> Result<()> {
        each!(&mut self.1, |drawing| Ok(
            drawing.point(arg!(point: V), arg!(ink: Ink = Ink::Marker))?
        ))
    }

    /// In 2D, draws the pixel that each probe reads, and whether it finds something.
    #[pyo3(signature = (probes, backdrop, top_left, **reading))]
    fn probes(
        &mut self,
        probes: &Any,
        backdrop: &Any,
        top_left: &Any,
        reading: Option<&Keywords>,
    ) -> Result<()> {
        let probes = &named("probes", probes, |_| instance::<Probes>(probes))?.get().0;
        let (drawing, top_left) = (self.1.get_mut::<Drawing2>()?, arg!(top_left: Vec2));
        with_backdrop(backdrop, reading, |backdrop| Ok(drawing.probes(probes, backdrop, top_left)?))
    }

    /// In 2D, draws the borders of a grid's cells. One with no bounds needs a region.
    fn grid(&mut self, grid: &Any) -> Result<()> {
        Ok(self.1.get_mut::<Drawing2>()?.grid(&arg!(grid: CellGrid2))?)
    }

    /// The lines so far.
    fn lines(&self, py: Python) -> Result<Vec<Object>> {
        each!(&self.1, |drawing| {
            let show = |line: &surefoot::Line<V>| {
                record!(
                    py,
                    Line(point(line.start), point(line.end), line.ink.name(), colour(line.ink))
                )
            };
            drawing.lines().iter().map(show).collect()
        })
    }

    /// The triangles so far, if the settings ask for them.
    fn faces(&self, py: Python) -> Result<Vec<Object>> {
        each!(&self.1, |drawing| {
            let show = |face: &surefoot::Face<V>| {
                let corners = <(_, _, _)>::from(face.corners.map(point));
                record!(py, Face(corners, point(face.normal), face.ink.name(), colour(face.ink)))
            };
            drawing.faces().iter().map(show).collect()
        })
    }

    /// The lines for a vertex buffer: an array with each one's two ends in turn, and one of their RGBA.
    fn line_arrays(&self, py: Python) -> Result<(Object, Object)> {
        each!(&self.1, |drawing| {
            let ends = drawing.lines().iter().flat_map(|line| [line.start, line.end]);
            let colours: Vec<_> =
                drawing.lines().iter().flat_map(|line| [line.ink.colour(); 2]).collect();
            let colours = arrays::array(py, colours.as_flattened(), "uint8", &[colours.len(), 4])?;
            Ok((arrays::vectors(py, ends)?, colours))
        })
    }

    fn __repr__(&self) -> String {
        format!("<Drawing of {} lines>", each!(&self.1, |drawing| drawing.lines().len()))
    }

    fn __traverse__(&self, visit: PyVisit) -> std::result::Result<(), PyTraverseError> {
        self.0.traverse(visit)
    }
}
