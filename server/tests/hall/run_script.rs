//! `./run` on systems with an old Redis. Its PATH holds only stand-ins, so it installs nothing.

use std::{
    env, fs,
    os::unix::fs::{PermissionsExt, symlink},
    process::Command,
};

/// Runs `./run` up to its build, and returns all that it printed. `installed` lists the servers on
/// PATH and `in_apt` those that apt offers, each with its version.
fn run(installed: &[(&str, &str)], in_apt: &[(&str, &str)]) -> String {
    let home = tempfile::tempdir().unwrap();
    let (bin, apt) = (home.path().join("bin"), home.path().join("apt"));
    for folder in [&bin, &apt, &home.path().join("lib/rustlib/wasm32-unknown-unknown")] {
        fs::create_dir_all(folder).unwrap();
    }
    for tool in ["bash", "dirname", "env", "grep", "id", "ln", "mkdir"] {
        let path = env::var_os("PATH").unwrap();
        let real = env::split_paths(&path).map(|folder| folder.join(tool)).find(|it| it.is_file());
        symlink(real.unwrap(), bin.join(tool)).unwrap();
    }
    let write = |path: std::path::PathBuf, script: &str| {
        fs::write(&path, format!("#!/usr/bin/env bash\n{script}\n")).unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    };
    for (folder, servers) in [(&bin, installed), (&apt, in_apt)] {
        for (name, version) in servers {
            write(
                folder.join(name),
                &format!("echo 'Server v={version} sha=0:0 malloc=jemalloc-5.3.0'"),
            );
        }
    }
    for (name, script) in [
        ("sudo", r#""$@""#),
        ("cc", ""),
        ("rustc", r#"echo "$HOME""#),
        ("cargo", r#"echo "building for $(redis-server --version)"; exit 1"#),
        (
            "apt-cache",
            r#"[[ $(~/apt/$2) =~ v=([0-9.]+) ]] && echo "Candidate: 5:${BASH_REMATCH[1]}-1""#,
        ),
        ("apt-get", r#"[ "$1" = update ] || ln -sf ~/apt/"${!#}" ~/bin/"#),
    ] {
        write(bin.join(name), script);
    }
    let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../run"));
    let output = command.env_clear().env("HOME", home.path()).env("PATH", bin).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

const OLD_REDIS: (&str, &str) = ("redis-server", "6.0.16");
const NEW_REDIS: (&str, &str) = ("redis-server", "7.0.15");
const VALKEY: (&str, &str) = ("valkey-server", "8.1.1");

#[test]
fn without_a_new_enough_redis_it_says_what_to_do_and_builds_nothing() {
    for installed in [&[][..], &[OLD_REDIS]] {
        let printed = run(installed, &[OLD_REDIS]);
        assert!(printed.contains("needs Redis 7.0") && printed.contains("apt-get"), "{printed}");
        assert!(!printed.contains("building") && !printed.contains("Installing"), "{printed}");
    }
}

#[test]
fn a_new_enough_redis_is_found_or_installed() {
    for (installed, in_apt, version) in [
        (&[][..], &[NEW_REDIS][..], "7.0.15"),
        (&[OLD_REDIS], &[OLD_REDIS, VALKEY], "8.1.1"),
        (&[OLD_REDIS, VALKEY], &[], "8.1.1"),
    ] {
        let printed = run(installed, in_apt);
        assert!(printed.contains(&format!("building for Server v={version}")), "{printed}");
    }
}
