//! The ground sensor.

use surefoot::{GroundSensor, Mask, Side, vec2};

fn terrain(is_solid: impl Fn(i32, i32) -> bool) -> Mask {
    Mask::from_fn(64, 64, is_solid).unwrap()
}

#[test]
fn the_distance_is_zero_on_the_ground_negative_in_it_and_absent_beyond_reach() {
    let floor = terrain(|_, y| y >= 40);
    let distance = |y| GroundSensor::new(8).read(&floor, [9.0, y]).unwrap().map(|g| g.distance);
    let found = [31.0, 32.0, 39.75, 40.0, 43.0, 48.0, 60.0].map(distance);
    assert_eq!(found, [None, Some(8.0), Some(0.25), Some(0.0), Some(-3.0), Some(-8.0), Some(-8.0)]);
}

#[test]
fn the_slope_of_a_pixel_hill_is_near_its_true_angle_everywhere() {
    for degrees in (-65..=65).step_by(5) {
        let rise = (degrees as f32).to_radians().tan();
        let hill = terrain(|x, y| y as f32 >= 32.0 - rise * (x - 32) as f32);
        for x in 26..38 {
            let ground = GroundSensor::new(40).read(&hill, [x as f32, 30.0]).unwrap().unwrap();
            assert!((ground.slope_degrees - degrees as f32).abs() < 6.0, "{degrees}: {ground:?}");
            let angle = ground.slope_degrees.to_radians();
            assert!(ground.normal.abs_diff_eq(vec2(-angle.sin(), -angle.cos()), 1e-6));
        }
    }
}

#[test]
fn a_wall_or_a_ledge_beside_the_sensor_does_not_tilt_a_level_floor() {
    let shelf = terrain(|x, y| x < 20 || (x < 23 && y >= 40) || y >= 50);
    for x in [20.0, 21.0, 22.0] {
        let ground = GroundSensor::new(8).read(&shelf, [x, 40.0]).unwrap().unwrap();
        assert_eq!((ground.slope_degrees, ground.normal), (0.0, vec2(0.0, -1.0)));
    }
}

#[test]
fn a_sensor_turned_with_the_terrain_reads_the_same() {
    let hill = |x: i32, y: i32| 2 * y + x >= 100;
    let read = |side, terrain: Mask, at: [f32; 2]| {
        let ground = GroundSensor { side, ..GroundSensor::new(10) }.read(&terrain, at).unwrap();
        ground.map(|ground| (ground.distance, ground.slope_degrees))
    };
    for y in [29.0, 30.0, 36.5, 40.0, 44.0, 55.0] {
        let down = read(Side::Bottom, terrain(hill), [20.5, y]);
        assert_eq!(down.is_some(), y >= 30.0);
        assert_eq!(read(Side::Top, terrain(|x, y| hill(63 - x, 63 - y)), [43.5, 64.0 - y]), down);
        assert_eq!(read(Side::Right, terrain(|x, y| hill(63 - y, x)), [y, 43.5]), down);
        assert_eq!(read(Side::Left, terrain(|x, y| hill(y, 63 - x)), [64.0 - y, 20.5]), down);
    }
}
