//! Compiles `frontend` to WASM, and cuts it into the hall's own code and a chunk for each game.

use std::{
    collections::BTreeMap,
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{Files, Result, read_tree};

const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// The files that each game's pages need, less their `.wasm`. Games share some.
pub type Chunks = BTreeMap<String, Vec<String>>;

#[derive(Default)]
pub struct Bundle {
    pub files: Files,
    pub chunks: Chunks,
}

impl Bundle {
    pub fn build(root: &Path, out: &Path, release: bool) -> Result<Self> {
        let whole = fs::read(compile(root, out, release)?)?;
        let (folder, main) = (out.join("bundle"), out.join("main.wasm"));
        fs::remove_dir_all(&folder).ok();

        let mut options = wasm_split_cli_support::Options::new(&whole);
        (options.output_dir, options.main_out_path) = (&folder, &main);
        (options.link_name, options.main_module) = ("./chunks.js", "./parlour.js");
        let split = wasm_split_cli_support::transform(options)?;
        // A release drops the names of functions, which take more room than their code.
        for path in split.split_modules.into_iter().filter(|_| release) {
            let mut config = walrus::ModuleConfig::new();
            config.generate_name_section(false).generate_producers_section(false);
            config.parse_file(&path)?.emit_wasm_file(path)?;
        }
        bind(&main, &folder, release)?;
        Ok(Self { files: read_tree(&folder)?, chunks: split.prefetch_map.into_iter().collect() })
    }
}

/// `scripts/build.sh` starts the same command ahead of this one, so change both together.
fn compile(root: &Path, out: &Path, release: bool) -> Result<PathBuf> {
    // The outer build holds the lock on its own target folder. `out` is <profile>/build/<crate>/out.
    let target_dir = out.ancestors().nth(4).ok_or("OUT_DIR is too shallow")?.join("frontend");
    let (profile, folder) =
        if release { ("wasm-release", "wasm-release") } else { ("dev", "debug") };
    // Hydration needs both sides to agree on this flag; the host's other flags do not suit WASM.
    let erased = env::var_os("CARGO_CFG_ERASE_COMPONENTS").is_some();
    let status = Command::new(env::var("CARGO")?)
        .current_dir(root)
        .args(["rustc", "--locked", "--package", "parlour-frontend", "--target", WASM_TARGET])
        .args(["--profile", profile, "--target-dir"])
        .arg(&target_dir)
        // The splitter follows relocations to learn which code each game uses.
        .args(["--", "-Clink-arg=--emit-relocs"])
        .env("CARGO_ENCODED_RUSTFLAGS", if erased { "--cfg\x1ferase_components" } else { "" })
        .env_remove("RUSTFLAGS")
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .env_remove("CLIPPY_ARGS")
        .env_remove("CARGO_BUILD_TARGET")
        .status()?;
    if !status.success() {
        let hint = format!("if the target is missing, run `rustup target add {WASM_TARGET}`");
        return Err(format!("the browser bundle did not build; {hint}").into());
    }
    Ok(target_dir.join(WASM_TARGET).join(folder).join("parlour_frontend.wasm"))
}

fn bind(main: &Path, folder: &Path, release: bool) -> Result<()> {
    let mut output = wasm_bindgen_cli_support::Bindgen::new()
        .input_path(main)
        .out_name("parlour")
        .web(true)?
        .typescript(false)
        .demangle(false)
        // The chunks import the table and the stack pointer.
        .keep_lld_exports(true)
        .remove_name_section(release)
        .remove_producers_section(true)
        .generate_output()?;
    Ok(output.emit(folder)?)
}
