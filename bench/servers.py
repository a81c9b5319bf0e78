"""Starts the servers that the benchmarks measure, each afresh and on loopback."""

import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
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
def running(command: list[str], address: int | Path) -> Iterator[int]:
    """Runs a command from when it listens on a port or a Unix socket, and yields its process id."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    try:
        give_up_at = time.monotonic() + 30
        while not is_listening(address):
            if process.poll() is not None or time.monotonic() > give_up_at:
                raise SystemExit(f"{command[0]} did not start")
            time.sleep(0.05)
        yield process.pid
    finally:
        process.kill()
        process.wait()


def is_listening(address: int | Path) -> bool:
    if isinstance(address, Path):
        return address.exists()
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", address)) == 0


@contextmanager
def parlour(binaries: Path) -> Iterator[Server]:
    """One node and its Redis, on a Unix socket and syncing each write, as when Parlour runs its own."""
    with tempfile.TemporaryDirectory() as name:
        folder, port = Path(name), free_port()
        unix, config = folder / "redis.sock", folder / "parlour.toml"
        config.write_text(CONFIG)
        redis = [shutil.which("redis-server") or "valkey-server", "--port", "0", "--dir", name]
        redis += ["--unixsocket", str(unix), "--save", ""]
        redis += ["--appendonly", "yes", "--appendfsync", "always"]
        redis += ["--auto-aof-rewrite-percentage", "500"]
        node = [str(binaries / "parlour"), "serve", f"--listen=127.0.0.1:{port}"]
        node += [f"--redis-url=redis+unix://{unix}", f"--config={config}", f"--data-dir={name}"]
        with running(redis, unix) as redis_pid, running(node, port) as node_pid:
            yield Server(f"http://127.0.0.1:{port}", [node_pid, redis_pid], unix)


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
