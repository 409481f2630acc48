"""Lists, reads and saves this machine's files for the page's editor.

    files.py list MAX FOLDER...   prints, as JSON, at most MAX entries of each folder
    files.py read MAX FILE        prints, as JSON, a text file of at most MAX bytes
    files.py save OLD NEW FILE    replaces FILE with the input, whose hash is NEW, if its own is still OLD

An empty OLD means that there is no such file. lab/workspace/machine-files.ts knows the exit codes.
"""

import contextlib
import errno
import hashlib
import itertools
import json
import os
import stat
import sys
import tempfile

MISSING, NOT_TEXT, IN_THE_WAY = 7, 8, 9
# Their files are not stored, and reading one may hang or do something.
KERNELS = ("/dev/", "/proc/", "/sys/")


def list_folders(limit: str, *folders: str) -> None:
    files, shortened = [], []
    for folder in folders:
        # One that was open on the page may be gone.
        with contextlib.suppress(OSError), os.scandir(folder) as found:
            entries = list(itertools.islice(found, int(limit) + 1))
            if len(entries) > int(limit):
                shortened.append(folder)
            for entry in sorted(entries[: int(limit)], key=lambda each: each.name):
                kind = "directory" if os.path.isdir(entry) else "symlink" if entry.is_symlink() else "file"
                if f"{entry.path}/" not in KERNELS:
                    files.append({"path": entry.path, "type": kind})
    json.dump({"files": files, "shortened": shortened}, sys.stdout)


def resolve(path: str) -> tuple[str, os.stat_result | None]:
    """Where links lead, and the plain file that is there, if any."""
    path = os.path.realpath(path)
    info = os.stat(path) if os.path.lexists(path) else None
    if path.startswith(KERNELS) or (info and not stat.S_ISREG(info.st_mode)):
        sys.exit(NOT_TEXT)
    return path, info


def read(limit: str, typed: str) -> None:
    path, info = resolve(typed)
    if not info:
        sys.exit(MISSING)
    with open(path, "rb") as file:
        data = file.read(int(limit) + 1)
    if len(data) > int(limit) or 0 in data:
        sys.exit(NOT_TEXT)
    try:
        json.dump(data.decode(), sys.stdout)
    except UnicodeDecodeError:
        sys.exit(NOT_TEXT)


def hash_of(path: str) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def copy_rights(path: str, info: os.stat_result, draft: str) -> None:
    os.chown(draft, info.st_uid, info.st_gid)
    # The draft may have got an ACL from its folder.
    with contextlib.suppress(OSError):
        os.removexattr(draft, "system.posix_acl_access")
    for name in os.listxattr(path):
        with contextlib.suppress(OSError):
            os.setxattr(draft, name, os.getxattr(path, name))
    os.chmod(draft, stat.S_IMODE(info.st_mode))


def replace(draft: str, path: str) -> bool:
    """False for a file that is a mount, as /etc/hosts is."""
    try:
        os.rename(draft, path)
    except OSError as error:
        if error.errno != errno.EBUSY:
            raise
        return False
    return True


def save(old: str, new: str, typed: str) -> None:
    data = sys.stdin.buffer.read()
    if hashlib.sha256(data).hexdigest() != new:
        sys.exit("the text did not arrive whole")
    path, info = resolve(typed)
    if (hash_of(path) if info else "") != old:
        sys.exit(IN_THE_WAY)
    os.umask(0o022)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    # A draft first, so that a full disk leaves the file as it was.
    descriptor, draft = tempfile.mkstemp(prefix=".lab-save.", dir=os.path.dirname(path))
    try:
        with open(descriptor, "wb") as file:
            file.write(data)
        if info:
            copy_rights(path, info, draft)
            if info.st_nlink == 1 and replace(draft, path):
                return
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(draft)
    # In place: a file keeps its other names, and a new one gets what its folder passes on.
    with open(path, "wb") as file:
        file.write(data)


if __name__ == "__main__":
    try:
        {"list": list_folders, "read": read, "save": save}[sys.argv[1]](*sys.argv[2:])  # type: ignore[operator]
    except OSError as failure:
        sys.exit(failure.strerror)
