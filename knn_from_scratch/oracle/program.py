"""A port that is a program: start it, talk to it, and leave nothing of it running."""

import json
import os
import selectors
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from .protocol import BAD_REPLY, CRASH, FLOOD, HANG, Breakdown, Reply, Request, parse_reply

LONGEST_REPLY = 2**23  # Bytes. No right reply comes near it.
STDERR_KEPT = 2000
CHUNK = 2**16
LAST_WORDS = 0.5  # Seconds that a port is given to end by itself.


class Program:
    """Starts on the first request, and again after a breakdown. Use it in a `with` statement."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        if os.name != "posix":
            raise ValueError("checking a program needs Linux, macOS or WSL")
        self.command, self.timeout = list(command), timeout
        self.stderr = ""
        self._process: Any = None

    def __enter__(self) -> "Program":
        return self

    def __exit__(self, *_: object) -> None:
        self.reset()

    def ask(self, request: Request) -> Reply:
        self.stderr = ""
        self._process = self._process or self._start()
        try:
            line, _, rest = self._exchange(json.dumps(request).encode() + b"\n").partition(b"\n")
            reply = parse_reply(line)
            if rest.strip():
                raise Breakdown(BAD_REPLY, f"more output follows the reply: {rest[:200]!r}")
        except Breakdown:
            self.reset(patience=0)
            raise
        return reply

    def reset(self, patience: float = LAST_WORDS) -> None:
        """End its input, then kill whatever is left of it and its children."""
        if self._process is None:
            return
        with self._process as process:
            self._process = None
            try:
                process.stdin.close()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(patience)
            finally:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)

    def replay(self, **options: Any) -> str:
        words = [sys.executable, "-m", "knn_from_scratch", "check", f"--timeout={self.timeout:g}"]
        words += ["--strict"] if options.get("strict") else []
        words += [f"--seed={options['seed']}"] if "seed" in options else []
        words += [f"--only={case_id}" for case_id in options.get("only", ())]
        for request in options.get("requests", ()):
            words += ["--request", json.dumps(request)]
        return shlex.join([*words, "--", *self.command])

    def _start(self) -> Any:
        pipe = subprocess.PIPE
        # In a session of its own, one signal reaches its children too.
        process: Any = subprocess.Popen(
            self.command, bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        )
        for stream in (process.stdin, process.stdout, process.stderr):
            os.set_blocking(stream.fileno(), False)
        return process

    def _exchange(self, unsent: bytes) -> bytes:
        """Send a line and receive one. All three pipes are served at once, so none can fill up."""
        process, received = self._process, bytearray()
        deadline = time.monotonic() + self.timeout
        with selectors.DefaultSelector() as pipes:
            pipes.register(process.stdin, selectors.EVENT_WRITE)
            pipes.register(process.stdout, selectors.EVENT_READ)
            pipes.register(process.stderr, selectors.EVENT_READ)
            while unsent or b"\n" not in received:
                if len(received) > LONGEST_REPLY:
                    raise Breakdown(FLOOD, f"a flood of output: {bytes(received[:60])!r}...")
                if time.monotonic() > deadline:
                    raise Breakdown(HANG, f"no reply within the timeout of {self.timeout:g} s")
                ended = process.poll() is not None  # Asked first, so that its last words are read.
                ready = pipes.select(0 if ended else 0.02)
                if ended and not ready:
                    raise Breakdown(CRASH, f"the port {_ending(process.returncode)} with no reply")
                for key, _ in ready:
                    if key.fileobj is process.stdin:
                        unsent = _send(key.fd, unsent)
                        more = unsent
                    elif key.fileobj is process.stdout:
                        received += (more := os.read(key.fd, CHUNK))
                    else:
                        more = os.read(key.fd, CHUNK)
                        self.stderr = (self.stderr + more.decode(errors="replace"))[-STDERR_KEPT:]
                    if not more:
                        pipes.unregister(key.fileobj)
        return bytes(received)


def _send(pipe: int, data: bytes) -> bytes:
    """Write as much as fits, and return what remains to be sent."""
    try:
        return data[os.write(pipe, data) :]
    except BrokenPipeError:
        return b""


def _ending(status: int) -> str:
    if status < 0:
        return f"was killed by signal {-status} ({signal.strsignal(-status)})"
    return f"exited with status {status}"
