"""Put Python and the engine into a built site."""

import hashlib
import json
import shutil
import tarfile
import zipfile
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path

from kaluki.files import bundled
from kaluki.site.downloads import NoSolver, fetch_lunr, fetch_pyodide, fetch_z3
from kaluki.site.programs import ProgramFailed, run_program

_RUNTIME_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
_FLOORS = (
    "formulas rulesets games formats text play operations protocol odds settling lessons site/live"
)
_BROWSER_CODE = ("*.py", "site/__init__.py", *(f"{each}/**/*.py" for each in _FLOORS.split()))
_SOLVER_CODE = ("proofs/**/*.py", "site/solver/*.py")
_NOT_FOR_THE_BROWSER = ("testing.py", "findings.py", "processes.py", "questions.py", "__main__.py")
_Z3_LIBRARY = "z3/lib/libz3.so"  # We leave out the wheel's second copy, and its C headers.
_HERE = Path(__file__).parent


def _own_code(globs: Sequence[str]) -> dict[str, bytes]:
    package = _HERE.parent
    paths = {p.relative_to(package).as_posix(): p for glob in globs for p in package.glob(glob)}
    wanted = (name for name in paths if name not in _NOT_FOR_THE_BROWSER)
    return {f"kaluki/{name}": paths[name].read_bytes() for name in wanted}


def _engine_files() -> dict[str, bytes]:
    rules, files = bundled("rules"), _own_code(_BROWSER_CODE)
    for path in rules.rglob("*.toml"):
        files[f"kaluki/data/rules/{path.relative_to(rules).as_posix()}"] = path.read_bytes()
    return files | _library_files("markupsafe")


def _library_files(name: str) -> dict[str, bytes]:
    """Return the Python and the licence of an installed library that needs no compiled code."""
    folder = Path(import_module(name).__path__[0])
    code = {p.relative_to(folder.parent).as_posix(): p.read_bytes() for p in folder.rglob("*.py")}
    licences = (path for path in distribution(name).files or () if path.stem == "LICENSE")
    return code | {str(path): path.read_binary() for path in licences}


def _write_zip(path: Path, files: Mapping[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)


def _slim(engine: Path, solver: Path) -> None:
    """Cut the standard library to what is imported, and compile it all."""
    run_program([shutil.which("node") or "node", str(_HERE / "slim.mjs"), str(engine), str(solver)])


def _unpack_pyodide(draft: Path) -> None:
    with tarfile.open(fetch_pyodide()) as archive:
        draft.mkdir(parents=True)
        for name in _RUNTIME_FILES:
            member = archive.extractfile(f"package/{name}")
            assert member
            (draft / name).write_bytes(member.read())
    lock = json.loads((draft / "pyodide-lock.json").read_text(encoding="utf-8"))
    (draft / "pyodide-lock.json").write_text(json.dumps({**lock, "packages": {}}), encoding="utf-8")
    shutil.copy(_HERE / "PYODIDE-NOTICE.txt", draft)


def _unpack_solver(draft: Path, library: Path) -> None:
    with zipfile.ZipFile(fetch_z3()) as wheel:
        names = [n for n in wheel.namelist() if n.startswith("z3/") and n.endswith(".py")]
        z3 = {name: wheel.read(name) for name in (*names, _Z3_LIBRARY)}
    draft.mkdir()
    _write_zip(draft / "solver.zip", z3 | _own_code(_SOLVER_CODE))
    shutil.copy(library, draft)  # Z3 needs more of the standard library than the engine does.
    shutil.copy(_HERE / "Z3-NOTICE.txt", draft)


def _publish(draft: Path, prefix: str = "") -> dict[str, object]:
    """Name the folder by its hash, so that it can be cached. Return its entry for the manifest."""
    files = sorted(draft.iterdir())
    name = prefix + hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]
    sizes = {path.name: path.stat().st_size for path in files if path.suffix in (".wasm", ".zip")}
    draft.rename(draft.with_name(name))
    return {"folder": name, "bytes": sizes}


def lunr_script() -> bytes:
    """Return the page's search library, which begins with its own licence notice."""
    with tarfile.open(fetch_lunr()) as archive:
        member = archive.extractfile("package/lunr.min.js")
        assert member
        return member.read()


def install_runtime(folder: Path, house_json: str) -> list[str]:
    """Install Pyodide, the engine and Z3. Return a note on each step that failed."""
    engine, solver, notes = folder / "engine", folder / "solver", []
    _unpack_pyodide(engine)
    _write_zip(engine / "engine.zip", _engine_files())
    _write_zip(engine / "editor.zip", _library_files("tomlkit"))  # Only House rules fetches it.
    try:
        _unpack_solver(solver, engine / "python_stdlib.zip")
    except NoSolver as error:
        notes.append(f"The book is built without Z3, so readers cannot ask it anything: {error}")
    try:
        _slim(engine, solver)
    except ProgramFailed as error:
        notes.append(f"The live tools are untried, and not slimmed to load quickly: `node` {error}")
    # Node needs a module to end in .mjs, but many hosts do not serve that as JavaScript.
    for module in list(engine.glob("*.mjs")):
        module.rename(module.with_suffix(".js"))
    manifest = {**_publish(engine), "house": house_json}
    manifest["solver"] = _publish(solver, "z3-") if solver.exists() else None
    (folder / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")
    return notes
