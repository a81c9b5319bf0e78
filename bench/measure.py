"""Measures Parlour beside Colyseus and workerd, under a crowd of bingo players, or in one room."""

import argparse
import json
import subprocess
from pathlib import Path

import footprint
import servers
import versus


def send_load(binaries: Path, server: servers.Server, *words: str) -> None:
    command = [str(binaries / "parlour"), "load", *words, *server.driver_flags()]
    subprocess.run(command, check=True)


def crowd(options: argparse.Namespace) -> None:
    with servers.parlour(options.binaries) as server:
        flags = [f"--players={options.crowd}", f"--seconds={options.seconds}"]
        send_load(options.binaries, server, "bingo", *flags)
        if server.redis_socket:
            print(json.dumps({"bytes_per_game": footprint.bytes_per_game(server.redis_socket)}))


def room(options: argparse.Namespace) -> None:
    with servers.parlour(options.binaries) as server:
        flags = [f"--players={options.room}", f"--spectators={options.spectators}"]
        flags.append(f"--language={options.language}")
        send_load(options.binaries, server, "quiz", *flags, f"--questions={options.questions}")


def bingo_night(options: argparse.Namespace) -> None:
    with servers.parlour(options.binaries) as server:
        send_load(options.binaries, server, "classic-bingo", f"--players={options.bingo_night}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binaries", type=Path, required=True, help="cargo's release folder")
    parser.add_argument("--rounds", type=int, default=3, help="how often to run each server")
    parser.add_argument("--tables", type=int, default=500, help="how many tables each server has")
    parser.add_argument("--seconds", type=int, default=20, help="how long to measure each run")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--crowd", type=int, metavar="PLAYERS", help="play bingo instead")
    instead.add_argument("--room", type=int, metavar="PLAYERS", help="play one quiz instead")
    instead.add_argument("--bingo-night", type=int, metavar="PLAYERS", help="play one instead")
    parser.add_argument("--spectators", type=int, default=0, help="how many watch the quiz")
    parser.add_argument("--questions", type=int, default=5, help="how long the quiz is")
    parser.add_argument("--language", default="en", help="what the quiz's screens speak")
    options = parser.parse_args()
    if options.crowd:
        crowd(options)
    elif options.room:
        room(options)
    elif options.bingo_night:
        bingo_night(options)
    else:
        load = versus.Load(options.binaries, options.tables, options.seconds)
        versus.compare(load, options.rounds)


if __name__ == "__main__":
    main()
