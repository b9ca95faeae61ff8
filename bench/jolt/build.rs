//! Compiles Jolt and the shim as one unit, which inlines as link-time optimisation would.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};
use walkdir::WalkDir;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=src/shim.cpp");
    let metadata = cargo_metadata::MetadataCommand::new().exec()?;
    let carrier = metadata.packages.iter().find(|package| package.name == "oxijolt-sys");
    let manifest = &carrier.context("oxijolt-sys is not among the packages")?.manifest_path;
    let root = manifest.with_file_name("vendor/JoltPhysics");

    let mut unit = String::new();
    for entry in WalkDir::new(root.join("Jolt")).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "cpp") {
            writeln!(unit, "#include \"{}\"", path.display())?;
        }
    }
    unit.push_str("#include \"shim.cpp\"\n");
    let file = PathBuf::from(env::var("OUT_DIR")?).join("unit.cpp");
    fs::write(&file, unit)?;

    cc::Build::new()
        .cpp(true)
        .std("c++17")
        .include(root)
        .include("src")
        .define("NDEBUG", None)
        .flags(["-march=native", "-ffp-contract=off", "-fno-exceptions", "-fno-rtti"])
        .warnings(false)
        .file(file)
        .try_compile("jolt")?;
    Ok(())
}
