"""Keeps /dev as the engine made it. Without the right to make devices, only additions can be undone."""

from . import files
from .baseline import signature, walk


class Devices:
    def __init__(self) -> None:
        self.original = {path: signature(info) for path, info in walk(["/dev"])}

    def restore(self) -> bool:
        """Remove what was added, and say whether all else is untouched."""
        found = {}
        for path, info in walk(["/dev"]):
            if path in self.original:
                found[path] = signature(info)
            else:
                files.remove(path)
        return found == self.original
