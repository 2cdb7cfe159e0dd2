"""Types at the REPL on a pseudo-terminal."""
import os
import pty
import select
import sys
import termios
import time

SECONDS_TO_ANSWER = 60
CTRL_C, CTRL_D, UP = "\x03", "\x04", "\x1b[A"


class Typist:
    def __init__(self, ingot: str) -> None:
        self.process, self.terminal = pty.fork()
        if self.process == 0:
            os.execv(ingot, [ingot, "repl"])

    def expect(self, text: str) -> None:
        seen = b""
        while not seen.endswith(text.encode()):
            if not select.select([self.terminal], [], [], SECONDS_TO_ANSWER)[0]:
                sys.exit(f"expected {text!r}, but saw only {seen!r}")
            seen += os.read(self.terminal, 1)

    def press(self, keys: str) -> None:
        os.write(self.terminal, keys.encode())

    def type_at_prompt(self, prompt: str, keys: str) -> None:
        self.expect(prompt)
        # Until the editor has the terminal, the line discipline would take the keys.
        while termios.tcgetattr(self.terminal)[3] & termios.ICANON:
            time.sleep(0.01)
        self.press(keys)

    def leave(self) -> None:
        self.type_at_prompt("> ", CTRL_D)
        if status := os.waitstatus_to_exitcode(os.waitpid(self.process, 0)[1]):
            sys.exit(status)
