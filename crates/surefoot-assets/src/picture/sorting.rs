//! Sorts a picture's pixels by what their colours mean.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use glam::{I16Vec3, IVec3, U8Vec3, UVec2};
use surefoot::{Colours, Mask};

use super::legend::{BLACK, Legend, MAGENTA, Meaning, Rgb, usual_colours};
use crate::limits::MAX_LEGEND_COLOURS;
use crate::sprite::Image;
use crate::{Error, Result};

/// What some of a picture's pixels became, from [`Sprite::survey`](crate::Sprite::survey).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColourUse {
    /// Their colour. `None` stands for transparent pixels, and for the colours that have no entry.
    pub colour: Option<[u8; 3]>,
    /// What they became.
    pub meaning: Meaning,
    /// Why, in words.
    pub reason: &'static str,
    /// How many there are.
    pub pixels: usize,
}

/// The first two uses. The legend's colours follow, then the usual ones, then the background.
const TRANSPARENT: usize = 0;
const OTHERS: usize = 1;
const FIRST_COLOUR: usize = 2;

pub(super) struct Sorted {
    size: UVec2,
    uses: Vec<ColourUse>,
    /// The uses that come from the user's legend.
    chosen: Range<usize>,
    tolerance: u8,
    /// For each pixel, an index into `uses`.
    pixels: Vec<u8>,
}

impl Sorted {
    pub fn new(image: &Image, legend: &Legend) -> Result<Self> {
        if legend.colours.len() > MAX_LEGEND_COLOURS {
            return Err(Error::too_large(MAX_LEGEND_COLOURS, "colours in a legend"));
        }
        let mut sorted = Self {
            size: image.size(),
            uses: Vec::new(),
            chosen: FIRST_COLOUR..FIRST_COLOUR + legend.colours.len(),
            tolerance: legend.tolerance,
            pixels: Vec::new(),
        };
        sorted.add(None, Meaning::Empty, "transparent");
        sorted.add(None, legend.others.clone().unwrap_or(Meaning::Solid), "any other colour");
        for (colour, meaning) in &legend.colours {
            sorted.add(Some(*colour), meaning.clone(), "chosen");
        }
        if legend.others.is_some() {
            sorted.sort(image, |sorted, colour| sorted.nearest(colour));
        } else {
            sorted.sort_with_defaults(image);
        }
        Ok(sorted)
    }

    pub fn survey(self) -> Vec<ColourUse> {
        let uses = self.uses.into_iter().enumerate();
        let listed = uses.filter(|(index, each)| each.pixels > 0 || self.chosen.contains(index));
        listed.map(|(_, each)| each).collect()
    }

    /// The meanings that some pixel has, apart from empty.
    pub fn meanings(&self) -> BTreeSet<&Meaning> {
        let uses = self.uses.iter().filter(|each| each.pixels > 0);
        uses.map(|each| &each.meaning).filter(|meaning| **meaning != Meaning::Empty).collect()
    }

    pub fn mask(&self, meaning: &Meaning) -> Result<Mask> {
        let palette: Vec<_> =
            self.uses.iter().map(|each| [255 * u8::from(each.meaning == *meaning); 4]).collect();
        let pixels = surefoot::Pixels::indexed(&self.pixels, self.size.x, self.size.y);
        let mask = pixels.and_then(|p| Mask::from_pixels(&p.palette(&palette), Colours::OPAQUE));
        mask.map_err(Error::invalid)
    }

    /// Finding the patches of zones takes memory for each of these.
    pub fn zone_runs(&self) -> usize {
        let runs = self.pixels.chunks(self.size.x as usize).flat_map(|row| row.chunk_by(u8::eq));
        runs.filter(|run| matches!(self.uses[usize::from(run[0])].meaning, Meaning::Zone(_)))
            .count()
    }

    fn add(&mut self, colour: Option<Rgb>, meaning: Meaning, reason: &'static str) {
        self.uses.push(ColourUse { colour, meaning, reason, pixels: 0 });
    }

    fn sort_with_defaults(&mut self, image: &Image) {
        usual_colours().for_each(|(colour, meaning)| self.add(Some(colour), meaning, "by default"));
        let usual = self.chosen.end..self.uses.len();
        let is_empty = |each: &ColourUse| each.meaning == Meaning::Empty;
        if !self.uses[self.chosen.clone()].iter().any(is_empty)
            && let Some(colour) = self.background(image)
        {
            self.add(Some(colour), Meaning::Empty, "the background");
        }
        self.sort(image, Self::nearest);

        // A soft brush would otherwise put a solid rim round each zone.
        let present = (FIRST_COLOUR..self.uses.len()).filter(|index| self.uses[*index].pixels > 0);
        let passable = present.filter(|index| self.uses[*index].meaning != Meaning::Solid);
        let (backgrounds, paints): (Vec<_>, Vec<_>) =
            passable.partition(|i| is_empty(&self.uses[*i]));
        if let Some(&background) = backgrounds.iter().max_by_key(|index| self.uses[**index].pixels)
            && !paints.is_empty()
            && self.uses[OTHERS].pixels > 0
        {
            self.sort(image, |sorted, colour| {
                let blend = |paint: &usize| sorted.blend_of(background, *paint, colour);
                sorted.nearest(colour).or_else(|| paints.iter().find_map(blend))
            });
        }

        if !self.meanings().contains(&Meaning::Solid) {
            for each in &mut self.uses[usual] {
                (each.meaning, each.reason) = (Meaning::Solid, "nothing else is solid");
            }
        }
    }

    fn sort(&mut self, image: &Image, use_of: impl Fn(&Self, Rgb) -> Option<usize>) {
        let (mut last, mut counts) = (([0; 4], TRANSPARENT), [0; 256]);
        let sort = |colour @ [red, green, blue, _]: [u8; 4]| {
            if colour != last.0 {
                let index = match Colours::OPAQUE.has_colour(colour) {
                    true => use_of(self, [red, green, blue]).unwrap_or(OTHERS),
                    false => TRANSPARENT,
                };
                last = (colour, index);
            }
            counts[last.1] += 1;
            last.1 as u8
        };
        self.pixels = image.colours().map(sort).collect();
        self.uses.iter_mut().zip(counts).for_each(|(each, count)| each.pixels = count);
    }

    /// The use whose colour is nearest, within the tolerance. The legend's own come before any other.
    fn nearest(&self, colour: Rgb) -> Option<usize> {
        let gaps = self.uses.iter().enumerate().filter_map(|(index, each)| {
            let gap = gap(each.colour?, colour);
            (gap <= self.tolerance).then(|| (!self.chosen.contains(&index), gap, index))
        });
        gaps.min().map(|(.., index)| index)
    }

    /// If `colour` is a mix of the colours of two uses, the one that it has more of.
    fn blend_of(&self, a: usize, b: usize, colour: Rgb) -> Option<usize> {
        let wide = |colour: Rgb| IVec3::from(U8Vec3::from(colour));
        let from = wide(self.uses[a].colour?);
        let (line, offset) = (wide(self.uses[b].colour?) - from, wide(colour) - from);
        let whole = line.length_squared().max(1);
        let share = offset.dot(line).clamp(0, whole);
        let is_mix = (offset * whole - line * share).abs().max_element()
            <= whole * i32::from(self.tolerance);
        is_mix.then_some(if 2 * share < whole { a } else { b })
    }

    fn background(&self, image: &Image) -> Option<Rgb> {
        let mut shades = vec![Shade::default(); 1 << 12];
        for colour @ [red, green, blue, _] in image.colours() {
            if !Colours::OPAQUE.has_colour(colour) {
                return None;
            }
            let place = [red, green, blue].iter().fold(0, |all, c| all << 4 | usize::from(c >> 4));
            shades[place].add([red, green, blue]);
        }
        shades.retain(|shade| shade.pixels > 0 && self.nearest(shade.colour).is_none());
        if shades.iter().any(|shade| shade.colour == MAGENTA) {
            return Some(MAGENTA);
        }
        shades.sort_by_key(|shade| Reverse(shade.pixels));
        let lightness = |colour: &Rgb| I16Vec3::from(U8Vec3::from(*colour)).dot([3, 6, 1].into());
        let lighter = shades.iter().take(2).map(|shade| shade.colour).max_by_key(lightness);
        lighter.filter(|colour| gap(*colour, BLACK) > self.tolerance)
    }
}

/// The pixels of colours that are nearly the same.
#[derive(Clone, Default)]
struct Shade {
    pixels: usize,
    /// The colour that most of them have, if one does (by Boyer and Moore's majority vote).
    colour: Rgb,
    lead: usize,
}

impl Shade {
    fn add(&mut self, colour: Rgb) {
        if self.lead == 0 {
            self.colour = colour;
        }
        self.lead = if colour == self.colour { self.lead + 1 } else { self.lead - 1 };
        self.pixels += 1;
    }
}

fn gap(a: Rgb, b: Rgb) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}
