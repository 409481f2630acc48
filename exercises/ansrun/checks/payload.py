"""Step 2. `payload.py FIRST SECOND...` runs payload.sh on each pair; alone, it judges the saved payload."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from verdict import fail, tail

PAYLOAD = Path("out/payload")
LOG = Path("out/transfer.log")
REPLAY = Path("out/replay.json")
# Written by the greet module that the check puts in place of the learner's.
CALLS = Path("/tmp/greet-calls")


def text_of(path: Path) -> str:
    return path.read_text(errors="replace") if path.is_file() else ""


def greeting_in(output: str) -> object:
    try:
        return json.JSONDecoder().raw_decode(output[output.index("{") :])[0].get("greeting")
    except ValueError:
        return None


def wrapper() -> Path | None:
    files = (path for path in sorted(PAYLOAD.rglob("*")) if "debug_dir" not in path.parts)
    return next((path for path in files if "def _ansiballz_main" in text_of(path)), None)


def extracted_names() -> list[object]:
    try:
        files = PAYLOAD.rglob("debug_dir/args")
        return [json.loads(text_of(path))["ANSIBLE_MODULE_ARGS"]["name"] for path in files]
    except (ValueError, LookupError, TypeError):
        return []


def run(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)


def transfer_fault(first: str) -> str | None:
    log = text_of(LOG)
    if not log:
        return f"payload.sh leaves no {LOG}. Send the output of the ansible command there."
    if not any(line.startswith(f"{first}\t") for line in text_of(CALLS).splitlines()):
        return (
            f'greet never ran with the name "{first}". Pass the first argument on whole: '
            f"in key=value form a space ends the value, unless it is quoted. {LOG} has Ansible's own words."
        )
    if "node1" not in log:
        return f"{LOG} shows no run on node1."
    if " PUT " not in log:
        return f"{LOG} has no PUT line. It takes -vvv, and with pipelining also ANSIBLE_KEEP_REMOTE_FILES=1."
    if wrapper() is None and "rm -f -r" in log:
        return (
            "Ansible removed the wrapper before payload.sh looked for it. "
            "Set ANSIBLE_KEEP_REMOTE_FILES=1 for the ansible command."
        )
    return None


def replay_fault(first: str, second: str, printed: str) -> str | None:
    calls = text_of(CALLS).splitlines()
    copy = wrapper()
    if copy is None:
        return f"{PAYLOAD}/ holds no wrapper. Copy the one file that this run's PUT line names."
    greeting = greeting_in(run("python3", str(copy)).stdout)
    if greeting != f"hello {first}":
        return (
            f'Run plainly, {copy} answers {json.dumps(greeting)} where "hello {first}" is expected. '
            "It is a stale wrapper from an earlier run, or it was edited. "
            "Kept folders pile up, so take the path from this run's PUT line."
        )
    if not any(PAYLOAD.rglob("debug_dir/args")):
        return f"{PAYLOAD}/ has no debug_dir/args. Run the copy of the wrapper with the argument explode."
    if second not in extracted_names():
        return f'debug_dir/args must stay JSON, with "{second}" as the name under ANSIBLE_MODULE_ARGS.'
    if not any(line.startswith(f"{second}\t") and "/debug_dir/" in line for line in calls):
        return (
            "The extracted module never ran with the new name. Give the wrapper the argument execute: "
            "without it, the wrapper uses the code and the arguments packed inside it."
        )
    if greeting_in(text_of(REPLAY) or printed) != f"hello {second}":
        return f'{REPLAY} must hold what execute prints, with the greeting "hello {second}".'
    return None


def probe(first: str, second: str) -> None:
    shutil.rmtree(PAYLOAD, ignore_errors=True)
    for path in (LOG, REPLAY, CALLS):
        path.unlink(missing_ok=True)
    command = ("bash", "payload.sh", first, second)
    done = run(*command)
    fault = transfer_fault(first) or replay_fault(first, second, done.stdout)
    if fault:
        output = tail(done.stdout + done.stderr)
        fail(fault, input=shlex.join(command), **({"actual": output} if output else {}))


def judge_saved() -> None:
    fix = "payload.sh is right now, so run it again."
    if wrapper() is None or not extracted_names():
        fail(f"{PAYLOAD}/ lacks the wrapper or its debug_dir/args. {fix}", file=str(PAYLOAD))
    if greeting_in(text_of(REPLAY)) not in [f"hello {name}" for name in extracted_names()]:
        fail(f"{REPLAY} does not greet the name in the saved debug_dir/args. {fix}", file=str(REPLAY))


if __name__ == "__main__":
    names = sys.argv[1:]
    for pair in zip(names[::2], names[1::2], strict=True):
        probe(*pair)
    if not names:
        judge_saved()
