//! A level, a body, and where in the one the other starts.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use surefoot::limits::MAX_COORDINATE;
use surefoot::{Bounds, ColliderId, World};

use crate::dimension::Dimension;
use crate::flags::BodyFlags;
use crate::numbers::Numbers;
use crate::output::place;
use crate::stage::solid_bounds;

#[derive(clap::Args)]
pub struct StartArgs {
    /// A Tiled map or world, an LDtk project, a picture, or a .gltf, .glb, .obj, .x or .3ds file
    pub level: PathBuf,
    /// Where the body's feet start: the middle of its underside. y is down in 2D, and up in 3D.
    /// Or the name of a marker
    #[arg(long, value_name = "X,Y[,Z]|MARKER", allow_hyphen_values = true)]
    at: String,
    #[command(flatten)]
    body: BodyFlags,
}

pub struct Start<V: Dimension> {
    pub world: World<V>,
    pub body: ColliderId,
}

impl StartArgs {
    pub fn place<V: Dimension>(
        &self,
        mut world: World<V>,
        marker: impl Fn(&str) -> surefoot_assets::Result<V>,
    ) -> Result<Start<V>> {
        let feet = feet(&self.at, marker)?;
        let body = self.body.collider::<V>()?.feet_at(feet);
        let body = world.insert(body).context("the body cannot be placed")?;
        Ok(Start { world, body })
    }
}

/// The place that `--at` names.
pub fn feet<V: Dimension>(
    at: &str,
    marker: impl Fn(&str) -> surefoot_assets::Result<V>,
) -> Result<V> {
    let feet = match (at.parse::<Numbers>().and_then(|numbers| numbers.vector()), marker(at)) {
        (Ok(position), _) | (_, Ok(position)) => Ok(position),
        (Err(_), Err(unknown)) if at.starts_with(char::is_alphabetic) && !at.contains(',') => {
            Err(unknown.into())
        }
        (not_numbers, _) => not_numbers,
    };
    feet.context("--at")
}

/// Refuses a start that would be a leak whatever the level is like. It may be a little above the level,
/// as it is on open ground, or on foot at any height from which the body falls onto it.
pub fn ensure_inside<V: Dimension>(world: &World<V>, body: ColliderId, falls: bool) -> Result<()> {
    let (level, own) = (solid_bounds(world)?, world.bounds(body)?);
    let drop = V::UP * if falls { 2.0 * MAX_COORDINATE } else { own.size()[1] };
    let reach = own.union(&Bounds { min: own.min - drop, max: own.max - drop });
    ensure!(
        reach.touches(&level),
        "--at: the body starts outside the level, whose solids run from {} to {}. Give a place \
         inside it{}",
        place(level.min),
        place(level.max),
        if falls { "" } else { ", or for a level that is open to the sky, `check --walk`" }
    );
    Ok(())
}
