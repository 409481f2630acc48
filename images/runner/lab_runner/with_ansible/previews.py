"""Renders a template again under other alterations, which can save the grader a replay for each."""

from typing import Any

from ansible._internal._templating._engine import TemplateEngine
from ansible._internal._templating._utils import TemplateContext

from ..crashes import reported
from ..events import emit
from . import alterations
from .watch_plugins import calls_made


def install(previews: list[alterations.Alteration]) -> None:
    render = TemplateEngine.template

    def render_under(alteration: alterations.Alteration, *args: Any, **options: Any) -> str:
        usual, alterations.active = alterations.active, [alteration]
        try:
            return str(render(*args, **options))
        except Exception:  # noqa: BLE001 - a replay will tell
            return ""
        finally:
            alterations.active = usual

    @reported
    def render_and_preview(*args: Any, **options: Any) -> Any:
        if TemplateContext.current(optional=True):
            return render(*args, **options)
        calls_before = calls_made.total()
        text = render(*args, **options)
        if isinstance(text, str) and "\n" in text.strip() and calls_made.total() > calls_before:
            emit("rendered", text=text, previews=[render_under(each, *args, **options) for each in previews])
        return text

    TemplateEngine.template = render_and_preview
