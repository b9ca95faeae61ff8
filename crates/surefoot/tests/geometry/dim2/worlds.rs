//! Queries and pairs in worlds that keep changing.

use surefoot::{Collider2, Filter, Pairs2, Part, SweptPairs2, Target, Vec2, World2};

use super::figures::{Dice, FAR, Figure, Numbers};
use super::model::{Author, Layout, Model};
use super::pair_checks::{check_pairs, check_swept_pairs};
use super::query_checks::{Wanted, check_cast, check_nearest, check_overlaps};
use crate::geometry::support::{Faults, listed};

fn author(layout: Layout, count: usize, seed: u64) -> Author {
    let numbers = [Numbers::Whole, Numbers::Float][seed as usize % 2];
    Author {
        dice: Dice::new(seed * 10_000 + count as u64, numbers),
        layout,
        origin: [Vec2::ZERO, FAR][seed as usize / 2 % 2],
        count,
        is_plain: seed.is_multiple_of(3),
    }
}

fn wanted(author: &mut Author, model: &Model) -> Wanted {
    if author.dice.rng.bool() {
        return Wanted::ALL;
    }
    let layers = author.layers();
    let dice = &mut author.dice;
    Wanted {
        roles: dice.pick(&Wanted::ROLES),
        layers: dice.pick(&[layers, u32::MAX]),
        except: dice.rng.choice(&model.entries).map(|(id, _)| *id),
        tags: dice.pick(&[|_| true, |tag| tag != 0]),
    }
}

/// A shape near the colliders, and a displacement.
fn question(author: &mut Author) -> (Figure, Vec2) {
    let (position, far_end) = (author.position(), author.position());
    let dice = &mut author.dice;
    let figure = if dice.one_in(3) { Figure::point() } else { dice.any_figure() };
    let across = (far_end - position).clamp(Vec2::splat(-500.0), Vec2::splat(500.0));
    let delta = if dice.one_in(4) { across } else { dice.displacement(30.0) };
    (figure.at(position + dice.vector(9.0)), delta)
}

fn check_queries(author: &mut Author, model: &Model, faults: &mut Faults) {
    let ((figure, delta), wanted) = (question(author), wanted(author, model));
    let reach = author.dice.pick(&[0.0, 3.0, 50.0, f32::INFINITY]);
    faults.note(check_overlaps(model, &figure, wanted), &figure);
    faults.note(check_cast(model, &figure, delta, wanted), (&figure, delta));
    faults.note(check_nearest(model, &figure, reach, wanted), (&figure, reach));
}

fn check_changing_worlds(layout: Layout, largest: usize) {
    let mut faults = Faults::default();
    // One pair of buffers serves every world, so that what is left in them would show.
    let (mut pairs, mut swept) = (Pairs2::new(), SweptPairs2::new());
    let small =
        [0, 1, 3, 5, 8, 9, 17, 30, 40, 65, 70, 100].map(|count| (count.min(largest / 4), 5));
    let large = [(largest, 1), (largest / 4, 2), (largest / 4, 2)];
    for ((count, rounds), seed) in large.into_iter().chain(small).zip(6 * layout as u64..) {
        let mut author = author(layout, count, seed);
        let mut model = author.model();
        for _ in 0..rounds {
            for _ in 0..6 {
                check_queries(&mut author, &model, &mut faults);
                if author.dice.one_in(5) {
                    author.move_in_bulk(&mut model);
                }
                for _ in 0..author.dice.pick(&[1, 5, count / 2]) {
                    author.edit(&mut model);
                }
            }
            let sides = Some((author.layers(), author.layers()));
            let (scene, moves) = ((count, seed), author.moves(&model));
            faults.note(check_pairs(&model, None, &mut pairs), scene);
            faults.note(check_pairs(&model, sides, &mut pairs), scene);
            let sides = author.dice.pick(&[sides, None]);
            faults.note(check_swept_pairs(&model, sides, &moves, &mut swept), scene);
            assert_eq!(model.world.len(), model.entries.len());
        }
    }
    faults.assert_none();
}

#[test]
fn evenly_spread_colliders_match_brute_force() {
    check_changing_worlds(Layout::Uniform, 3000);
}

#[test]
fn clustered_colliders_match_brute_force() {
    check_changing_worlds(Layout::Clustered, 1500);
}

#[test]
fn colliders_of_mixed_sizes_match_brute_force() {
    check_changing_worlds(Layout::MixedSizes, 1000);
}

#[test]
fn a_crowd_with_far_outliers_matches_brute_force() {
    check_changing_worlds(Layout::Outliers, 1000);
}

#[test]
fn piled_up_colliders_match_brute_force() {
    check_changing_worlds(Layout::PiledUp, 120);
}

#[test]
fn colliders_in_a_row_match_brute_force() {
    check_changing_worlds(Layout::Row, 600);
}

#[test]
fn colliders_in_a_column_match_brute_force() {
    check_changing_worlds(Layout::Column, 600);
}

#[test]
fn a_world_stays_right_through_long_wear_and_emptying() {
    let mut faults = Faults::default();
    for seed in 0..4 {
        let mut author = author(Layout::Uniform, 80, seed);
        let mut model = author.model();
        for _ in 0..100 {
            (0..60).for_each(|_| author.edit(&mut model));
            check_queries(&mut author, &model, &mut faults);
        }
        while let Some((id, _)) = model.entries.pop() {
            model.world.remove(id).unwrap();
            check_queries(&mut author, &model, &mut faults);
        }
        for _ in 0..30 {
            model.insert(author.entry());
            check_queries(&mut author, &model, &mut faults);
        }
    }
    faults.assert_none();
}

/// The bits of every kind of answer, with colliders named by key alone.
fn answers(world: &World2, figure: &Figure, delta: Vec2) -> Vec<String> {
    let name = |target: Target| -> (Option<u64>, Part) { (target.key, target.part) };
    let (shape, filter) = (figure.placed(), Filter::ALL);
    let overlaps = listed(|found| world.overlapping(&shape, filter, found));
    let mut hits = listed(|hits| world.cast_shape_all(&shape, delta, filter, hits));
    hits.extend(world.cast_shape(&shape, delta, filter).unwrap());
    let nearest = world.nearest(&shape, f32::INFINITY, filter).unwrap();
    let overlaps = overlaps.iter().map(|&target| format!("{:?}", name(target)));
    let hits = hits.iter().map(|hit| {
        format!("{:?}", (name(hit.target), hit.fraction, hit.normal, hit.point, hit.depth))
    });
    let nearest =
        nearest.map(|near| format!("{:?}", (name(near.target), near.distance, near.point)));
    overlaps.chain(hits).chain(nearest).collect()
}

fn pairs_by_key(world: &World2) -> Vec<String> {
    let key = |id| world.key(id).unwrap();
    let (mut pairs, mut swept) = (Pairs2::new(), SweptPairs2::new());
    world.pairs(&mut pairs);
    let mut keys: Vec<_> = pairs
        .iter()
        .map(|pair| (key(pair.a).min(key(pair.b)), key(pair.a).max(key(pair.b))))
        .collect();
    keys.sort();
    let ids: Vec<_> = world.ids().collect();
    let destination =
        |&id| world.position(id).unwrap() + Vec2::splat(key(id).unwrap() as f32 % 7.0);
    let destinations: Vec<_> = ids.iter().map(destination).collect();
    world.swept_pairs(&ids, &destinations, &mut swept).unwrap();
    let swept = swept.iter().map(|pair| {
        format!("{:?}", (key(pair.a), key(pair.b), pair.fraction, pair.normal, pair.point))
    });
    keys.iter().map(|keys| format!("{keys:?}")).chain(swept).collect()
}

#[track_caller]
fn assert_same(a: Vec<String>, b: Vec<String>, scene: impl std::fmt::Debug) {
    assert_eq!(a.iter().zip(&b).find(|(a, b)| a != b), None, "{scene:?}");
    assert_eq!(a.len(), b.len(), "{scene:?}");
}

#[test]
fn with_keys_no_answer_depends_on_the_order_of_creation() {
    for seed in 0..12 {
        let mut author = author(Layout::Uniform, 150, seed);
        let mut entries: Vec<_> = (0..150).map(|_| author.entry()).collect();
        entries.iter_mut().zip(0..).for_each(|(entry, key)| entry.key = Some(key));
        let worlds = [0, 50].map(|dummies| {
            let mut world = World2::new();
            let dummies: Vec<_> =
                (0..dummies).map(|_| world.insert(Collider2::circle(1.0)).unwrap()).collect();
            dummies.into_iter().for_each(|id| world.remove(id).unwrap());
            author.dice.rng.shuffle(&mut entries);
            for entry in &entries {
                entry.insert_into(&mut world);
            }
            world
        });
        assert_same(pairs_by_key(&worlds[0]), pairs_by_key(&worlds[1]), seed);
        for _ in 0..150 {
            let (figure, delta) = question(&mut author);
            let [a, b] = worlds.each_ref().map(|world| answers(world, &figure, delta));
            assert_same(a, b, (figure, delta));
        }
    }
}

#[test]
fn no_answer_depends_on_the_queries_before_it() {
    for seed in 0..8 {
        let [quiet, busy] = [false, true].map(|is_busy| {
            let mut asker = author(Layout::Uniform, 200, seed + 100);
            let mut author = author(Layout::Uniform, 200, seed);
            let (mut model, mut pairs) = (author.model(), Pairs2::new());
            for round in 0..20 {
                (0..30).for_each(|_| author.edit(&mut model));
                if round % 7 == 0 {
                    author.move_in_bulk(&mut model);
                }
                if is_busy {
                    let (figure, delta) = question(&mut asker);
                    answers(&model.world, &figure, delta);
                    model.world.pairs_between(1, 2, &mut pairs);
                }
            }
            let mut all = Vec::new();
            model.world.pairs(&mut pairs);
            all.extend(pairs.iter().map(|pair| format!("{pair:?}")));
            model.world.pairs_between(1, 2, &mut pairs);
            all.extend(pairs.iter().map(|pair| format!("{pair:?}")));
            for _ in 0..100 {
                let (figure, delta) = question(&mut author);
                all.extend(answers(&model.world, &figure, delta));
            }
            all
        });
        assert_same(quiet, busy, seed);
    }
}

#[test]
fn threads_can_share_a_world_and_take_it_with_them() {
    let mut author = author(Layout::Uniform, 500, 1);
    let mut model = author.model();
    author.move_in_bulk(&mut model);
    let questions: Vec<_> = (0..20).map(|_| question(&mut author)).collect();
    let ask = |world: &World2| -> Vec<_> {
        questions.iter().flat_map(|(figure, delta)| answers(world, figure, *delta)).collect()
    };
    let (shared, owned) = (&model.world, model.world.clone());
    std::thread::scope(|scope| {
        let sharing = [(); 3].map(|()| scope.spawn(|| ask(shared)));
        let expected = scope.spawn(move || ask(&owned)).join().unwrap();
        assert!(!expected.is_empty());
        for thread in sharing {
            assert_same(thread.join().unwrap(), expected.clone(), "a shared world");
        }
    });
}
