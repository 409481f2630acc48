"""Installs the named Ansible collections while the image is built: from Debian's package, or else from Galaxy."""

import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# Ansible looks on Python's path whatever `collections_path` a learner sets.
FOLDER = Path("usr/lib/python3/dist-packages/ansible_collections")
INSTALLED = Path("/") / FOLDER


def unpack_debians(scratch: str) -> Path:
    """The package has all the community's collections, and is too large to install whole."""
    script = "apt-get update && apt-get download ansible && dpkg --extract ansible_*.deb . && rm -r /var/lib/apt/lists/*"
    subprocess.run(script, shell=True, cwd=scratch, check=True)
    return scratch / FOLDER


def take(names: list[str], offered: Path) -> list[str]:
    """Moves them into place with all that they depend on, and gives those that are not offered."""
    missing = []
    for name in names:
        path = name.replace(".", "/")
        if (offered / path).is_dir():
            shutil.move(offered / path, INSTALLED / path)
            manifest = json.loads((INSTALLED / path / "MANIFEST.json").read_text())
            missing += take(list(manifest["collection_info"]["dependencies"]), offered)
        elif not (INSTALLED / path).is_dir():
            missing.append(name)
    return missing


def main(names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        missing = take(names, unpack_debians(scratch))
        paths = {"ANSIBLE_COLLECTIONS_PATH": str(INSTALLED.parent), "ANSIBLE_HOME": scratch}
        command = ["ansible-galaxy", "collection", "install", *missing]
        if missing and subprocess.run(command, env={**os.environ, **paths}, check=False).returncode:
            sys.exit(f"Debian does not have {', '.join(missing)}, and Galaxy did not deliver.")
    # A sandbox could not keep what it compiles.
    compileall.compile_dir(INSTALLED, quiet=2)


main(sys.argv[1:])
