use surefoot::Ink;
use tiny_skia::Pixmap;

use super::*;

fn level(name: &str) -> String {
    format!("{}/levels/{name}", env!("CARGO_MANIFEST_DIR"))
}

struct Picture {
    pixmap: Pixmap,
    /// What the program said of it.
    notes: String,
    warnings: String,
}

fn view(file: &str, flags: &str, moves: &str) -> Picture {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.png");
    let outcome = run("view", file, &format!("{flags} --size 640 -o {}", out.display()), moves);
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    Picture {
        pixmap: Pixmap::load_png(out).unwrap(),
        notes: outcome.stdout,
        warnings: outcome.stderr,
    }
}

impl Picture {
    /// The pixels above the legend that pass a test.
    fn count(&self, test: impl Fn([f32; 3]) -> bool) -> usize {
        let pixels = self.pixmap.pixels();
        let shown = &pixels[..pixels.len() - 46 * self.pixmap.width() as usize];
        shown.iter().filter(|it| test([it.red(), it.green(), it.blue()].map(f32::from))).count()
    }

    /// The pixels in an ink, however they are shaded.
    fn inked(&self, ink: Ink) -> usize {
        let [red, green, blue, _] = ink.colour().map(f32::from);
        self.count(|seen| {
            let shade = seen.iter().sum::<f32>() / (red + green + blue);
            let is_near = |(seen, ink): (f32, f32)| (seen - ink * shade).abs() < 5.0;
            shade > 0.4 && seen.into_iter().zip([red, green, blue]).all(is_near)
        })
    }

    /// The pixels of the grotto's sky, dimmed as art is.
    fn sky(&self) -> usize {
        self.count(|seen| seen == [0x2a, 0x3a, 0x66].map(|it: u8| (f32::from(it) * 0.8).round()))
    }
}

#[test]
fn a_map_is_drawn_over_its_art_with_each_kind_of_collider() {
    let (with, without) =
        (view(&level("grotto.tmx"), "", ""), view(&level("grotto.tmx"), "--no-art", ""));
    assert!(with.notes.contains("736 x 320 units, 6 zones") && with.warnings.is_empty());
    assert!(with.sky() > 20_000 && without.sky() < 100);
    for ink in [Ink::Solid, Ink::OneWay, Ink::Zone, Ink::Marker] {
        assert!(without.inked(ink) > 30, "{ink:?}");
    }
    assert_eq!(without.inked(Ink::Leak), 0);
    let cave = view(&level("grotto.tmx"), "--region 0,200,300,320", "");
    assert_eq!((cave.sky(), cave.inked(Ink::Marker)), (0, 0));
}

#[test]
fn a_level_with_nothing_solid_is_drawn_with_a_warning_of_how_to_choose() {
    let map = view(&level("grotto.tmx"), "--no-default-rules", "");
    assert!(map.sky() > 20_000 && map.inked(Ink::Marker) > 30);
    let model = view(&level("keep.obj"), "--no-default-rules --zone name:Treasure", "");
    assert!(model.inked(Ink::Zone) > 200);
    for picture in [map, model] {
        assert!(picture.warnings.contains("nothing in the level is solid"));
        assert!(picture.warnings.contains("--solid"));
    }
}

#[test]
fn zones_in_a_deep_pile_are_tinted_once() {
    let middle = |count: usize| {
        let zone = json!({"width": 99, "height": 99, "ellipse": true});
        let layer = json!({"type": "objectgroup", "objects": vec![zone; count]});
        let map =
            temporary(json!({"tilewidth": 8, "tileheight": 8, "layers": [layer]}).to_string());
        let Picture { pixmap, .. } = view(path(&map), "", "");
        pixmap.pixel(pixmap.width() / 2 + 9, pixmap.height() / 2).unwrap()
    };
    assert_eq!(middle(60), middle(1));
}

#[test]
fn missing_art_is_only_a_warning() {
    let alone = temporary(std::fs::read(HILL).unwrap());
    let picture = view(path(&alone), "", "");
    assert!(picture.warnings.contains("hill.png") && picture.inked(Ink::Solid) > 500);
}

#[test]
fn a_path_ends_where_trace_ends() {
    let (flags, moves) = ("--box 12,16 --at 40,64", "0 100\n300 0\n-60 -90\n");
    let [x, y] = position(trace(HILL, flags, moves).lines().last().unwrap());
    let picture = view(HILL, &format!("{flags} --moves -"), moves);
    assert!(picture.notes.contains(&format!("ends at {x},{y}")), "{}", picture.notes);
    assert!(picture.inked(Ink::Path) > 150 && picture.inked(Ink::Contact) > 10);
}

#[test]
fn a_roofed_level_shows_its_inside_and_its_leak() {
    let inside = view(&level("crypt.obj"), "--leaks", "");
    assert!(inside.notes.contains("--capsule 0.4,1.8 --at 5,0,6.4, 1 leak"), "{}", inside.notes);
    assert!(inside.inked(Ink::Steep) > 1000 && inside.inked(Ink::Leak) > 100);
    assert_eq!(view(&level("crypt.obj"), "--keep-roofs", "").inked(Ink::Steep), 0);
    assert_eq!(view(&level("crypt.obj"), "--slope 80", "").inked(Ink::Steep), 0);
}

#[test]
fn a_roof_with_an_outer_side_is_taken_off_and_a_table_is_not() {
    let corners =
        "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nv -9 4 -9\nv -9 4 9\nv 9 4 9\nv 9 4 -9\n";
    let spire = "v -1 0 0\nv 1 0 1\nv 1 0 -1\nv 0 3 0\nf 9 10 12\nf 10 11 12\nf 11 9 12\n";
    let walls = "f 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";
    let [hall, table] = [walls, ""].map(|walls| {
        let file = tempfile::Builder::new().suffix(".obj").tempfile().unwrap();
        std::fs::write(&file, format!("{corners}{spire}{walls}f 1 2 3 4\nf 5 6 7 8\n")).unwrap();
        view(path(&file), "", "")
    });
    assert!(hall.notes.contains("roofs off") && hall.inked(Ink::Steep) > 500);
    assert!(!table.notes.contains("roofs off") && table.inked(Ink::Steep) == 0);
}

#[test]
fn ground_that_reaches_to_the_horizon_is_cropped() {
    let file = tempfile::Builder::new().suffix(".obj").tempfile().unwrap();
    let ground = "v -900 0 -900\nv -900 0 900\nv 900 0 900\nv 900 0 -900\nf 1 2 3 4\n";
    std::fs::write(&file, format!("{ground}v -4 0 0\nv 4 0 0\nv 0 6 -2\nf 5 6 7\n")).unwrap();
    let picture = view(path(&file), "", "");
    assert!(picture.notes.contains("cropped") && picture.inked(Ink::Steep) > 1000);
}

#[test]
fn a_picture_is_a_sprite_unless_it_looks_like_a_level() {
    let sprite = view(&level("grotto.png"), "--grid 16,16 --frame 2", "");
    assert!(sprite.notes.contains("16 x 16, 136 solid pixels, frame 2 of 20"), "{}", sprite.notes);
    assert!([Ink::Solid, Ink::Path, Ink::Probe].iter().all(|&ink| sprite.inked(ink) > 100));
    assert!(view(&level("cave.png"), "", "").notes.contains("96 x 48 units, 2 zones"));
    assert!(view(&level("cave.png"), "--as sprite", "").notes.contains("taken as the background"));
}

#[test]
fn bad_requests_are_refused_and_write_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let inside = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    for (file, flags, words) in [
        ("hill.tmx", "--at 350,120", "inside a solid"),
        ("hill.tmx", "--no-default-rules --leaks", "nothing in the level is solid"),
        ("crypt.obj", "--no-default-rules", "nothing to draw"),
        ("hill.tmx", "--turn 30", "for 3D files"),
        ("hill.tmx", "--region 1,2,3", "--region"),
        ("hill.tmx", "--region 0,0,1e30,1", "--region"),
        ("hill.tmx", "--frame 1", "for a picture"),
        ("hill.tmx", "--size 99999", "--size"),
        ("hill.png", "--frame 1", "1 frame"),
        ("crypt.obj", "--cut -3", "leaves nothing"),
        ("nowhere.tmx", "", "nowhere.tmx"),
    ] {
        run("view", &level(file), &format!("{flags} -o {}", inside("out.png")), "")
            .assert_refused(words);
    }
    run("view", HILL, &format!("-o {}", inside("out.jpg")), "").assert_refused(".png");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);

    for name in ["hill.tmx", "hill.png"] {
        std::fs::copy(level(name), inside(name)).unwrap();
    }
    run("view", &inside("hill.tmx"), &format!("-o {}", inside("hill.png")), "")
        .assert_refused("own files");
    assert_eq!(
        std::fs::read(inside("hill.png")).unwrap(),
        std::fs::read(level("hill.png")).unwrap()
    );
}

#[test]
#[ignore = "needs the corpus"]
fn other_peoples_levels_are_drawn_with_a_body_placed_in_them() {
    let root = std::env::var("SUREFOOT_CORPUS").expect("SUREFOOT_CORPUS names the corpus");
    for (file, ink) in [
        ("ldtk/ldtk-samples/Typical_2D_platformer_example.ldtk", Ink::Solid),
        ("ldtk/ldtk-samples/Typical_TopDown_example.ldtk", Ink::Solid),
        ("tiled/sticker-knight/sandbox.tmx", Ink::Solid),
        ("tiled/melonjs/isometricRpg/isometric.tmx", Ink::Solid),
        ("tiled/tuxemon/maps/route1.tmx", Ink::Solid),
        ("meshes/recast/dungeon.obj", Ink::Walkable),
        ("meshes/cube2-maps/redeclipse/dutility.obj", Ink::Walkable),
        ("meshes/godot-demos/global_illumination/zdm2.glb", Ink::Walkable),
    ] {
        let picture = view(&format!("{root}/{file}"), "--moves -", "");
        assert!(picture.inked(ink) > 200 && picture.notes.contains("--at"), "{file}");
    }
}
