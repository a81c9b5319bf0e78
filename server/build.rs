//! Builds the browser's side of Parlour and embeds it, so that `cargo build` yields one complete
//! binary. `PARLOUR_SKIP_FRONTEND=1` leaves the WASM out, for quicker work on the API.

use std::{
    collections::BTreeMap,
    env,
    error::Error,
    fmt::Write as _,
    fs,
    io::Write as _,
    path::{Path, PathBuf},
    process::Command,
};

use sha2::{Digest, Sha256};

const WASM_TARGET: &str = "wasm32-unknown-unknown";

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// Contents by the name in the URL.
type Files = BTreeMap<String, Vec<u8>>;

fn main() -> Result<()> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("..");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let release = env::var("PROFILE")? == "release";
    for source in ["app", "frontend", "rules", "style", "public", "Cargo.lock"] {
        println!("cargo::rerun-if-changed=../{source}");
    }
    println!("cargo::rerun-if-env-changed=PARLOUR_SKIP_FRONTEND");

    let mut files = read_tree(&root.join("public"))?;
    files.insert(
        "parlour.css".into(),
        read_tree(&root.join("style"))?.into_values().flatten().collect(),
    );
    if !cfg!(clippy) && env::var_os("PARLOUR_SKIP_FRONTEND").is_none() {
        files.extend(bind(&compile_frontend(&root, &out, release)?, &out, release)?);
    }
    embed(&files, &out, release)
}

fn read_tree(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_dir() {
            let inner = read_tree(&entry.path())?.into_iter();
            files.extend(inner.map(|(path, bytes)| (format!("{name}/{path}"), bytes)));
        } else if !name.starts_with('.') {
            files.insert(name, fs::read(entry.path())?);
        }
    }
    Ok(files)
}

fn compile_frontend(root: &Path, out: &Path, release: bool) -> Result<PathBuf> {
    // The outer build holds the lock on its own target folder. `out` is <profile>/build/<crate>/out.
    let target_dir = out.ancestors().nth(4).ok_or("OUT_DIR is too shallow")?.join("frontend");
    let (profile, folder) =
        if release { ("wasm-release", "wasm-release") } else { ("dev", "debug") };
    // Hydration needs both sides to agree on this flag; the host's other flags do not suit WASM.
    let erased = env::var_os("CARGO_CFG_ERASE_COMPONENTS").is_some();
    let status = Command::new(env::var("CARGO")?)
        .current_dir(root)
        .args(["build", "--locked", "--package", "parlour-frontend", "--target", WASM_TARGET])
        .args(["--profile", profile, "--target-dir"])
        .arg(&target_dir)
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

fn bind(wasm: &Path, out: &Path, release: bool) -> Result<Files> {
    let bound = out.join("bound");
    fs::remove_dir_all(&bound).ok();
    let mut output = wasm_bindgen_cli_support::Bindgen::new()
        .input_path(wasm)
        .out_name("parlour")
        .web(true)?
        .typescript(false)
        .demangle(false)
        .remove_name_section(release)
        .remove_producers_section(true)
        .generate_output()?;
    drop_lazy_hydration(output.wasm_mut());
    output.emit(&bound)?;
    read_tree(&bound)
}

/// Every `AnyView` carries a second, async copy of its hydration, which only `hydrate_lazy` calls.
/// The linker keeps it because it is behind a function pointer. `frontend` hydrates synchronously.
fn drop_lazy_hydration(module: &mut walrus::Module) {
    let is_lazy =
        |name: &str| name.contains("into_any13hydrate_async") && !name.contains("drop_in_place");
    for function in module.funcs.iter_mut() {
        if let walrus::FunctionKind::Local(local) = &mut function.kind
            && function.name.as_deref().is_some_and(is_lazy)
        {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
    walrus::passes::gc::run(module);
}

/// Writes `assets.rs`. A release carries each file in all three encodings.
fn embed(files: &Files, out: &Path, release: bool) -> Result<()> {
    let mut hash = Sha256::new();
    let mut table = String::new();
    for (number, (name, bytes)) in files.iter().enumerate() {
        hash.update(name);
        hash.update(bytes);
        let (gzip, brotli) = if release { compress(bytes)? } else { Default::default() };
        write!(table, "Asset {{ name: {name:?}")?;
        for (encoding, bytes) in [("plain", bytes), ("gzip", &gzip), ("brotli", &brotli)] {
            let path = out.join(format!("{number}.{encoding}"));
            fs::write(&path, bytes)?;
            write!(table, ", {encoding}: include_bytes!({path:?})")?;
        }
        table.push_str(" },\n");
    }
    let build = hex::encode(&hash.finalize()[..8]);
    let code =
        format!("pub const BUILD: &str = {build:?};\nstatic ASSETS: &[Asset] = &[\n{table}];\n");
    Ok(fs::write(out.join("assets.rs"), code)?)
}

fn compress(bytes: &[u8]) -> Result<(Vec<u8>, Vec<u8>)> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    gzip.write_all(bytes)?;
    let mut brotli = brotli::CompressorWriter::new(Vec::new(), 1 << 16, 11, 22);
    brotli.write_all(bytes)?;
    Ok((gzip.finish()?, brotli.into_inner()))
}
