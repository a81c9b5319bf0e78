"""Prints the licences of the font and the crates in a binary for the given target."""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LICENCE_FILES = ("LICEN", "COPYING", "COPYRIGHT", "NOTICE", "UNLICENSE")


def users_by_licence(target: str) -> dict[str, list[str]]:
    command = ["cargo", "metadata", "--locked", "--format-version=1"]
    command += [f"--filter-platform={name}" for name in (target, "wasm32-unknown-unknown")]
    crates = json.loads(subprocess.check_output(command, cwd=ROOT))["packages"]
    users: dict[str, list[str]] = defaultdict(list)
    for font_licence in (ROOT / "public/fonts").glob("*.txt"):
        users[font_licence.read_text(encoding="utf-8")].append("The embedded font")
    for crate in crates:
        if crate["source"] is None:
            continue
        files = sorted(Path(crate["manifest_path"]).parent.iterdir())
        texts = [
            file.read_text(encoding="utf-8", errors="replace")
            for file in files
            if file.is_file() and file.name.upper().startswith(LICENCE_FILES)
        ]
        for text in texts or [f"The crate has no licence file. See {crate['repository']}"]:
            users[text.strip()].append(f"{crate['name']} {crate['version']} ({crate['license']})")
    return users


if __name__ == "__main__":
    for licence, names in users_by_licence(sys.argv[1]).items():
        sys.stdout.buffer.write("\n".join(["=" * 80, *names, "", licence, "", ""]).encode())
