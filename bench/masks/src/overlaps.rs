//! Pairs of masks at random offsets.

use anyhow::{Result, ensure};
use glam::{IVec2, ivec2};
use harness::{Contender, Line, OwnTime, Race, Random, Workload};
use serde_json::json;
use surefoot::Mask;

use crate::pictures::Picture;
use crate::pygame::{self, Pygame};

/// The pictures on each side of a pair.
const KINDS: usize = 4;

#[derive(Clone, Copy)]
pub enum Question {
    /// A pixel that is set in both, if there is one.
    Overlap,
    Area,
}

struct Scene {
    question: Question,
    pictures: Vec<Picture>,
    masks: Vec<Mask>,
    random: Random,
    offset: fn(&mut Random, i32) -> IVec2,
    pairs: Vec<(usize, usize, IVec2)>,
}

/// The squares always overlap, so each pair is a hit or a near miss.
pub fn blobs(line: Line, side: u32, question: Question) -> Result<()> {
    let mut random = Random::new(side.into());
    let pictures = (0..2 * KINDS).map(|_| Picture::blob(side, &mut random)).collect();
    race(line, question, pictures, |random, side| {
        ivec2(random.int(1 - side..side), random.int(1 - side..side))
    })
}

/// Noise on opposite colours of a chessboard, so that every row is tested and none touches.
pub fn noise(line: Line, side: u32) -> Result<()> {
    let mut random = Random::new(1);
    let picture = |index: usize| Picture::noise(side, (index / KINDS) as u32, &mut random);
    race(line, Question::Overlap, (0..2 * KINDS).map(picture).collect(), |random, _| {
        let (a, b) = (random.int(-8..9), random.int(-8..9));
        ivec2(a + b, a - b)
    })
}

fn race(
    line: Line,
    question: Question,
    pictures: Vec<Picture>,
    offset: fn(&mut Random, i32) -> IVec2,
) -> Result<()> {
    let masks = pictures.iter().map(Picture::mask).collect::<Result<_>>()?;
    let scene =
        Scene { question, pictures, masks, random: Random::new(2), offset, pairs: Vec::new() };
    Race::new(line, scene, |_| Ok(Ours::default()))?
        .peer_if(pygame::is_installed, pygame::NAME, |scene| Pygame::start(&scene.pictures))?
        .best_of(60)
}

#[derive(Debug, PartialEq)]
enum Found {
    Pixel(Option<IVec2>),
    Area(u32),
}

impl Workload for Scene {
    type Answer = Vec<Found>;
    const OPERATION: &'static str = "pair";

    fn advance(&mut self) {
        let (random, side) = (&mut self.random, self.pictures[0].side as i32);
        let pair =
            |_| (random.index(KINDS), KINDS + random.index(KINDS), (self.offset)(random, side));
        self.pairs = (0..4000).map(pair).collect();
    }

    fn operations(&self) -> usize {
        self.pairs.len()
    }

    /// The libraries may give different pixels, but each must be set in both masks.
    fn check(&self, ours: &Vec<Found>, theirs: &Vec<Found>) -> Result<()> {
        ensure!(ours.len() == theirs.len(), "{} answers and {}", ours.len(), theirs.len());
        for (&(a, b, offset), answers) in self.pairs.iter().zip(ours.iter().zip(theirs)) {
            let is_shared =
                |pixel: IVec2| self.masks[a].get(pixel) && self.masks[b].get(pixel - offset);
            let agree = match answers {
                (&Found::Pixel(Some(own)), &Found::Pixel(Some(other))) => {
                    is_shared(own) && is_shared(other)
                }
                (own, other) => own == other,
            };
            ensure!(agree, "masks {a} and {b} at {offset}: {answers:?}");
        }
        Ok(())
    }
}

#[derive(Default)]
struct Ours {
    pixels: Vec<Option<IVec2>>,
    areas: Vec<u32>,
}

impl Contender<Scene> for Ours {
    fn run(&mut self, Scene { question, masks, pairs, .. }: &Scene) -> Result<()> {
        self.pixels.clear();
        self.areas.clear();
        let pairs = pairs.iter().map(|&(a, b, offset)| (&masks[a], &masks[b], offset));
        match question {
            Question::Overlap => self.pixels.extend(pairs.map(|(a, b, at)| a.overlap(b, at))),
            Question::Area => self.areas.extend(pairs.map(|(a, b, at)| a.overlap_area(b, at))),
        }
        Ok(())
    }

    fn answer(&self, _: &Scene) -> Vec<Found> {
        let pixels = self.pixels.iter().copied().map(Found::Pixel);
        pixels.chain(self.areas.iter().copied().map(Found::Area)).collect()
    }
}

impl Contender<Scene> for Pygame {
    fn run(&mut self, scene: &Scene) -> Result<()> {
        let pairs = scene.pairs.iter().map(|(a, b, at)| json!([a, b, at.x, at.y])).collect();
        match scene.question {
            Question::Overlap => self.call("overlap", pairs),
            Question::Area => self.call("overlap_area", pairs),
        }
    }

    fn own_time(&self) -> Option<OwnTime> {
        Some(self.time)
    }

    fn answer(&self, _: &Scene) -> Vec<Found> {
        let found = |result: &serde_json::Value| match result.as_u64() {
            Some(area) => Found::Area(area as u32),
            None => {
                let pixel = result[0].as_i64().zip(result[1].as_i64());
                Found::Pixel(pixel.map(|(x, y)| ivec2(x as i32, y as i32)))
            }
        };
        self.results.iter().map(found).collect()
    }
}
