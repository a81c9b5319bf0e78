"""What Redis holds for one finished game of bingo, by MEMORY USAGE."""

import subprocess
from pathlib import Path
from statistics import mean

SAMPLE = 100
# Ten stakes and a payout.
TRANSFERS = 11


def bytes_per_game(redis_socket: Path) -> dict[str, int]:
    def ask(*words: str) -> list[str]:
        command = ["redis-cli", "-s", str(redis_socket), *words]
        return subprocess.check_output(command, text=True).split()

    def usage(key: str) -> int:
        return sum(map(int, ask("MEMORY", "USAGE", key, "SAMPLES", "0")))

    # Only a finished game has pages, and it keeps its log for ten minutes.
    logs = set(ask("KEYS", "parlour:*:log:*"))
    pages = ask("KEYS", "parlour:*:pages:*")
    games = [key for key in pages if key.replace(":pages:", ":log:") in logs][:SAMPLE]
    if not games:
        return {}

    def per_game(*parts: str) -> int:
        keys = (key.replace(":pages:", f":{part}:") for key in games for part in parts)
        return sum(map(usage, keys)) // len(games)

    journals = ask("KEYS", "parlour:*_journal")
    per_entry = mean(usage(key) / int(ask("ZCARD", key)[0]) for key in journals)
    return {
        "log_answers_and_head": per_game("log", "actions", "room", "snapshot"),
        "journals": round(2 * TRANSFERS * per_entry),
        "record": per_game("pages"),
    }
