//! pygame-ce, in a Python process that times itself.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use harness::OwnTime;
use serde_json::{Value, json};

use crate::pictures::Picture;

pub const NAME: &str = "pygame-ce";

/// `bench/run` sets this to a Python that has pygame-ce.
const PYTHON: &str = "SUREFOOT_PYGAME_PYTHON";

pub fn is_installed() -> bool {
    std::env::var_os(PYTHON).is_some()
}

pub struct Pygame {
    child: Child,
    replies: BufReader<ChildStdout>,
    pub time: OwnTime,
    /// What each call of the last request gave.
    pub results: Vec<Value>,
}

impl Pygame {
    pub fn start(pictures: &[Picture]) -> Result<Self> {
        let mut child = Command::new(std::env::var(PYTHON)?)
            .args(["-I", "-c", include_str!("pygame.py")])
            .env("PYGAME_HIDE_SUPPORT_PROMPT", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let replies = BufReader::new(child.stdout.take().context("no pipe")?);
        let mut pygame = Self { child, replies, time: OwnTime::default(), results: Vec::new() };
        let sides: Vec<_> = pictures.iter().map(|picture| picture.side).collect();
        pygame.send(format!("{}\n", json!(sides)).as_bytes())?;
        pictures.iter().try_for_each(|picture| pygame.send(&picture.bytes))?;
        Ok(pygame)
    }

    /// Has a function of pygame's called on each of `items`.
    pub fn call(&mut self, function: &str, items: Value) -> Result<()> {
        self.send(format!("{}\n", json!([function, items])).as_bytes())?;
        let mut reply = String::new();
        self.replies.read_line(&mut reply)?;
        let (total, idle, results) = serde_json::from_str(&reply).context("Python's reply")?;
        self.time =
            OwnTime { total: Duration::from_nanos(total), idle: Duration::from_nanos(idle) };
        self.results = results;
        Ok(())
    }

    fn send(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self.child.stdin.as_mut().context("no pipe")?.write_all(bytes)?)
    }
}

impl Drop for Pygame {
    /// Waiting closes its input, which ends it.
    fn drop(&mut self) {
        let _ = self.child.wait();
    }
}
