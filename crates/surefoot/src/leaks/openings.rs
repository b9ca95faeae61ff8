//! From the many exits of a flood to one leak for each opening.

use super::Leak;
use super::flood::{Exit, Flood};
use super::level::Level;
use super::squares::overlapping;
use crate::math::{Bounds, Direction, Vector};
use crate::{Result, Shape, Space};

/// The exits of one opening that say where it is.
const SAMPLE: usize = 64;

/// An opening wider than this many bodies may have nothing at its middle.
const MAX_SMALL_OPENING: f64 = 4.0;

pub fn leaks<V: Space>(level: &Level<V>, flood: &Flood<V>) -> Result<Vec<Leak<V>>> {
    let mut leaks = Vec::new();
    let cubes = flood.exits.iter().map(|exit| (exit.point, exit.size + level.width / 2.0));
    for exits in overlapping::<V>(cubes)?.split(&flood.exits) {
        let mut sample: Vec<_> =
            exits.iter().copied().step_by(exits.len().div_ceil(SAMPLE)).collect();
        let position = locate(level, &sample)?;
        let distance = |exit: &Exit<V>| (exit.point - position).norm();
        sample.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        if let Some(moves) = sample.into_iter().find_map(|exit| moves_out(level, flood, exit)) {
            leaks.push(Leak { position: V::narrow(position), moves });
        }
    }
    Ok(leaks)
}

/// The middle of the points on the scenery that the exits pass nearest.
fn locate<V: Space>(level: &Level<V>, exits: &[&Exit<V>]) -> Result<V::Precise> {
    let mut rim = Vec::new();
    for exit in exits {
        let point = Shape::point().at(V::narrow(exit.point));
        rim.extend(
            level.world.nearest(&point, f32::INFINITY, level.filter())?.map(|it| it.point.widen()),
        );
    }
    let bounds = Bounds::around(rim.iter().copied());
    let distance = |point: &V::Precise| (*point - bounds.centre()).norm();
    let is_large =
        bounds.size().max_element() > MAX_SMALL_OPENING * level.body.bounds().size().max_element();
    let nearest = rim.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    Ok(match nearest {
        Some(_) if !is_large => bounds.centre(),
        _ => nearest.unwrap_or(exits[0].point),
    })
}

/// Few and long moves along the flood's way, each of which has been tried with the mover.
fn moves_out<V: Space>(level: &Level<V>, flood: &Flood<V>, exit: &Exit<V>) -> Option<Vec<V>> {
    let mut way = vec![exit.point];
    let mut place = flood.places.get(exit.place as usize);
    while let Some(now) = place {
        way.extend([now.at, now.door].map(V::widen));
        place = flood.places.get(now.parent as usize);
    }
    way.reverse();
    let mut beyond = vec![exit.open];
    if !level.is_outside(exit.open) {
        let length = |end: &V::Precise| (*end - exit.open).norm();
        let ends = level.ways_out(exit.open, 1);
        beyond.push(ends.min_by(|a, b| length(a).total_cmp(&length(b)))?);
    }
    // In two parts, or a short cut could go out by another opening.
    let mut moves = Vec::new();
    let at_exit = follow(level, level.start, way, &mut moves)?;
    follow(level, at_exit, beyond, &mut moves)?;
    Some(moves)
}

/// Adds the moves from `position` along `way`, and gives where they end.
fn follow<V: Space>(
    level: &Level<V>,
    mut position: V::Precise,
    mut way: Vec<V::Precise>,
    moves: &mut Vec<V>,
) -> Option<V::Precise> {
    way.dedup();
    let mut rest = &way[..];
    while !rest.is_empty() {
        // As far along the way as can be seen, by halves.
        let mut reach =
            std::iter::successors(Some(rest.len()), |&reach| (reach > 1).then_some(reach / 2));
        let (reach, delta, end) = reach.find_map(|reach| {
            let delta = V::narrow(rest[reach - 1] - position);
            Some((reach, delta, level.replay(position, delta)?))
        })?;
        moves.extend(Some(delta).filter(|&delta| delta != V::ZERO));
        (position, rest) = (end, &rest[reach..]);
    }
    Some(position)
}
