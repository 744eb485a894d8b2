"""The project's virtual environment, made and filled when it is missing or out of date. Standard library only."""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(*extras: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs on whatever Python the user has
        sys.exit(f"fate-ledger needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    # One stamp for each extra, so that running after testing installs nothing.
    wanted = hashlib.sha256(str(ROOT).encode() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamps = [HOME / f"installed-{name}" for name in ("base", *extras)]
    if PYTHON.exists() and all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    print(f"Installing into {HOME}. The first time, this takes a minute.", file=sys.stderr, flush=True)
    project = f".[{','.join(extras)}]" if extras else "."
    try:
        venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
        subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "--editable", project], cwd=ROOT, check=True)
    except (OSError, subprocess.CalledProcessError):
        sys.exit("The install failed. It needs the internet, and on Debian or Ubuntu the package python3-venv.")
    for stamp in stamps:
        stamp.write_text(wanted)


def run(*arguments: str) -> None:
    """Become the environment's Python, so that Ctrl-C and signals reach it."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Windows has no exec; the child gets Ctrl-C itself
    sys.exit(subprocess.call(command))
