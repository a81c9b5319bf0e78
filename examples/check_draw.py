#!/usr/bin/env python3
"""Reproduces the draw of a memory bingo or a bingo night from its record, as docs/fairness.md
describes. Needs only Python."""

import hashlib
import itertools
import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

BALLS = range(1, 51)
NINETY_COLUMNS = [range(1, 10), *(range(n, n + 10) for n in range(10, 80, 10)), range(80, 91)]
CHECK_LETTERS = "ABCDEFGHJKLMNPRSTUVWXYZ"
FIRST_PHONE_CARD = 10_003
FIRST_ITEM = 101
ITEMS_FOR_SIZE = {3: range(9, 31), 4: range(16, 61), 5: range(24, 76)}

Rows = list[list[int | None]]


def tagged_hash(domain: str, data: bytes) -> bytes:
    return hashlib.sha256(f"parlour/v1/{domain}\0".encode() + data).digest()


class Dice:
    def __init__(self, seed: bytes, purpose: str, entropy: Iterable[bytes] = ()) -> None:
        key = tagged_hash(f"draw/{purpose}", seed + b"".join(sorted(entropy)))
        hashes = (hashlib.sha256(key + n.to_bytes(4, "big")).digest() for n in itertools.count())
        self.words = (int.from_bytes(digest[:4], "big") for digest in hashes)

    def below(self, bound: int) -> int:
        return next(word for word in self.words if word < 2**32 // bound * bound) % bound

    def shuffle(self, numbers: Iterable[int]) -> list[int]:
        items = sorted(numbers)
        for i in range(len(items) - 1, 0, -1):
            j = self.below(i + 1)
            items[i], items[j] = items[j], items[i]
        return items


def square_card(balls: int, dice: Dice) -> Rows:
    side = 5 if balls == 75 else 3
    each = balls // side
    columns = [dice.shuffle(range(n * each + 1, (n + 1) * each + 1)) for n in range(side)]
    rows: Rows = [[column[row] for column in columns] for row in range(side)]
    if balls == 75:
        rows[2][2] = None
    return rows


def strip(dice: Dice) -> list[Rows]:
    spare = [column for column, numbers in enumerate(NINETY_COLUMNS) for _ in numbers[6:]]
    while True:
        deal = dice.shuffle(spare)
        sizes = [[1 + deal[n : n + 6].count(c) for c in range(9)] for n in range(0, 36, 6)]
        if max(map(max, sizes)) <= 3:
            break
    piles = [iter(dice.shuffle(numbers)) for numbers in NINETY_COLUMNS]
    return [ticket(column_sizes, piles, dice) for column_sizes in sizes]


def ticket(sizes: list[int], piles: list[Iterator[int]], dice: Dice) -> Rows:
    rows: Rows = [[None] * 9 for _ in range(3)]
    for column in dice.shuffle(range(9)):
        emptiest = sorted(dice.shuffle(range(3)), key=lambda row: -rows[row].count(None))
        numbers = sorted(itertools.islice(piles[column], sizes[column]))
        for row, number in zip(sorted(emptiest[: sizes[column]]), numbers, strict=True):
            rows[row][column] = number
    return rows


def item_card(numbers: range, side: int, dice: Dice) -> Rows:
    squares: list[int | None] = list(dice.shuffle(numbers))
    if side == 5:
        squares.insert(12, None)
    return [squares[row * side : (row + 1) * side] for row in range(side)]


def night_balls(settings: Any) -> range:
    balls = settings["balls"]
    if balls in (30, 75, 90):
        return range(1, balls + 1)
    if isinstance(balls, int) or balls["items"] not in ITEMS_FOR_SIZE[balls["card_size"]]:
        raise ValueError("a game has 30, 75 or 90 balls, or items enough for its cards")
    items = settings["items"]
    keys = "\n".join(item.get("scientific_name", item["label"]) for item in items["labels"])
    digest = tagged_hash("edition", bytes([balls["card_size"]]) + keys.encode())
    if digest[:3].hex().upper() != items["edition"]:
        raise ValueError("the labels are not those of the edition")
    return range(FIRST_ITEM, FIRST_ITEM + balls["items"])


def card(key: bytes, settings: Any, number: int) -> dict[str, object]:
    balls, numbers = settings["balls"], night_balls(settings)
    offset = Dice(key, f"classic_bingo/{len(numbers)}/letters").below(23)
    place = (number - 1) % 6 if balls == 90 else 0
    dice = Dice(key, f"classic_bingo/{len(numbers)}/{number - place}")
    if "items" in settings:
        rows = item_card(numbers, balls["card_size"], dice)
    else:
        rows = strip(dice)[place] if balls == 90 else square_card(balls, dice)
    return {"serial": f"{number:04}{CHECK_LETTERS[(number + offset) % 23]}", "rows": rows}


def check_night_cards(record: Any, seed: bytes) -> None:
    settings = record["settings"]
    runs = [run.split("-") for run in settings["paper"].split(", ") if run]
    for claim in record["claims"]:
        serial = claim["card"]["serial"]
        number, key = int(serial[:-1]), seed
        if number < FIRST_PHONE_CARD:
            edition = "\n" + settings["items"]["edition"] if "items" in settings else ""
            key = tagged_hash("deck", (settings["deck"] + edition).encode())
            if not any(int(run[0]) <= number <= int(run[-1]) for run in runs):
                raise ValueError(f"paper card {serial} was not in play")
        if claim["card"] != card(key, settings, number):
            raise ValueError(f"card {serial} does not follow from its deck")


def check_memory_grids(record: Any, seed: bytes) -> None:
    for number, seat in enumerate(record["seats"]):
        if seat["grid_source"] in ("dealt", "shuffled"):
            cells = [cell for row in seat["grid"] for cell in row]
            pool = BALLS if seat["grid_source"] == "dealt" else cells
            if cells != Dice(seed, f"bingo/grid/{number}").shuffle(pool)[:9]:
                raise ValueError(f"the grid of seat {number} does not follow from the seed")


def check(path: Path) -> list[int] | None:
    """Returns all the balls in order, or None if they came from a real cage. Raises ValueError
    naming what does not hold."""
    record = json.loads(path.read_bytes())
    seed = bytes.fromhex(record["seed"])
    if tagged_hash("commit", seed).hex() != record["commitment"]:
        raise ValueError("the seed is not the committed one")

    entropy = [bytes.fromhex(seat["entropy"]) for seat in record["seats"] if seat["entropy"]]
    if record["game"] == "classic_bingo":
        numbers = night_balls(record["settings"])
        check_night_cards(record, seed)
        if record["drawn_by"] == "cage":
            return None
        balls = Dice(seed, "classic_bingo/balls", entropy).shuffle(numbers)
    else:
        check_memory_grids(record, seed)
        balls = Dice(seed, "bingo/balls", entropy).shuffle(BALLS)
    if record["calls"] != balls[: len(record["calls"])]:
        raise ValueError("the calls do not follow from the seed and the entropy")
    return balls


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: check_draw.py RECORD.json")
    try:
        if order := check(Path(sys.argv[1])):
            print("The draw holds:", *order)
        else:
            print("The cards hold. The draw was not the hall's: the balls came from a cage.")
    except (OSError, ValueError) as error:
        sys.exit(f"{sys.argv[1]}: {error}")
    except (KeyError, TypeError) as error:
        sys.exit(f"{sys.argv[1]}: not a bingo record ({error!r})")
