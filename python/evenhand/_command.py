"""Runs the `evenhand` command that the wheel carries."""

import os
import subprocess
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.metadata import files

_GATE_CLOSED = 1
_PROGRAM_NAMES = ("evenhand", "evenhand.exe")
# Here True is a value in the table, and no switch.
_TAKE_CELLS = ("selected", "not_selected", "positive", "negative", "leave_out", "women", "men")
_TAKE_ONE_LIST = ("stage_order", "period_order", "class_order")


class AuditError(ValueError):
    """Bad input, or a question about the table that the settings must answer."""


@cache
def _program() -> str:
    installed = (path for path in files("evenhand") or [] if path.name in _PROGRAM_NAMES)
    return str(next(installed).locate())


def flags(settings: Mapping[str, object]) -> list[str]:
    """A list repeats its flag, and so does a dictionary, as KEY=VALUE."""
    words = []
    for keyword, setting in settings.items():
        flag = "--" + keyword.replace("_", "-")
        if keyword in _TAKE_ONE_LIST and isinstance(setting, list | tuple):
            words.append(f"{flag}={_csv_line(setting)}")
        elif isinstance(setting, bool) and keyword not in _TAKE_CELLS:
            words += [flag] * setting
        elif isinstance(setting, Mapping):
            words += [f"{flag}={key}={it}" for key, own in setting.items() for it in _each(own)]
        elif setting is not None:
            words += [f"{flag}={it}" for it in _each(setting)]
    return words


def _each(setting: object) -> Iterable[object]:
    return setting if isinstance(setting, list | tuple) else [setting]


def _csv_line(values: Iterable[object]) -> str:
    return ",".join('"' + str(value).replace('"', '""') + '"' for value in values)


def run(words: list[str], given: bytes | memoryview) -> tuple[bytes, bool]:
    """What it prints, and whether its gate stayed open. An interrupt ends it."""
    done = subprocess.run(
        [_program(), *words],
        input=given,
        capture_output=True,
        check=False,
        env=os.environ | {"NO_COLOR": "1"},
    )
    if done.returncode not in (0, _GATE_CLOSED):
        message = done.stderr.decode(errors="replace").strip().removeprefix("error: ")
        raise AuditError(message or f"Evenhand stopped with code {done.returncode}.")
    return done.stdout, done.returncode == 0
