"""Read text that is saved as UTF-8, and write it so that nothing is lost."""

import os
import re
import stat
from pathlib import Path

from kaluki.errors import InputError

_TYPOGRAPHY = {0xA0: " ", 0x202F: " ", 0x3000: " ", 0xFEFF: None, 0x200B: None, 0x1A: None}
_HOW_TO_SAVE = (
    'Save it again as UTF-8. In Notepad, choose Save As and the encoding "UTF-8". '
    'In Excel, choose Save As and the type "CSV UTF-8".'
)


def read_text(path: Path, limit: int) -> str:
    """Return the text of a UTF-8 file, with plain newlines."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or "not a file name"
        raise InputError(f"{path}: cannot be read ({reason})", code="unreadable") from None
    return text_of(str(path), data, limit)


def text_of(name: str, data: bytes, limit: int) -> str:
    if len(data) > limit:
        raise InputError(f"{name}: larger than the limit of {limit:,} bytes", code="too-large")
    try:
        return tidy(decode(data))
    except UnicodeDecodeError as error:
        before = tidy(decode(error.object[: error.start]))
        raise not_utf8(name, before.count("\n") + 1) from None


def not_utf8(name: str, line: int) -> InputError:
    return InputError(f"{name}: line {line} is not UTF-8 text", _HOW_TO_SAVE)


def decode(data: bytes) -> str:
    """Decode UTF-8, with or without a byte-order mark, or raise `UnicodeDecodeError`.

    A zero byte is refused too. No text has one, and UTF-16 without its mark would otherwise pass.
    """
    text, zero, _ = data.partition(b"\0")
    decoded = text.decode().removeprefix("\ufeff")
    if zero:
        raise UnicodeDecodeError("utf-8", data, len(text), len(text) + 1, "a zero byte")
    return decoded


def tidy(text: str) -> str:
    text = text if text.isascii() else text.translate(_TYPOGRAPHY)
    return re.sub(r"\r+\n?", "\n", text).rstrip("\x1a") if "\r" in text else text.rstrip("\x1a")


def write_text(path: Path, text: str) -> None:
    """Replace a file in one step, so that an interrupt leaves the old text or the new."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name}.{os.getpid()}.tmp"
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(text.encode())  # A device or a pipe must not be replaced.
            return
        if target.exists() and _is_read_only(target):
            raise InputError(f"{path}: is read-only, and has been left as it is")
        try:
            with draft.open("w", encoding="utf-8", newline="\n") as file:
                if target.exists():
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror})") from None


def _is_read_only(path: Path) -> bool:
    """Check the mode too, since renaming ignores it and an administrator may write to anything."""
    return not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


def bundled(folder: str) -> Path:
    """Return a top-level data folder: in the package once installed, beside it in a checkout."""
    package = Path(__file__).parent
    installed = package / "data" / folder
    return installed if installed.is_dir() else package.parent.parent / folder


def cache_folder() -> Path:
    from platformdirs import user_cache_path  # Neither a plain ruling nor a browser needs it.

    return user_cache_path("kaluki", appauthor=False)
