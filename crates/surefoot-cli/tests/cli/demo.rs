use super::*;

#[test]
fn the_demo_needs_no_files_and_tells_its_story_in_order() {
    let empty = tempfile::tempdir().unwrap();
    let output = command("demo", "", "").current_dir(&empty).output().unwrap();
    assert!(output.status.success());
    let story = String::from_utf8(output.stdout).unwrap();
    let mut rest = story.as_str();
    for words in [
        "(40, 128)",
        "lands on rock",
        "enters checkpoint",
        "leaves checkpoint",
        "(138, 128)",
        "is stopped by rock",
        "leaves the ground",
        "enters puddle",
        "climbs a 45° slope",
        "enters gem (points = 100)",
        "(376, 48)",
        "lands on plank",
        "enters door (to = cave)",
        "(1.0, 0.0, 2.0)",
        "lands on Floor-col",
        "walks onto Stairs-col",
        ", 1.0, 2.0)",
        "walks onto Gallery-col",
        "walks onto Ramp-col",
        "goes down a 14° slope",
        "(15.6, 0.0, 2.0)",
        "is stopped by EastWall-col",
        "enters Treasure-trigger",
        "(19.6, 0.0, 5.",
        "is stopped by Walls-col",
        "as drawn meets FalseWall at x = 16",
        "collision mesh meets Walls-col at x = 20",
        "its right side hits rock",
        "its bottom side hits ice",
        "its left side hits rock",
        "its top side hits ice",
        "a shell lands at (64, 64) and carves",
        "a drill carves",
        "and stops at (26",
    ] {
        let found = rest.split_once(words);
        rest = found.unwrap_or_else(|| panic!("no \"{words}\" in\n{story}")).1;
    }
}
