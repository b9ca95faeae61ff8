//! Makes a module of each page, so that a new page is tested without being listed.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../../docs");
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let mut pages = vec![root.join("README.md")];
    for entry in fs::read_dir(root.join("docs"))? {
        pages.push(entry?.path());
    }

    let mut modules = String::new();
    for page in pages {
        let name = page.file_name().unwrap_or_default().to_string_lossy();
        if let Some(name) = name.strip_suffix(".md") {
            let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
            writeln!(modules, "#[doc = include_str!({page:?})]")?;
            writeln!(modules, "mod page_{} {{}}", name.to_lowercase())?;
        }
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("pages.rs"), modules)?;
    Ok(())
}
