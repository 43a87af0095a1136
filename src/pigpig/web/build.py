"""A folder from ./build-app, as `pigpig serve --app` takes it."""

import json
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from shlex import quote
from typing import NamedTuple

from pigpig.engine import BadInput

PAGE, WORKER = "index.html", "service-worker.js"
LISTING = "const BUILD = "  # How the service worker begins.

_PACKAGE = Path(__file__).parents[1]
_SOURCE = {".py", ".js", ".html", ".css", ".svg", ".po"}


class Build(NamedTuple):
    """`source` is the `source_hash` that it was built from, and `files` has each by its path."""

    version: str
    source: str
    files: dict[str, bytes]

    @property
    def policy(self) -> str:
        """The Content-Security-Policy that its page states."""
        return self.files[PAGE].decode().partition('Security-Policy" content="')[2].split('"')[0]

    def with_rooms(self) -> "Build":
        """As a server gives it. It is a new version, so a copy from a file host gets updated."""
        version = f"{self.version}-rooms"
        files = {
            path: self.files[path].replace(self.version.encode(), version.encode())
            for path in (PAGE, WORKER)
        }
        files[PAGE] = files[PAGE].replace(b"<html ", f'<html data-rooms="{version}" '.encode(), 1)
        return Build(version, self.source, self.files | files)


def source_hash() -> str:
    """What any change to this package changes. Its version number changes only with a release."""
    paths = (path for path in _PACKAGE.rglob("[!.]*") if path.suffix in _SOURCE)
    files = {path.relative_to(_PACKAGE).as_posix(): integrity(path.read_bytes()) for path in paths}
    return sha256(json.dumps(files, sort_keys=True).encode()).hexdigest()[:16]


def integrity(content: bytes) -> str:
    """A file's hash, as a browser checks it."""
    return f"sha256-{b64encode(sha256(content).digest()).decode()}"


def read_build(folder: Path) -> Build:
    """All of a build, so that a later one in its folder disturbs nothing. Raises `BadInput`."""
    try:
        worker = (folder / WORKER).read_bytes()
        listed = json.JSONDecoder().raw_decode(worker.decode().removeprefix(LISTING))[0]
        version, hashes = listed["version"], listed["first"] | listed["rest"]
    except PermissionError as error:
        raise BadInput(f"Cannot read {error.filename}. Let this account read {folder}.") from None
    except (OSError, ValueError, LookupError, TypeError):
        unused = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
        target = str(folder) if unused else "dist/app"  # ./build-app overwrites nothing else.
        raise BadInput(
            f"{folder} is not a built app. Make one with: ./build-app {quote(target)}"
        ) from None
    files = {path: (folder / path).read_bytes() for path in hashes if (folder / path).is_file()}
    if hashes != {path: integrity(content) for path, content in files.items()}:
        raise _rebuild(folder, "has files that are missing or changed")
    return Build(version, listed.get("source", ""), files | {WORKER: worker})


def own_build(folder: Path) -> Build:
    """As `read_build`, but refusing one that was built from other source than this."""
    if (build := read_build(folder)).source != source_hash():
        raise _rebuild(folder, "was built from another version of Pig Pig")
    return build


def _rebuild(folder: Path, fault: str) -> BadInput:
    return BadInput(f"{folder} {fault}. Build it again with: ./build-app {quote(str(folder))}")
