"""The real command on a real pseudo-terminal, seen as the bytes that would cross the link."""

import os
import pty
import re
import select
import subprocess
import sys
import termios
import time

COMMAND = [sys.executable, "-m", "sna_tui"]
_ESCAPES = re.compile(rb"\x1b\[[0-9;?<>=$ ]*[a-zA-Z]")


class Terminal:
    def __init__(self, *arguments, size=(80, 24), env=None, cwd=None, piped=None, command=COMMAND):
        self.master, self.slave = pty.openpty()
        termios.tcsetwinsize(self.master, size[::-1])
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")
        }
        settings = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
        self.output = b""
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)],
            stdin=piped or self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=inherited | settings | (env or {}),
            cwd=cwd,
            preexec_fn=self._take_control,
        )

    def _take_control(self):
        os.setsid()
        os.close(os.open(os.ttyname(1), os.O_RDWR))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.slave)
        if self.master is not None:
            os.close(self.master)

    def read(self, seconds):
        """Whatever arrives first within this time."""
        ready = select.select([self.master], [], [], seconds)[0]
        chunk = os.read(self.master, 1 << 16) if ready else b""
        self.output += chunk
        return chunk

    def wait_for(self, text, since=0, timeout=20):
        deadline = time.perf_counter() + timeout
        while not re.search(text.encode(), _ESCAPES.sub(b"", self.output[since:])):
            if time.perf_counter() > deadline:
                raise TimeoutError(
                    f"{text!r} not in {_ESCAPES.sub(b'', self.output[since:])[-2000:]}"
                )
            self.read(0.05)

    def drain(self, quiet=0.3):
        """Read until nothing has come for a while. Returns how many bytes came."""
        before = len(self.output)
        while self.read(quiet):
            pass
        return len(self.output) - before

    def send(self, keys):
        os.write(self.master, keys.encode())

    def press(self, keys, until, timeout=20):
        """Returns the seconds from the keys to that text."""
        since, started = len(self.output), time.perf_counter()
        self.send(keys)
        self.wait_for(until, since, timeout)
        return time.perf_counter() - started

    def exit_status(self, timeout=20):
        deadline = time.perf_counter() + timeout
        while self.process.poll() is None and time.perf_counter() < deadline:
            self.read(0.05) if self.master is not None else time.sleep(0.05)
        if self.master is not None:
            self.drain(0.05)
        return self.process.poll()

    def hang_up(self):
        os.close(self.master)
        self.master = None
