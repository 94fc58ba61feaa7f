"""Put Python and the engine into a built site."""

import hashlib
import json
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from pathlib import Path

from kaluki.errors import InputError
from kaluki.files import bundled, cache_folder

PYODIDE = "pyodide@314.0.8"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
_RUNTIME_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
_BROWSER_CODE = (
    "*.py",
    "api/__init__.py",
    "formulas/*.py",
    "rulesets/*.py",
    "games/**/*.py",
    "records/**/*.py",
    "odds/*.py",
    "oracle/**/*.py",
    "site/__init__.py",
    "site/live/**/*.py",
)
_HERE = Path(__file__).parent


class NoRuntime(Exception):
    """The book can still be built, without its live tools."""


def fetch_pyodide() -> Path:
    cached = cache_folder() / f"{PYODIDE.replace('@', '-')}.tgz"
    if cached.is_file() and hashlib.sha256(cached.read_bytes()).hexdigest() == PYODIDE_SHA256:
        return cached
    npm = shutil.which("npm")
    if not npm:
        raise NoRuntime("npm was not found. Install Node.js, which comes with it, and build again.")
    try:
        cached.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cached.parent) as folder:
            subprocess.run(
                [npm, "pack", "--silent", PYODIDE],
                cwd=folder,
                check=True,
                capture_output=True,
                timeout=300,
            )
            fetched = Path(folder, cached.name)
            if hashlib.sha256(fetched.read_bytes()).hexdigest() != PYODIDE_SHA256:
                raise InputError(
                    f"npm gave a {PYODIDE} whose hash is not the pinned one, so it was not used"
                )
            fetched.replace(cached)
    except (OSError, subprocess.SubprocessError):
        raise NoRuntime(
            f"`npm pack {PYODIDE}` failed. Build again once npm can reach its registry."
        ) from None
    return cached


def _write_engine(path: Path) -> None:
    package, rules = _HERE.parent, bundled("rules")
    files = {
        f"kaluki/{p.relative_to(package).as_posix()}": p
        for glob in _BROWSER_CODE
        for p in package.glob(glob)
    }
    files |= {
        f"kaluki/data/rules/{p.relative_to(rules).as_posix()}": p for p in rules.rglob("*.toml")
    }
    with zipfile.ZipFile(path, "w") as archive:
        for name in sorted(
            set(files) - {"kaluki/testing.py", "kaluki/processes.py", "kaluki/__main__.py"}
        ):
            archive.writestr(zipfile.ZipInfo(name), files[name].read_bytes(), zipfile.ZIP_DEFLATED)


def _slim(folder: Path) -> None:
    """With Node, cut the library to what the engine imports, and compile both."""
    if node := shutil.which("node"):
        subprocess.run(
            [node, str(_HERE / "slim.mjs"), str(folder)],
            capture_output=True,
            timeout=300,
            check=False,
        )


def install_runtime(folder: Path, house_json: str) -> None:
    """Under a name made from its contents, so that a browser can keep it for good."""
    tarball, draft = fetch_pyodide(), folder / "draft"
    draft.mkdir(parents=True)
    with tarfile.open(tarball) as archive:
        for name in _RUNTIME_FILES:
            member = archive.extractfile(f"package/{name}")
            assert member
            (draft / name).write_bytes(member.read())
    lock = json.loads((draft / "pyodide-lock.json").read_text(encoding="utf-8"))
    (draft / "pyodide-lock.json").write_text(json.dumps({**lock, "packages": {}}), encoding="utf-8")
    _write_engine(draft / "engine.zip")
    _slim(draft)
    shutil.copy(_HERE / "PYODIDE-NOTICE.txt", draft)
    files = sorted(draft.iterdir())
    name = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]
    fetched = sum(path.stat().st_size for path in files if path.suffix in (".wasm", ".zip"))
    manifest = {"folder": name, "bytes": fetched, "house": house_json}
    draft.rename(draft.with_name(name))
    (folder / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")
