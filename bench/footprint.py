"""What Redis holds for one finished game of bingo, by MEMORY USAGE."""

import subprocess
from pathlib import Path

SAMPLE = 100
PLAYERS = 10
# Their stakes and a payout.
TRANSFERS = PLAYERS + 1


def bytes_per_game(redis_socket: Path) -> dict[str, int]:
    def ask(*words: str) -> list[str]:
        command = ["redis-cli", "-s", str(redis_socket), *words]
        return subprocess.check_output(command, text=True).splitlines()

    def usage(key: str) -> int:
        return int(ask("MEMORY", "USAGE", key, "SAMPLES", "0")[0] or 0)

    # A finished game's log is compressed once its players have gone, and kept for ten minutes.
    games = ask("KEYS", "parlour:*:compressed:*")[:SAMPLE]
    if not games:
        return {}

    def per_game(*parts: str) -> int:
        keys = (key.replace(":compressed:", f":{part}:") for key in games for part in parts)
        return sum(map(usage, keys)) // len(games)

    def per_entry(pattern: str, counter: str) -> float:
        keys = ask("KEYS", pattern)[:SAMPLE]
        return sum(map(usage, keys)) / sum(int(ask(counter, key)[0]) for key in keys)

    return {
        "log_answers_and_head": per_game("compressed", "room"),
        "journals": round(2 * TRANSFERS * per_entry("parlour:*_journal", "ZCARD")),
        "join_answers": round(PLAYERS * per_entry("parlour:*:intent:*", "EXISTS")),
        "statements": round(TRANSFERS * per_entry("parlour:*:statement:*", "LLEN")),
        "histories": round(PLAYERS * per_entry("parlour:*:results:*", "LLEN")),
        "record": per_game("pages"),
    }
