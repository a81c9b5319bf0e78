#!/usr/bin/env python3
"""Reproduces a bingo draw from its record, as docs/fairness.md describes. Needs only Python."""

import hashlib
import itertools
import json
import sys
from collections.abc import Iterable
from pathlib import Path

BALLS = range(1, 51)


def tagged_hash(domain: str, data: bytes) -> bytes:
    return hashlib.sha256(f"parlour/v1/{domain}\0".encode() + data).digest()


def shuffle(numbers: Iterable[int], seed: bytes, purpose: str, entropy: list[bytes]) -> list[int]:
    key = tagged_hash(f"draw/{purpose}", seed + b"".join(sorted(entropy)))
    hashes = (hashlib.sha256(key + n.to_bytes(4, "big")).digest() for n in itertools.count())
    words = (int.from_bytes(digest[:4], "big") for digest in hashes)
    items = sorted(numbers)
    for i in range(len(items) - 1, 0, -1):
        limit = 2**32 // (i + 1) * (i + 1)
        j = next(word for word in words if word < limit) % (i + 1)
        items[i], items[j] = items[j], items[i]
    return items


def check(path: Path) -> list[int]:
    """Returns all fifty balls in order, or raises ValueError naming what does not hold."""
    record = json.loads(path.read_bytes())
    seed = bytes.fromhex(record["seed"])
    if tagged_hash("commit", seed).hex() != record["commitment"]:
        raise ValueError("the seed is not the committed one")

    entropy = [bytes.fromhex(seat["entropy"]) for seat in record["seats"] if seat["entropy"]]
    balls = shuffle(BALLS, seed, "bingo/balls", entropy)
    if record["calls"] != balls[: len(record["calls"])]:
        raise ValueError("the calls do not follow from the seed and the entropy")

    for number, seat in enumerate(record["seats"]):
        if seat["grid_source"] in ("dealt", "shuffled"):
            cells = [cell for row in seat["grid"] for cell in row]
            pool = BALLS if seat["grid_source"] == "dealt" else cells
            if cells != shuffle(pool, seed, f"bingo/grid/{number}", [])[:9]:
                raise ValueError(f"the grid of seat {number} does not follow from the seed")
    return balls


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: check_draw.py RECORD.json")
    try:
        print("The draw holds:", *check(Path(sys.argv[1])))
    except (OSError, ValueError) as error:
        sys.exit(f"{sys.argv[1]}: {error}")
    except (KeyError, TypeError) as error:
        sys.exit(f"{sys.argv[1]}: not a bingo record ({error!r})")
