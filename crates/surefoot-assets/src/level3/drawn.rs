//! What a level looks like, to compare with what is solid in it.

use glam::DVec3;
use surefoot::{Collider3, World3};

use super::Level3;
use super::conventions::{Form, Sight, markings};
use super::plan::{Geometry, Piece};
use super::rules::Reason;
use super::shapes::Shapes;
use crate::{Result, Role, placing};

impl Level3 {
    /// A world whose scenery is what the player sees, for
    /// [`World::find_disagreements`](surefoot::World::find_disagreements). It is `None` if there is
    /// nothing to compare: if nothing is drawn, or the very same meshes are drawn and solid.
    ///
    /// Every visible mesh of the first file is drawn, unless it is a zone, is marked as only for
    /// collision or for tools, or is left out by a rule.
    pub fn drawn_world(&self) -> Result<Option<World3>> {
        let scene = &self.model.scene;
        let (markings, mut shapes) = (markings(scene), Shapes::new(scene, DVec3::ZERO));
        let is_drawn = |piece: &Piece| {
            let is_left_out = matches!(piece.decision.reason, Reason::Rule(_))
                && piece.decision.role == Role::Ignored;
            matches!(piece.geometry, Geometry::Mesh(..))
                && scene.nodes[piece.node].visible
                && piece.decision.role != Role::Zone
                && !is_left_out
                && !(self.rules.usual_markings
                    && markings[piece.node].is_some_and(|it| it.sight != Sight::Drawn))
        };
        let agrees = |piece: &Piece| match (is_drawn(piece), piece.decision.role.blocks()) {
            (true, true) => matches!(piece.geometry, Geometry::Mesh(_, Form::Triangles, _)),
            (is_drawn, blocks) => is_drawn == blocks,
        };
        let (_, pieces) = self.plan().swap_remove(0);
        if self.collision.is_none() && pieces.iter().all(agrees) {
            return Ok(None);
        }

        let names = scene.inherited(|node| (!node.name.is_empty()).then(|| node.label()));
        let mut colliders = Vec::new();
        for piece in pieces.iter().filter(|piece| is_drawn(piece)) {
            let Geometry::Mesh(instance, _, selection) = &piece.geometry else { continue };
            let triangles = Geometry::Mesh(instance, Form::Triangles, selection.clone());
            let placed =
                shapes.place(&triangles).map_err(|error| error.in_file(&self.model.file))?;
            let label = names[piece.node].clone().unwrap_or_default();
            colliders.extend(placed.map(|placed| Collider3::from(placed).label(label).scenery()));
        }
        let is_any_drawn = !colliders.is_empty();
        is_any_drawn.then(|| placing::world(colliders, &self.model.file)).transpose()
    }
}
