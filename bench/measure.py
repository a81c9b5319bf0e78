"""Measures Parlour beside Colyseus, or with --crowd, under a crowd of bingo players."""

import argparse
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import footprint
import servers


@dataclass
class Figures:
    cpu_us: float
    memory_kb: float
    p99_ms: float
    view_bytes: int


def drive(options: argparse.Namespace, label: str, server: servers.Server, *flags: str) -> Figures:
    command = [str(options.binaries / "examples/versus"), f"--seconds={options.seconds}", *flags]
    line = subprocess.check_output([*command, *server.driver_flags()], text=True)
    print(f"{label}: {line}", end="", flush=True)
    report = json.loads(line)
    if report["lost_updates"]:
        print(f"{label} lost {report['lost_updates']} updates")
    return Figures(
        cpu_us=sum(report["cpu_us_per_move"]),
        memory_kb=sum(report["kb_per_idle_socket"]),
        p99_ms=report["move_to_view"]["p99_ms"],
        view_bytes=report["mean_view_bytes"],
    )


def medians(runs: list[Figures]) -> Figures:
    return Figures(
        cpu_us=median(run.cpu_us for run in runs),
        memory_kb=median(run.memory_kb for run in runs),
        p99_ms=median(run.p99_ms for run in runs),
        view_bytes=runs[0].view_bytes,
    )


def versus(options: argparse.Namespace) -> None:
    runs: dict[str, list[Figures]] = {"everysec": [], "Colyseus": [], "always": []}
    for _ in range(options.rounds):
        for label, results in runs.items():
            if label == "Colyseus":
                size = f"--colyseus-view-bytes={runs['everysec'][-1].view_bytes}"
                with servers.colyseus() as server:
                    results.append(drive(options, label, server, size))
            else:
                with servers.parlour(options.binaries, label) as server:
                    results.append(drive(options, f"Parlour, {label}", server))

    print(f"\nMedians of {options.rounds}   CPU per move   memory per idle socket   p99")
    for label, results in runs.items():
        row = medians(results)
        print(f"{label:<12} {row.cpu_us:11.0f} us {row.memory_kb:21.1f} KB {row.p99_ms:7.2f} ms")
    ours, theirs = medians(runs["everysec"]), medians(runs["Colyseus"])
    ratios = {
        "cpu_ratio": ours.cpu_us / theirs.cpu_us,
        "memory_ratio": ours.memory_kb / theirs.memory_kb,
        "p99_ratio": ours.p99_ms / theirs.p99_ms,
    }
    print(json.dumps({name: round(ratio, 3) for name, ratio in ratios.items()}))


def crowd(options: argparse.Namespace) -> None:
    with servers.parlour(options.binaries, "everysec") as server:
        command = [str(options.binaries / "parlour"), "load", "bingo", f"--players={options.crowd}"]
        command += [f"--seconds={options.seconds}", *server.driver_flags()]
        subprocess.run(command, check=True)
        if server.redis_socket:
            print(json.dumps({"bytes_per_game": footprint.bytes_per_game(server.redis_socket)}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binaries", type=Path, required=True, help="cargo's release folder")
    parser.add_argument("--rounds", type=int, default=3, help="how often to run each server")
    parser.add_argument("--seconds", type=int, default=20, help="how long to measure each run")
    parser.add_argument("--crowd", type=int, metavar="PLAYERS")
    options = parser.parse_args()
    if options.crowd:
        crowd(options)
    else:
        versus(options)


if __name__ == "__main__":
    main()
