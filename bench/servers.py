"""Starts the servers that the benchmarks measure, each afresh and on loopback."""

import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

PEERS = Path(__file__).resolve().parent / "peers"
NODE = str(PEERS / "node_modules/node/bin/node")

# The crowd signs up from one address, a room may have many spectators, tables sit idle during
# set-up, and hands follow without a pause.
CONFIG = """
[limits]
signups_per_minute = 1000000
sockets_per_room = 20000
[poker]
action_ms = 600000
between_hands_ms = 0
[wallet]
starting_coins = 10000000
"""


@dataclass
class Server:
    url: str
    pids: list[int]
    redis_socket: Path | None = None

    def driver_flags(self) -> list[str]:
        return [f"--url={self.url}", *(f"--pid={pid}" for pid in self.pids)]


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def running(command: list[str], port: int) -> Iterator[int]:
    """Runs a command from when it listens on a port, and yields its process id."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    try:
        give_up_at = time.monotonic() + 30
        while not is_listening(port):
            if process.poll() is not None or time.monotonic() > give_up_at:
                raise SystemExit(f"{command[0]} did not start")
            time.sleep(0.05)
        yield process.pid
    finally:
        # Not killed, so that Parlour stops its Redis.
        process.terminate()
        process.wait()


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def parlour(binaries: Path) -> Iterator[Server]:
    """One node with the Redis that it runs for itself, as by default."""
    with tempfile.TemporaryDirectory() as name:
        folder, port = Path(name), free_port()
        config = folder / "parlour.toml"
        config.write_text(CONFIG)
        node = [str(binaries / "parlour"), "serve", f"--listen=127.0.0.1:{port}"]
        with running([*node, f"--config={config}", f"--data-dir={name}"], port) as node_pid:
            url = f"http://127.0.0.1:{port}"
            # The node listens first, and answers once its Redis has started.
            with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as probe:
                probe.request("GET", "/health")
                probe.getresponse().read()
            redis_pid = int((folder / "redis/redis.pid").read_text())
            yield Server(url, [node_pid, redis_pid], folder / "redis/redis.sock")


@contextmanager
def colyseus() -> Iterator[Server]:
    port = free_port()
    command = ["env", "NODE_ENV=production", NODE, "--no-warnings"]
    with running([*command, str(PEERS / "colyseus/server.ts"), str(port)], port) as pid:
        yield Server(f"http://127.0.0.1:{port}", [pid])


@contextmanager
def workerd() -> Iterator[Server]:
    # The package's command is a wrapper, whose process is not the one to measure.
    find_binary = [NODE, "--print", "require('workerd').default"]
    binary = subprocess.check_output(find_binary, cwd=PEERS, text=True).strip()
    with tempfile.TemporaryDirectory() as folder:
        build = [NODE, "node_modules/typescript/bin/tsc", "--project", "workerd", "--noCheck"]
        build += ["--noEmit", "false", "--outDir", f"{folder}/built"]
        subprocess.run(build, cwd=PEERS, check=True)
        port = free_port()
        command = [binary, "serve", f"--import-path={folder}", str(PEERS / "workerd/config.capnp")]
        command += [f"--socket-addr=http=127.0.0.1:{port}", f"--directory-path=disk={folder}"]
        with running(command, port) as pid:
            yield Server(f"http://127.0.0.1:{port}", [pid])
