"""Packs the observer in the sandbox, since a machine's image has none of the grader."""

import base64
import glob
import io
import os
import zipfile

SOURCES = ["__init__.py", "budget.py", "files.py", "load.py", "processes.py", "on_machine/*.py"]


def bundle() -> str:
    """A zip that Python can import, in base64."""
    package = os.path.dirname(os.path.dirname(__file__))
    with zipfile.ZipFile(packed := io.BytesIO(), "w", strict_timestamps=False) as archive:
        for pattern in SOURCES:
            for path in glob.glob(pattern, root_dir=package):
                archive.write(f"{package}/{path}", f"lab_runner/{path}")
    return base64.b64encode(packed.getvalue()).decode()
