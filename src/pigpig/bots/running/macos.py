"""The wall on macOS: `sandbox-exec`, with a profile that denies whatever it does not name."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

_PROFILE = """(version 1)
(deny default)
(allow file-read-metadata)
(allow process-info* signal (target self))
(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.")
  (sysctl-name-prefix "kern.os") (sysctl-name "kern.version" "kern.hostname" "kern.usrstack64"))
(allow process-exec {python})
(allow file-read* file-map-executable {python} {readable})
(allow file-read* {single})
(allow file-read* file-write* (literal "/dev/null") {scratch})
"""
_SYSTEM = (
    "/usr/lib /System/Library /System/Volumes/Preboot/Cryptexes /private/var/db/dyld "
    "/private/var/db/timezone /opt/homebrew/Cellar /usr/local/Cellar /opt/local/lib"
)


def confined(command: Sequence[str], readable: Sequence[str], scratch: str) -> list[str]:
    """The command, behind the wall. Paths go as parameters, so that no name needs quoting."""
    paths: list[Path] = []

    def rules(kind: str, *names: str | Path) -> str:
        first = len(paths)
        paths.extend(Path(name).resolve() for name in names)
        return " ".join(f'({kind} (param "P{n}"))' for n in range(first, len(paths)))

    # A framework's python starts another, in its Resources, which loads the library beside that.
    framework = (Path(sys.base_prefix, name) for name in ("bin", "Resources", "Python"))
    single = "/", "/dev/urandom", Path(sys.prefix, "pyvenv.cfg"), Path(__file__).parents[3]
    profile = _PROFILE.format(
        python=rules("subpath", sys.executable, *framework),
        readable=rules("subpath", *readable, *_SYSTEM.split()),
        single=rules("literal", *single),
        scratch=rules("subpath", scratch),
    )
    parameters = [word for n, path in enumerate(paths) for word in ("-D", f"P{n}={path}")]
    return ["/usr/bin/sandbox-exec", *parameters, "-p", profile, *command]


def works(readable: Sequence[str], environment: dict[str, str]) -> bool:
    """Whether this Python gets as far as our own code behind the wall."""
    trial = sys.executable, "-P", "-B", "-c", "import pigpig.bots.running.child, psutil"
    try:
        command = confined(trial, readable, "/dev/null")
        return not subprocess.run(command, env=environment, cwd="/", capture_output=True).returncode
    except OSError:
        return False
