"""Drives `pycards` through a real pseudo-terminal."""

import os
import time

import pexpect


class Console:
    def __init__(self, *arguments, width=100, **environment):
        environment = {**os.environ, "TERM": "xterm-256color", "NO_COLOR": "1", "COLUMNS": str(width), **environment}
        self.process = pexpect.spawn("pycards", list(arguments), env=environment, encoding="utf-8", timeout=60)
        self.process.delaybeforesend = None
        self.process.ptyproc.delayafterclose = 0

    def until(self, text):
        """What is shown before the text."""
        self.process.expect_exact(text)
        return self.process.before.replace("\r\n", "\n")

    def answer(self, question, answer):
        """Wait for the question and answer it. Returns what was shown before it."""
        shown = self.until(question)
        self.process.sendline(answer)
        return shown

    def end(self):
        """The rest of the output, and the exit status."""
        shown = self.until(pexpect.EOF)
        self.process.wait()
        self.process.close()
        return shown, self.process.exitstatus

    def assert_leaves_quietly(self, key):
        """Press Ctrl and the key at a prompt."""
        time.sleep(0.1)  # Python misses a signal that comes in the instant before it starts to wait for input
        self.process.sendcontrol(key)
        shown, status = self.end()
        assert (shown.replace("^C", "").strip(), status) == ("", {"c": 130, "d": 0}[key])
