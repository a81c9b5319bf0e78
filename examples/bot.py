#!/usr/bin/env python3
"""Plays a few hands of hold'em through Parlour's public API. Needs only Python 3.9.

python3 examples/bot.py http://127.0.0.1:3000               # against the hall's bots
python3 examples/bot.py http://127.0.0.1:3000 --code K7PQ2  # at a friend's table
"""

from __future__ import annotations

import argparse
import json
import secrets
import sys
import time
from http import HTTPStatus
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

Json = dict[str, Any]

ATTEMPTS = 10
POLL_S = 0.25
WORTH_RETRYING = {429, 502, 503, 504}


class HallError(Exception):
    """The hall said no, or could not be reached."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Hall:
    """A guest's connection to a hall."""

    def __init__(self, url: str, name: str) -> None:
        self.url = url.rstrip("/")
        self.headers = {"Content-Type": "application/json"}
        guest = self.call("/api/auth/guest", {"name": name})
        self.headers["Authorization"] = f"Bearer {guest['token']}"

    def call(self, path: str, body: Json | None = None) -> Json:
        """GETs, or POSTs a body. Every attempt has the same key, so a move happens once."""
        headers = {**self.headers, "Idempotency-Key": secrets.token_hex(16)}
        data = None if body is None else json.dumps(body).encode()
        for _ in range(ATTEMPTS):
            try:
                with urlopen(Request(self.url + path, data, headers), timeout=10) as response:
                    answer: Json = json.load(response)
                    return answer
            except HTTPError as error:
                if error.code not in WORTH_RETRYING:
                    raise HallError(error.code, error.read().decode()) from None
                time.sleep(int(error.headers.get("Retry-After", 1)))
            except (OSError, HTTPException):
                time.sleep(1)
        raise HallError(HTTPStatus.SERVICE_UNAVAILABLE, f"{self.url} does not answer")

    def act(self, room: str, command: Json) -> None:
        """Sends a command, and lets it go if the table has moved on meanwhile."""
        try:
            self.call(f"/api/rooms/{room}/actions", command)
        except HallError as error:
            if error.status != HTTPStatus.CONFLICT:
                raise


def choose(view: Json) -> Json:
    """Bets a pair, and otherwise stays in while that is cheap."""
    own = [card[0] for card in view["holeCards"]]
    ranks = own + [card[0] for card in view["board"]]
    paired = any(ranks.count(rank) > 1 for rank in own)
    price, limits = view["options"]["call"], view["options"]["raise"]
    if price == 0 and paired and limits:
        return {"type": "raise" if view["currentBet"] else "bet", "amount": limits[0]}
    if price == 0:
        return {"type": "check"}
    return {"type": "call" if paired or price * 2 <= view["pot"] else "fold"}


def play(hall: Hall, room: str, hands: int) -> None:
    """Plays until that many hands are over, or the bot has lost its seat or its chips."""
    dealt: set[str] = set()
    stirred = None
    while True:
        view = hall.call(f"/api/rooms/{room}")
        seat = next((seat for seat in view["players"] if seat["id"] == view["you"]), None)
        if seat is None or view["lobby"]["ended"]:
            return
        if view["holeCards"] and len(dealt) < hands:
            dealt.add(view["handId"])
        in_hand = view["toAct"] is not None and view["handId"] in dealt
        if not in_hand and (len(dealt) >= hands or seat["stack"] == 0):
            return
        if view.get("nextCommitment") not in (None, stirred):
            stirred = view["nextCommitment"]
            entropy = secrets.token_hex(32)
            hall.act(room, {"type": "entropy", "commitment": stirred, "entropy": entropy})
        if view["toAct"] == view["you"]:
            move = choose(view)
            # Naming the turn keeps a delayed move from landing on a later one.
            hall.act(room, {**move, "turn": view["turn"]})
            print(*view["holeCards"], "|", *view["board"], "->", *move.values(), flush=True)
        else:
            time.sleep(POLL_S)


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays hold'em at a Parlour hall.")
    parser.add_argument("url", help="the hall's address")
    parser.add_argument("--code", help="a private table to join")
    parser.add_argument("--hands", type=int, default=3)
    parser.add_argument("--name", default="Example bot")
    args = parser.parse_args()

    hall = Hall(args.url, args.name)
    if args.code:
        room = hall.call(f"/api/codes/{quote(args.code)}")["room"]
        hall.call(f"/api/rooms/{room}/join", {})
    else:
        room = hall.call("/api/tables/instant", {})["tableId"]
    print(f"Watch at {hall.url}/room/{room}", flush=True)
    try:
        play(hall, room, args.hands)
    finally:
        hall.act(room, {"type": "leave"})
    print(f"Left the table with {hall.call('/api/wallet')['balance']:,} coins in the wallet.")


if __name__ == "__main__":
    try:
        main()
    except (HallError, ValueError) as failure:
        sys.exit(f"error: {failure}")
