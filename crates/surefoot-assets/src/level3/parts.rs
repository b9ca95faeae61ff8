//! Finding a level's colliders by name, for doors and secret walls.

use std::collections::BTreeSet;

use surefoot::{ColliderId, World3};

use super::Level3;
use super::conventions::is_called;
use crate::error::list;
use crate::{Error, ErrorKind, Result};

impl Level3 {
    /// The colliders in `world` of the nodes with this name, and of all below them. The name may
    /// lack its marking, be in any letter case, and hold `*` and `?`. It is an error if there are
    /// none.
    ///
    /// This searches the whole level, so keep the ids of a part that changes often.
    pub fn part(&self, world: &World3, name: &str) -> Result<Vec<ColliderId>> {
        let in_world: BTreeSet<_> = world.ids().filter_map(|id| world.key(id).ok()?).collect();
        let (mut keys, mut known) = (BTreeSet::new(), BTreeSet::new());
        for (model, pieces) in self.plan() {
            let scene = &model.scene;
            let picked = scene.inherited(|node| is_called(node, name).then_some(()));
            for piece in pieces.iter().filter(|piece| in_world.contains(&piece.key)) {
                keys.extend(picked[piece.node].map(|()| piece.key));
                known.insert(&scene.nodes[piece.node].name);
            }
        }
        if keys.is_empty() {
            let known = list(known.into_iter().cloned());
            let cause = format!("no part of the world is called \"{name}\" (parts: {known})");
            return Err(Error::new(ErrorKind::NotInLevel, cause).in_file(&self.model.file));
        }
        let is_picked = |id: &_| matches!(world.key(*id), Ok(Some(key)) if keys.contains(&key));
        Ok(world.ids().filter(is_picked).collect())
    }

    /// Switches a [`part`](Self::part) off or on.
    ///
    /// ```no_run
    /// let level = surefoot_assets::load_3d("castle.glb")?;
    /// let mut world = level.world()?;
    /// level.set_part_enabled(&mut world, "Portcullis", false)?;
    /// # Ok::<(), surefoot_assets::Error>(())
    /// ```
    pub fn set_part_enabled(&self, world: &mut World3, name: &str, is_enabled: bool) -> Result<()> {
        (self.part(world, name)?.into_iter())
            .try_for_each(|id| world.set_enabled(id, is_enabled))
            .map_err(Error::invalid)
    }
}
