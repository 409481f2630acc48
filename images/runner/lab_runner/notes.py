"""How an author's Python program tells the grader of its course. grader/kinds/program/notes.ts has the format."""

import os

PATH = os.environ.get("LAB_NOTES", "")


def note(*fields: object) -> None:
    line = "\t".join(str(field).replace("\t", " ").replace("\n", " ") for field in fields)
    try:
        file = os.open(PATH, os.O_WRONLY | os.O_APPEND)
        os.write(file, f"{line}\n".encode(errors="replace"))
        os.close(file)
    except OSError:
        return
