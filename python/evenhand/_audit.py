"""Hands a file or a frame to the command."""

import os
from typing import Any

import narwhals as nw
import pyarrow as pa

from evenhand import _command, _counting
from evenhand._report import Report


def audit(frame: Any, **settings: object) -> Report:
    """Audits a path, a frame, or a lazy table, which is counted where it is.

    The keywords are the flags of `evenhand audit`, with underscores for hyphens.
    """
    if chosen := {"format", "table", "all", "save_recipe"} & settings.keys():
        raise TypeError(f"audit() takes no {chosen.pop()}. Use the report's save() or table().")
    if isinstance(frame, str | os.PathLike):
        return _run(os.fspath(frame), b"", settings, "pyarrow")
    known = nw.from_native(frame, pass_through=True)
    if isinstance(known, nw.LazyFrame):
        counts, settings = _counting.counted(known, settings)
        return _run("-", _as_stream(counts), settings, "pyarrow")
    if not hasattr(frame, "__arrow_c_stream__"):
        raise TypeError(f"audit() takes a path or a data frame, not {type(frame).__name__}.")
    library = known.implementation.value if isinstance(known, nw.DataFrame) else "pyarrow"
    return _run("-", _as_stream(frame), settings, library)


def _run(path: str, given: bytes | memoryview, settings: dict[str, object], library: str) -> Report:
    words = ["audit", "--format=json", *_command.flags(settings), "--", path]
    saved, is_open = _command.run(words, given)
    has_gate = any(settings.get(gate) is not None for gate in ("fail_on", "fail_below"))
    return Report(saved, passed=is_open if has_gate else None, library=library)


def _as_stream(frame: Any) -> memoryview:
    """The rows go through a pipe, so none is written to disk."""
    sink = pa.BufferOutputStream()
    try:
        batches = pa.RecordBatchReader.from_stream(frame)
        with pa.ipc.new_stream(sink, batches.schema) as writer:
            for batch in batches:
                writer.write_batch(batch)
    except pa.ArrowException as error:
        message = f"The frame cannot be read as typed columns: {error}"
        raise _command.AuditError(message) from error
    return memoryview(sink.getvalue()).cast("B")
