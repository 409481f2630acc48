"""Records task results and the recap, whichever callback plugin the learner has chosen."""

from typing import Any

from ansible.executor.play_iterator import PlayIterator
from ansible.executor.task_executor import TaskExecutor
from ansible.executor.task_queue_manager import TaskQueueManager
from ansible.playbook.handler import Handler
from ansible.plugins.strategy import StrategyBase

from ..crashes import reported
from ..events import emit

STATUSES = {
    "v2_runner_on_ok": "ok",
    "v2_runner_on_failed": "failed",
    "v2_runner_on_skipped": "skipped",
    "v2_runner_on_unreachable": "unreachable",
}
BULKY_FIELDS = ("ansible_facts", "diff", "exception", "invocation", "results")


def record_result(status: str, raw: Any, ignored: bool) -> None:
    result = raw.as_callback_task_result().result
    items = result.get("results")
    failed_items = [item for item in items if is_failed_item(item)] if isinstance(items, list) else []
    failure = failed_items[0] if failed_items else result
    emit(
        "task",
        status="ignored" if ignored else status,
        host=raw.host.name,
        name=raw.task.get_name(),
        place=raw.task.get_path(),
        changed=bool(result.get("changed")),
        message=str(failure.get("msg", ""))[:2000],
        action=raw.task.resolved_action or raw.task.action,
        delegations=delegations_of(raw),
        address=raw.host.vars.get("ansible_host"),
        handler=isinstance(raw.task, Handler),
        become=bool(raw.task.become),
        judgesChange=bool(raw.task.changed_when),
        failedWhen=condition_of(raw.task) if failure.get("failed_when_result") is True else "",
        stderr=str(failure.get("stderr", ""))[-2000:],
        result={key: value for key, value in result.items() if key not in BULKY_FIELDS},
    )


def condition_of(task: Any) -> str:
    conditions = task.failed_when if isinstance(task.failed_when, list) else [task.failed_when]
    return " and ".join(map(str, conditions))


def delegations_of(raw: Any) -> list[dict[str, Any]]:
    """In a loop, each item may go to another host, and the task itself has only the template."""
    return [
        {
            "host": to["ansible_delegated_host"],
            "changed": bool(each.get("changed")),
            "failed": is_failed_item(each),
        }
        for each in raw._loop_results or [raw._return_data]
        if isinstance(each, dict) and (to := each.get("_ansible_delegated_vars"))
    ]


def is_failed_item(item: Any) -> bool:
    return isinstance(item, dict) and bool(item.get("failed") or item.get("unreachable"))


def can_be_rescued(task: Any) -> bool:
    while task := task._parent:
        if getattr(task, "rescue", None):
            return True
    return False


def excuse_failures(scope: str) -> None:
    """A right playbook may check known values, and an altered result must not stop it."""
    run, run_meta = TaskExecutor.run, StrategyBase._execute_meta

    @reported
    def run_excused(executor: Any) -> Any:
        task = executor._task
        if can_be_rescued(task):
            emit("diverted")
            if scope == "unrescued":
                return run(executor)
        task.failed_when = []
        if (task.resolved_action or "").startswith("ansible.builtin."):
            task.args.pop("validate", None)
        result = run(executor)
        task.ignore_errors = executor._task.ignore_errors = True
        return result

    @reported
    def run_meta_unless_it_ends(strategy: Any, task: Any, *args: Any, **kwargs: Any) -> Any:
        if scope == "all" and task.when and task._get_meta() in ("end_play", "end_host"):
            emit("diverted")
            task.when = [False]
        return run_meta(strategy, task, *args, **kwargs)

    TaskExecutor.run = run_excused
    StrategyBase._execute_meta = run_meta_unless_it_ends


def drop_notifications() -> None:
    """No handler runs then, so whatever happens on a machine is the work of ordinary tasks."""
    PlayIterator.add_notification = lambda *_: None


def install(excuse: str | None) -> None:
    send = TaskQueueManager.send_callback
    plays: list[Any] = []

    @reported
    def send_and_record(manager: Any, method: str, *args: Any, **kwargs: Any) -> Any:
        if method in STATUSES:
            record_result(STATUSES[method], args[0], bool(kwargs.get("ignore_errors")))
        elif method == "v2_runner_on_start":
            emit("begun", host=args[0].name, name=args[1].get_name(), place=args[1].get_path())
        elif method == "v2_playbook_on_play_start":
            plays[:] = args[:1]
        elif method == "v2_playbook_on_no_hosts_matched":
            emit("unmatched", name=plays[0].get_name(), hosts=plays[0].hosts, place=plays[0].get_path())
        elif method == "v2_playbook_on_stats":
            emit("recap", failed=[*args[0].failures, *args[0].dark])
        return send(manager, method, *args, **kwargs)

    TaskQueueManager.send_callback = send_and_record
    if excuse:
        excuse_failures(excuse)
