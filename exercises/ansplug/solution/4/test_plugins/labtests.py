from collections.abc import Callable


def reserved_port(value: int | str) -> bool:
    return int(value) < 1024


class TestModule:
    def tests(self) -> dict[str, Callable[..., bool]]:
        return {"reserved_port": reserved_port}
