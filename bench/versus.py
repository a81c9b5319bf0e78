"""Drives the same hold'em tables against Parlour and its peers, and compares the medians."""

import json
import subprocess
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import servers

MOVES_PER_TABLE_SECOND = 3
# A few moves fall either side of the measured window, even when a server keeps up.
KEEPING_UP = 0.98
MEASURES = {
    "moves": "Moves a second",
    "cpu": "CPU a move, us",
    "memory": "Memory an idle socket, KB",
    "p50": "Move to view, p50, ms",
    "p99": "Move to view, p99, ms",
    "bytes": "Bytes on loopback a move",
    "seat_bytes": "Payload bytes a seat a move",
}

Figures = dict[str, float]


@dataclass
class Load:
    binaries: Path
    tables: int
    seconds: int


def drive(load: Load, name: str, server: servers.Server) -> tuple[Figures, bool]:
    """Returns one run's figures, and whether the server kept up."""
    pace = load.tables * MOVES_PER_TABLE_SECOND
    command = [str(load.binaries / "examples/versus"), f"--server={name.lower()}"]
    command += [f"--tables={load.tables}", f"--moves-per-second={pace}"]
    command += [f"--seconds={load.seconds}", *server.driver_flags()]
    line = subprocess.check_output(command, text=True)
    print(f"{name}: {line}", end="", flush=True)
    report = json.loads(line)
    figures = {
        "moves": report["moves"] / load.seconds,
        "cpu": sum(report["cpu_us_per_move"]),
        "memory": sum(report["kb_per_idle_socket"]),
        "p50": report["move_to_view"]["p50_ms"],
        "p99": report["move_to_view"]["p99_ms"],
        "bytes": report["loopback_bytes_per_move"],
        "seat_bytes": report["seat_bytes_per_move"],
    }
    return figures, figures["moves"] >= KEEPING_UP * pace and not report["lost_updates"]


def print_table(medians: dict[str, Figures]) -> None:
    print(f"\n{'Medians':<28}" + "".join(f"{name:>11}" for name in medians))
    for key, title in MEASURES.items():
        print(f"{title:<28}" + "".join(f"{figures[key]:11.1f}" for figures in medians.values()))


def ratios(ours: Figures, theirs: Figures) -> dict[str, float | None]:
    """A run too small to move a peer's CPU or memory has no ratio for it."""
    return {
        f"{key}_ratio": round(ours[key] / theirs[key], 3) if theirs[key] > 0 else None
        for key in ("cpu", "memory", "p99", "bytes")
    }


def compare(load: Load, rounds: int) -> None:
    starters: dict[str, Callable[[], AbstractContextManager[servers.Server]]] = {
        "Parlour": lambda: servers.parlour(load.binaries),
        "Colyseus": servers.colyseus,
        "workerd": servers.workerd,
    }
    runs: dict[str, list[Figures]] = {}
    notes = []
    for number in range(1, rounds + 1):
        for name, start in starters.items():
            try:
                with start() as server:
                    figures, kept_up = drive(load, name, server)
            except subprocess.CalledProcessError:
                if name == "Parlour":
                    raise
                notes.append(f"{name} did not finish round {number}, which its medians leave out.")
                continue
            runs.setdefault(name, []).append(figures)
            if not kept_up:
                notes.append(f"{name} fell behind or lost updates in round {number}.")

    medians = {
        name: {key: median(run[key] for run in results) for key in MEASURES}
        for name, results in runs.items()
    }
    print_table(medians)
    print(*notes, sep="\n")
    if "Colyseus" not in medians:
        raise SystemExit("Colyseus finished no round, so there are no ratios")
    print(json.dumps(ratios(medians["Parlour"], medians["Colyseus"])))
