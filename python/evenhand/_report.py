"""A finished audit."""

import html
import json
import os
from pathlib import Path
from typing import Any

import narwhals as nw
import pyarrow as pa

from evenhand import _command

_FORMATS = {".json": "json", ".html": "html", ".txt": "text", ".xlsx": "xlsx"}
_OVERVIEW_FIRST = "main > dl, nav { display: none }</style>"


class Report:
    """Holds the saved JSON, from which every other form is made."""

    def __init__(self, saved: bytes, *, passed: bool | None = None, library: str = "pyarrow"):
        self._saved, self._passed, self._library = saved, passed, library
        self.fields: dict[str, Any] = json.loads(saved)

    @property
    def summary(self) -> str:
        """The opening sentence."""
        return str(self.fields["summary"])

    @property
    def findings(self) -> list[dict[str, Any]]:
        return list(self.fields["findings"])

    @property
    def notes(self) -> list[str]:
        """What was dropped, assumed or approximated."""
        return list(self.fields["notes"])

    @property
    def passed(self) -> bool:
        """Whether the gate that `fail_on` or `fail_below` set stayed open."""
        if self._passed is None:
            raise _command.AuditError("The audit had no gate. Give it fail_on or fail_below.")
        return self._passed

    def table(self, name: str) -> Any:
        """One of the report's tables, as a frame of the library that was audited."""
        tables = {key: rows for key, rows in self.fields.items() if isinstance(rows, list)}
        del tables["notes"]
        if name not in tables:
            message = f"The report has no table “{name}”. It has {', '.join(tables)}."
            raise _command.AuditError(message)
        rows = tables[name]
        fields = dict.fromkeys(field for row in rows for field in row)
        made = nw.from_native(
            pa.table({it: _array([row.get(it) for row in rows]) for it in fields})
        )
        return nw.from_arrow(made, backend=nw.Implementation(self._library)).to_native()  # type: ignore[arg-type]

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """In the format that the name ends with, or in one that `--format` takes."""
        format = format or _FORMATS.get(Path(path).suffix.lower())
        if format is None:
            raise _command.AuditError(f"End the name with one of {', '.join(_FORMATS)}.")
        Path(path).write_bytes(self._shown_as(format))

    def _shown_as(self, format: str) -> bytes:
        return _command.run(["show", "-", f"--format={format}"], self._saved)[0]

    def __repr__(self) -> str:
        return self._shown_as("text").decode()

    def _repr_html_(self) -> str:
        # A frame keeps the report's styles and the notebook's apart.
        page = html.escape(self._shown_as("html").decode().replace("</style>", _OVERVIEW_FIRST, 1))
        size = "width: 100%; height: 40rem; border: 0"
        return f'<iframe title="Fairness audit" sandbox style="{size}" srcdoc="{page}"></iframe>'


def _array(values: list[Any]) -> Any:
    try:
        return pa.array(values)
    except pa.ArrowException:
        # A field such as `run` holds numbers and words.
        return pa.array(
            [it if it is None or isinstance(it, str) else json.dumps(it) for it in values]
        )
