"""Makes module payloads hand over to the module server, which has the imports done.

The payload still travels over the real connection and starts the real interpreter.
"""

import ast
import os
from typing import Any

from ansible._internal._datatag._tags import Origin
from ansible.executor import module_common
from ansible.plugins.loader import module_utils_loader

from ..crashes import reported
from .module_server import ADDRESS

HAND_OVER = f"""
import _socket, marshal, os, sys

class datetime:
    datetime = lambda *parts, tzinfo: parts
    class timezone:
        utc = None

def _ansiballz_main(**arguments):
    link = _socket.socket(_socket.AF_UNIX)
    link.connect({ADDRESS!r})
    streams = b"".join(number.to_bytes(4, sys.byteorder) for number in (0, 1, 2))
    link.sendmsg([b"."], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, streams)])
    link.sendall(marshal.dumps((arguments, os.getcwd(), dict(os.environ), os.umask(0))))
    link.shutdown(_socket.SHUT_WR)
    os._exit(link.recv(1)[0])
"""
# Also part of the key of Ansible's payload cache, which keeps warm and plain payloads apart.
WARM_COMPRESSION = "ZIP_STORED"
BUILTIN_MODULES = f"{module_common.site_packages}/ansible/modules/"


def can_be_warm(options: dict[str, Any]) -> bool:
    """Anything that could change how the server's imports behave needs a new interpreter."""
    builtin = os.path.realpath(module_common._MODULE_UTILS_PATH)
    folders = module_utils_loader._get_paths(subdirs=False)
    own_utils = any(os.path.isdir(path) and os.path.realpath(path) != builtin for path in folders)
    special = options["environment"] or options["become_plugin"] or options["async_timeout"]
    return not (own_utils or special or options["module_compression"] == WARM_COMPRESSION)


def install() -> None:
    build, parse = module_common._find_module_utils, module_common._compile_module_ast
    wrapper = module_common._get_ansiballz_code

    def parse_unless_preloaded(name: str, source: bytes) -> Any:
        """Parsing finds imports to pack, and the server has all of Ansible's own at hand."""
        builtin = str(Origin.get_tag(source)).startswith(BUILTIN_MODULES) and b"METADATA" not in source
        return ast.parse("") if builtin or name.startswith("ansible.module_utils") else parse(name, source)

    @reported
    def build_warm(**options: Any) -> Any:
        if not can_be_warm(options):
            return build(**options)
        module_common._compile_module_ast = parse_unless_preloaded
        module_common._get_ansiballz_code = lambda shebang: f"{shebang}\n{HAND_OVER}"
        try:
            return build(**{**options, "module_compression": WARM_COMPRESSION})
        finally:
            module_common._compile_module_ast = parse
            module_common._get_ansiballz_code = wrapper

    module_common._find_module_utils = build_warm
