//! Plays a scripted game at every SIMD level, and prints a hash of each scene and of the whole.
//!
//! Every platform must print what is in `pinned.txt`. After a change that is meant to alter results:
//!
//! ```sh
//! cargo run -p surefoot-replay --profile test > crates/surefoot-replay/pinned.txt
//! ```

mod cave;
mod hills;
mod play;
mod slab;
mod tape;

use tape::Tape;

type Scene = fn(&mut Tape) -> surefoot::Result<()>;

const SCENES: [(&str, Scene); 3] =
    [("cave", cave::play), ("hills", hills::play), ("slab", slab::play)];

fn hashes() -> String {
    let (mut lines, mut whole) = (String::new(), Tape::default());
    for (name, play) in SCENES {
        let mut tape = Tape::default();
        play(&mut tape).unwrap_or_else(|error| panic!("{name}: {error}"));
        lines += &format!("{name:5} {:016x}\n", tape.hash());
        whole.number(tape.hash());
    }
    lines + &format!("whole {:016x}\n", whole.hash())
}

/// The hashes of the first SIMD level, then those of any other that disagrees with it.
fn report() -> String {
    let mut levels = Vec::new();
    surefoot::at_every_simd_level(|level| levels.push((level.to_owned(), hashes())));
    let first = &levels[0].1;
    let others = levels.iter().filter(|(_, hashes)| hashes != first);
    others.fold(first.clone(), |all, (level, hashes)| format!("{all}but with {level}:\n{hashes}"))
}

fn main() {
    print!("{}", report());
}

/// The report, ended by a zero, for `run.mjs`: bare WebAssembly has nowhere to print.
#[cfg(target_arch = "wasm32")]
#[expect(unsafe_code, reason = "an export needs a fixed name")]
#[unsafe(no_mangle)]
extern "C" fn report_address() -> *const u8 {
    (report() + "\0").leak().as_ptr()
}

#[test]
fn the_replay_has_its_pinned_hash_at_every_simd_level() {
    let (report, pinned) = (report(), include_str!("../pinned.txt"));
    assert!(
        report.lines().eq(pinned.lines()),
        "the replay gave\n{report}in place of\n{pinned}If results were meant to change, run\n\
         cargo run -p surefoot-replay --profile test > crates/surefoot-replay/pinned.txt"
    );
}
