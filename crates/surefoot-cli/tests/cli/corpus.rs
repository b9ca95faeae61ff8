//! Traces across other people's maps. What to expect is read from the map files here, with none of
//! the loader's code.

use std::collections::BTreeSet;

use roxmltree::{Document, Node};

use super::*;

fn corpus(path: &str) -> String {
    let root = std::env::var("SUREFOOT_CORPUS").expect("SUREFOOT_CORPUS names the corpus");
    format!("{root}/tiled/{path}")
}

fn named<'a>(map: &'a Document, name: &str) -> Node<'a, 'a> {
    let is_it = |node: &Node| node.attribute("name") == Some(name);
    map.descendants().find(is_it).unwrap()
}

/// Left, top, right and bottom.
fn edges(object: Node) -> [f64; 4] {
    let number = |name| object.attribute(name).map_or(0.0, |text| text.parse().unwrap());
    let [x, y, width, height] = ["x", "y", "width", "height"].map(number);
    [x, y, x + width, y + height]
}

#[test]
#[ignore = "needs the corpus"]
fn a_body_crosses_the_phaser_platformer() {
    const CELL: f64 = 64.0;
    let stem = corpus("phaser-tilemap-posts/post-5/assets/tilemaps/level");
    let text = std::fs::read_to_string(format!("{stem}.tmx")).unwrap();
    let map = Document::parse(&text).unwrap();
    let csv = named(&map, "Ground").first_element_child().unwrap().text().unwrap();
    let filled = |line: &str| line.split_terminator(',').map(|gid| gid != "0").collect();
    let ground: Vec<Vec<bool>> = csv.trim().lines().map(filled).collect();
    let column = |x: f64| (x / CELL) as usize;
    let floor = |x| ground.iter().position(|row| row[column(x)]).unwrap() as f64 * CELL;

    let [x, y, ..] = edges(named(&map, "Spawn Point"));
    let [left, top, right, _] = edges(named(&map, "Celebration"));
    // The first wall is in the row just above the floor at the foot of the first slope.
    let pit = 6.5 * CELL;
    let pit_row = &ground[(floor(pit) / CELL) as usize - 1];
    assert!(!pit_row[column(pit)]);
    let overhang = ground.iter().position(|row| row[7]).unwrap() as f64 * CELL;
    let tower_row = &ground[(floor(17.5 * CELL) / CELL) as usize - 2];
    let tower = (17..).find(|&column| tower_row[column]).unwrap() as f64 * CELL;

    let traces = ["tmx", "json"].map(|extension| {
        let level = format!("{stem}.{extension}");
        let from = |x: f64, y: f64, moves: &str| {
            trace(&level, &format!("--box 32,48 --at {x},{y}"), moves).lines()
        };

        // Fall from the spawn point, then walk down the slope and on, never leaving the ground.
        let walk = from(x, y, &("0 20\n".repeat(20) + &"4 4\n".repeat(100)));
        assert_eq!(position(&walk[19]), [x, floor(x)]);
        assert!(walk[19..].iter().all(|line| line["grounded"] == true));
        assert_eq!(position(&walk[119])[1], floor(pit));
        assert!(position(&walk[119])[0] > 7.0 * CELL);

        let jump = from(7.5 * CELL, floor(pit), "0 -1000");
        assert_eq!(position(&jump[0])[1], overhang + CELL + 48.0);

        let dash = from(16.5 * CELL, floor(17.5 * CELL) - CELL, "5000 0");
        assert_eq!(position(&dash[0])[0], tower - 16.0);
        assert_eq!(dash[0]["hits"][0]["normal"], json!([-1, 0]));

        // Fly over the whole level, drop before the goal, and run through it.
        let start = left - 50.0;
        let moves = format!("0 {}\n{} 0\n0 1000\n200 0", top - 100.0 - y, start - x);
        let goal = from(x, y, &moves);
        assert_eq!(position(&goal[3]), [start + 200.0, floor(left)]);
        assert_eq!(events(&goal), ["enter Celebration", "exit Celebration"]);
        for (event, edge) in [(0, left - 16.0), (1, right + 16.0)] {
            let fraction = goal[3]["events"][event]["fraction"].as_f64().unwrap();
            assert!((fraction - (edge - start) / 200.0).abs() < 1e-5);
        }
        [walk, jump, dash, goal]
    });
    assert_eq!(traces[0], traces[1]);
}

#[test]
#[ignore = "needs the corpus"]
fn a_body_wanders_through_the_tuxemon_town() {
    let level = corpus("tuxemon/maps/taba_town.tmx");
    let text = std::fs::read_to_string(&level).unwrap();
    let map = Document::parse(&text).unwrap();
    let objects = |layer| named(&map, layer).children().filter(|n| n.has_tag_name("object"));
    let walls: Vec<_> = objects("Collisions").map(edges).collect();
    let zones: Vec<_> =
        objects("Events").map(|n| (n.attribute("name").unwrap(), edges(n))).collect();
    let touches = |[x, y]: [f64; 2], [left, top, right, bottom]: [f64; 4]| {
        x + 6.0 > left && x - 6.0 < right && y > top && y - 12.0 < bottom
    };
    let zones_at = |feet| -> BTreeSet<_> {
        (0..zones.len()).filter(|&zone| touches(feet, zones[zone].1)).collect()
    };

    // Start below the player's front door. A body that goes a pixel at a time says what to expect.
    let [left, _, _, bottom] = edges(named(&map, "Go to Player's house"));
    let start = [left + 8.0, bottom + 16.0];
    let (mut feet, mut inside) = (start, BTreeSet::new());
    let (mut moves, mut expected, mut seed) = (String::new(), Vec::new(), 1_u32);
    for _ in 0..2000 {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let [dx, dy] = [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]][seed as usize >> 30];
        let length = (seed >> 16) % 60 + 1;
        let goal = [feet[0] + dx * f64::from(length), feet[1] + dy * f64::from(length)];
        // The town is open at its edges, and there is nothing to meet beyond them.
        if (goal[0] - start[0]).hypot(goal[1] - start[1]) > 200.0 {
            continue;
        }
        moves += &format!("{} {}\n", dx * f64::from(length), dy * f64::from(length));
        let (mut crossings, mut blocked) = (Vec::new(), false);
        for _ in 0..length {
            let next = [feet[0] + dx, feet[1] + dy];
            blocked = walls.iter().any(|wall| touches(next, *wall));
            feet = if blocked { feet } else { next };
            let now = zones_at(feet);
            crossings.extend(now.difference(&inside).map(|&z| format!("enter {}", zones[z].0)));
            crossings.extend(inside.difference(&now).map(|&z| format!("exit {}", zones[z].0)));
            inside = now;
        }
        crossings.sort();
        expected.push((feet, blocked.then(|| json!([-dx as i32, -dy as i32])), crossings));
    }
    assert!(expected.iter().filter(|(_, wall, _)| wall.is_some()).count() > 200);
    assert!(expected.iter().filter(|(.., crossings)| !crossings.is_empty()).count() > 20);

    for mover in ["--top-down", "--step 0 --snap 0"] {
        let flags = format!("--box 12,12 --at {},{} {mover}", start[0], start[1]);
        let lines = trace(&level, &flags, &moves).lines();
        assert_eq!(lines.len(), expected.len());
        for (number, (line, (feet, wall, crossings))) in lines.iter().zip(&expected).enumerate() {
            assert_eq!(position(line), *feet, "move {number}");
            if let Some(normal) = wall {
                assert_eq!(line["hits"][0]["normal"], *normal, "move {number}");
            }
            let mut found = events(std::slice::from_ref(line));
            found.sort();
            assert_eq!(found, *crossings, "move {number}");
        }
    }

    // With no flags at all, the body stands on the first wall below it.
    let below =
        walls.iter().filter(|wall| wall[1] >= start[1] && touches([start[0], wall[3]], **wall));
    let ground = below.map(|wall| wall[1]).fold(f64::MAX, f64::min);
    let flags = format!("--box 12,12 --at {},{}", start[0], start[1]);
    let lines = trace(&level, &flags, "0 -1000\n0 1000").lines();
    assert!(events(&lines).contains(&"enter Go to Player's house".into()));
    assert_eq!(position(&lines[1]), [start[0], ground]);
    assert_eq!(lines[1]["grounded"], true);
}
