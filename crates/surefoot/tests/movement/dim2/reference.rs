//! Slow and plain `f64` geometry that shares no code with the library.

use surefoot::glam::{DVec2, dvec2};
use surefoot::{Collider2, Rotation2, Shape2, Vec2};

/// All points within `radius` of the convex hull of `points`.
#[derive(Clone, Debug)]
pub struct Outline {
    pub points: Vec<DVec2>,
    pub radius: f64,
}

impl Outline {
    /// A box along the axes. Its edges are `f32` values, as the library documents.
    pub fn aligned(min: DVec2, max: DVec2) -> Self {
        let points = corners(min, max).map(|corner| corner.as_vec2().as_dvec2());
        Self { points: points.to_vec(), radius: 0.0 }
    }

    pub fn shifted(&self, offset: DVec2) -> Self {
        Self { points: self.points.iter().map(|point| point + offset).collect(), ..*self }
    }

    /// All that it covers on a straight move.
    pub fn swept(&self, delta: DVec2) -> Self {
        Self { points: [&self.points[..], &self.shifted(delta).points[..]].concat(), ..*self }
    }

    /// The distance between the two, or minus the depth of their overlap.
    pub fn gap(&self, other: &Self) -> f64 {
        let apart = self.axes().chain(other.axes()).map(|axis| self.gap_along(other, axis));
        let apart = apart.fold(f64::NEG_INFINITY, f64::max);
        let between_cores = if apart < 0.0 && apart.is_finite() {
            apart
        } else {
            self.corner_distance(other).min(other.corner_distance(self))
        };
        between_cores - self.radius - other.radius
    }

    /// The least gap to any of `others`, or 1 if that is less.
    pub fn clearance<'a>(&self, others: impl IntoIterator<Item = &'a Self>) -> f64 {
        let is_near = |other: &&Self| {
            DVec2::AXES
                .iter()
                .all(|&axis| self.gap_along(other, axis) < self.radius + other.radius + 1.0)
        };
        others.into_iter().filter(is_near).map(|other| self.gap(other)).fold(1.0, f64::min)
    }

    /// Whether it overlaps none of `others`. In a slot that it fills to within rounding there may
    /// be no free `f32` position, and there overlap of a few `ulp`s counts as touching.
    pub fn is_free(&self, others: &[Self], ulp: f64) -> bool {
        let has_room = || {
            let mut nearby = (0..25)
                .map(|index| dvec2(f64::from(index % 5 - 2), f64::from(index / 5 - 2)) * ulp);
            nearby.any(|offset| self.shifted(offset).clearance(others) > ulp)
        };
        let clearance = self.clearance(others);
        clearance >= -1e-9 || (clearance >= -4.0 * ulp && !has_room())
    }

    /// Every line between two points, which includes the edges of the hull.
    fn chords(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        let points = &self.points;
        (0..points.len()).flat_map(move |a| (0..=a).map(move |b| (points[a], points[b])))
    }

    fn axes(&self) -> impl Iterator<Item = DVec2> {
        self.chords()
            .filter_map(|(a, b)| (b - a).try_normalize())
            .flat_map(|along| [along, along.perp()])
    }

    fn gap_along(&self, other: &Self, axis: DVec2) -> f64 {
        let reach = |outline: &Self, axis: DVec2| {
            outline.points.iter().map(|point| point.dot(axis)).fold(f64::NEG_INFINITY, f64::max)
        };
        -f64::min(reach(self, axis) + reach(other, -axis), reach(self, -axis) + reach(other, axis))
    }

    fn corner_distance(&self, other: &Self) -> f64 {
        let to_chord = |point: DVec2, (a, b): (DVec2, DVec2)| {
            let along = (point - a).dot(b - a) / (b - a).length_squared().max(f64::MIN_POSITIVE);
            point.distance(a + (b - a) * along.clamp(0.0, 1.0))
        };
        let all = other
            .chords()
            .flat_map(|chord| self.points.iter().map(move |&point| to_chord(point, chord)));
        all.fold(f64::INFINITY, f64::min)
    }
}

pub fn corners(min: DVec2, max: DVec2) -> [DVec2; 4] {
    [min, dvec2(max.x, min.y), max, dvec2(min.x, max.y)]
}

/// The distance from the largest coordinate of `point` to the next `f32`.
pub fn ulp(point: Vec2) -> f64 {
    let largest = point.abs().max_element();
    f64::from(largest.next_up() - largest)
}

/// One convex shape, as both the library and the reference know it.
#[derive(Clone, Debug)]
pub struct Figure {
    pub shape: Shape2,
    rotation: Rotation2,
    own: Outline,
    is_box: bool,
}

impl Figure {
    fn new(shape: Shape2, points: &[Vec2], radius: f32) -> Self {
        let points = points.iter().map(|point| point.as_dvec2()).collect();
        let own = Outline { points, radius: radius.into() };
        Self { shape, rotation: Rotation2::IDENTITY, own, is_box: false }
    }

    pub fn rect(size: Vec2) -> Self {
        let half = size.as_dvec2() / 2.0;
        let points = corners(-half, half).map(|corner| corner.as_vec2());
        Self { is_box: true, ..Self::new(Shape2::rect(size.x, size.y), &points, 0.0) }
    }

    pub fn circle(radius: f32) -> Self {
        Self::new(Shape2::circle(radius), &[Vec2::ZERO], radius)
    }

    pub fn capsule(radius: f32, height: f32) -> Self {
        let end = Vec2::Y * (height / 2.0 - radius);
        Self::new(Shape2::capsule(radius, height), &[-end, end], radius)
    }

    pub fn segment(start: Vec2, end: Vec2) -> Self {
        Self::new(Shape2::segment(start, end), &[start, end], 0.0)
    }

    pub fn polygon(points: &[Vec2]) -> Self {
        Self::new(Shape2::polygon(points.iter().copied()).unwrap(), points, 0.0)
    }

    pub fn rotated(self, rotation: Rotation2) -> Self {
        Self { rotation, ..self }
    }

    pub fn collider(&self, position: Vec2) -> Collider2 {
        Collider2::new(self.shape.clone()).rotated(self.rotation).at(position)
    }

    pub fn outline(&self, position: Vec2) -> Outline {
        let [x, y] = Vec2::AXES.map(|axis| self.rotation.rotate(axis).as_dvec2());
        let place = |point: &DVec2| position.as_dvec2() + (x * point.x + y * point.y);
        let points: Vec<_> = self.own.points.iter().map(place).collect();
        if self.is_box && x.x * x.y == 0.0 {
            return Outline::aligned(points[0].min(points[2]), points[0].max(points[2]));
        }
        Outline { points, ..self.own }
    }
}

#[test]
fn the_reference_measures_gaps_and_depths() {
    let square = Figure::rect(Vec2::splat(2.0)).outline(Vec2::ZERO);
    let ball = |x: f32, y: f32| Figure::circle(1.0).outline(Vec2::new(x, y));
    assert_eq!(square.gap(&ball(4.0, 5.0)), 4.0);
    assert_eq!(square.gap(&ball(0.5, 0.0)), -1.5);
    assert_eq!(ball(0.0, 0.0).gap(&ball(1.0, 0.0)), -1.0);
    assert_eq!(square.gap(&square.shifted(dvec2(2.0, 1.0))), 0.0);
    assert_eq!(square.gap(&ball(-9.0, 0.0).swept(dvec2(18.0, 0.0))), -2.0);
}
