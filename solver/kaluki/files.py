"""Read text as people save it, and write it so that nothing is lost."""

import codecs
import os
import re
import stat
from pathlib import Path

from kaluki.errors import InputError

_TYPOGRAPHY = {0xA0: " ", 0x202F: " ", 0x3000: " ", 0xFEFF: None, 0x200B: None, 0x1A: None}


def read_text(path: Path, limit: int) -> str:
    """Return a file's text with plain newlines, whatever its editor's encoding."""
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
        text = _decode(data)
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise InputError(f"{name}: not a text file", "Save it as plain text, in UTF-8.")
    return tidy(text)


def tidy(text: str) -> str:
    text = text if text.isascii() else text.translate(_TYPOGRAPHY)
    return re.sub(r"\r+\n?", "\n", text).rstrip("\x1a") if "\r" in text else text.rstrip("\x1a")


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252")


def write_text(path: Path, text: str) -> None:
    """Replace a file in one step, so that an interrupt leaves the old text or the new."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name}.{os.getpid()}.tmp"
    try:
        if path.exists() and not path.is_file():
            path.write_text(text, encoding="utf-8")  # A device or a pipe must not be replaced.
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
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "kaluki"
