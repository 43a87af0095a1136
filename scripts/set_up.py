"""Makes the private environment, .venv, that ./play and ./test run in. `dev` adds the test tools,
with browsers, proxies and the page's checkers; `app` adds what ./build-app takes from npm.

It does nothing if all of that already matches pyproject.toml and package-lock.json.
"""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
PROGRAMS = {
    "openssl": "openssl",
    "firefox-esr": "firefox",
    "webkitgtk-webdriver": "WebKitWebDriver",
    "xvfb": "Xvfb",
}
FONTS = ("fonts-liberation", "fonts-wqy-microhei")  # The second has Chinese.
PROXIES = ("caddy", "nginx")
OLDER_NAMES = {"webkitgtk-webdriver": "webkit2gtk-driver"}  # On Debian 12 and Ubuntu 24.04.


def run(*command, cwd=None, check=True):
    """Run a step without touching stdin or stdout, which may carry a piped game."""
    words = [str(word) for word in command]
    subprocess.run(words, check=check, cwd=cwd, stdin=subprocess.DEVNULL, stdout=sys.stderr)


def make_environment():
    import venv

    has_pip = importlib.util.find_spec("ensurepip") is not None
    venv.create(VENV, with_pip=has_pip, clear=True, symlinks=os.name != "nt")
    if not has_pip:
        add_debians_pip()


@contextmanager
def unpacked(*packages):
    """A folder with these Debian packages' files. It needs no root, and starts no service."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "lists", "partial").mkdir(parents=True)
        apt = ["apt-get", "-qq", f"-oDir::State::Lists={scratch}/lists", f"-oDir::Cache={scratch}"]
        apt.append("-oAPT::Sandbox::User=root")  # Only root can change user; it needn't here.
        run(*apt, "update")
        run(*apt, "download", *packages, cwd=scratch)
        for package in Path(scratch).glob("*.deb"):
            run("dpkg", "-x", package, scratch)
        yield Path(scratch)


def add_debians_pip():
    """Debian's Python comes without pip."""
    with unpacked("python3-pip-whl") as folder:
        wheel = next(folder.rglob("pip-*.whl"))
        run(PYTHON, wheel / "pip", "install", "-qq", "--no-index", wheel)


def add_debians_proxies():
    """Installed in the usual way, each would start serving on port 80."""
    places = [VENV / "bin", Path("/usr/bin"), Path("/usr/sbin")]
    missing = [name for name in PROXIES if not any((place / name).exists() for place in places)]
    if missing and shutil.which("apt-get"):
        # An older system may have no such package. The tests that need it then say so.
        with suppress(subprocess.CalledProcessError), unpacked(*missing) as folder:
            for name in missing:
                for program in folder.glob(f"usr/*bin/{name}"):
                    shutil.copy(program, places[0])


def install(project):
    options = "--no-compile", "--prefer-binary"  # An older wheel is better than needing a compiler.
    run(PYTHON, "-m", "pip", "install", "-qq", *options, "-e", project, cwd=ROOT)
    # pip would compile on one core. Like pip, this passes over a file that does not compile.
    run(PYTHON, "-m", "compileall", "-qq", "-j0", VENV, ROOT / "src", check=False)


def has_browser():
    return any(map(shutil.which, BROWSERS))


def name_here(package):
    if package not in OLDER_NAMES:
        return package
    found = subprocess.run(["apt-cache", "show", package], capture_output=True).stdout
    return package if found else OLDER_NAMES[package]


def add_debians_packages(kind):
    missing = [] if shutil.which("npm") else ["nodejs", "npm"]
    if kind == "dev":
        missing += [] if has_browser() else ["chromium", "chromium-headless-shell", *FONTS]
        missing += [name for name, program in PROGRAMS.items() if not shutil.which(program)]
    if missing and shutil.which("apt-get") and os.geteuid() == 0:
        run("apt-get", "update", "-qq")
        apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "--no-install-recommends"]
        run(*apt, "install", "-yqq", *map(name_here, missing))


def add_page_tools(kind):
    """Without Node, whatever needs it says so itself."""
    add_debians_packages(kind)
    wanted = hashlib.sha256((ROOT / "package-lock.json").read_bytes()).hexdigest()
    stamp = ROOT / "node_modules" / f".installed-{wanted[:16]}"
    if (npm := shutil.which("npm")) and not stamp.exists():
        run(npm, "ci", "--ignore-scripts", "--loglevel=error", cwd=ROOT)
        stamp.touch()


def refresh_environment(kind):
    # The environment names this folder and this Python, so a change to either outdates it too.
    state = (ROOT / "pyproject.toml").read_bytes() + repr((ROOT, sys.version)).encode()
    wanted = hashlib.sha256(state).hexdigest()
    stamps = [VENV / f"{name}-{wanted[:16]}" for name in (kind, "dev", "play")]
    if not (PYTHON.exists() and (stamps[0].exists() or stamps[1].exists())):
        print("Setting up Pig Pig. This takes a minute, once.", file=sys.stderr)
        if not (PYTHON.exists() and stamps[2].exists()):
            make_environment()
        install(".[dev]" if kind == "dev" else ".")
        stamps[0].touch()


def main(kind="play"):
    if kind == "play":
        refresh_environment(kind)
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor() as meanwhile:
        page_tools = meanwhile.submit(add_page_tools, kind)
        refresh_environment("dev" if kind == "dev" else "play")
        if kind == "dev":
            add_debians_proxies()
        page_tools.result()
    if kind == "dev" and not has_browser():
        run(PYTHON, "-m", "playwright", "install", "chromium")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except subprocess.CalledProcessError as error:
        sys.exit(
            f"Setting up failed, for the reason above, at: {' '.join(error.cmd)}\n"
            "If a package has no build for this Python, try another: 3.13 suits every system."
        )
    except OSError as error:
        sys.exit(f"Setting up failed: {error}\nCheck the disk, and that you may write to {ROOT}.")
