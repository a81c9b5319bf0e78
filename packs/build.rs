//! Lists the built-in bird illustrations (plates), so that they are embedded in the binary.

use std::{env, fmt::Write, fs, path::Path};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=builtin");
    let mut names = Vec::new();
    for entry in fs::read_dir("builtin/plates").into_iter().flatten() {
        names.extend(entry?.file_name().into_string().ok().filter(|name| name.ends_with(".svg")));
    }
    names.sort();

    let mut list = String::from("&[");
    for name in names {
        let path = format!("plates/{name}");
        let file = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/builtin/", {path:?})"#);
        writeln!(list, "({path:?}, include_bytes!({file})),")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("plates.rs"), list + "]")?)
}
