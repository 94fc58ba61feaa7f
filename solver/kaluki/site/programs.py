"""Run the programs that a build needs, and keep what they say when they fail."""

import subprocess
from collections.abc import Sequence

_LONGEST_WAIT = 300
_LINES_SHOWN, _LONGEST_LINE = 20, 300


class ProgramFailed(Exception):
    """A program failed. The message is worded to follow its name, and ends with its output."""


def run_program(command: Sequence[str], folder: str | None = None) -> None:
    try:
        subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=_LONGEST_WAIT,
            check=True,
        )
    except OSError as error:
        raise ProgramFailed(f"could not be started ({error.strerror}).") from None
    except subprocess.TimeoutExpired as error:
        raise ProgramFailed(f"took over {_LONGEST_WAIT} seconds.{_ending(error.output)}") from None
    except subprocess.CalledProcessError as error:
        problem = f"failed with exit status {error.returncode}.{_ending(error.output)}"
        raise ProgramFailed(problem) from None


def _ending(output: bytes | None) -> str:
    lines = (output or b"").decode(errors="replace").strip().splitlines()
    return "".join(f"\n  {line[:_LONGEST_LINE]}" for line in lines[-_LINES_SHOWN:])
