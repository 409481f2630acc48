"""Has Python note each file whose size it looks at, which it can do without opening the file."""

import os

# It exists only in a sandbox, which is how each Python that starts knows that it is in one.
LOG = "/run/lab-sandbox"
REVEALING = ("st_size", "st_blocks", "__getitem__", "__iter__", "__repr__")


def install(folder: str = "/root", log_path: str = LOG) -> None:
    """Only files on the folder's file system are noted."""
    device = os.stat(folder).st_dev

    def note(info: os.stat_result) -> None:
        if info.st_dev != device:
            return
        try:
            log = os.open(log_path, os.O_WRONLY | os.O_APPEND)
            os.write(log, b"%d\n" % info.st_ino)
            os.close(log)
        except OSError:
            return

    def watch(name: str) -> None:
        original = getattr(os.stat_result, name)

        def look(info: os.stat_result) -> object:
            note(info)
            return original.__get__(info)

        setattr(os.stat_result, name, property(look))

    for name in REVEALING:
        watch(name)
