"""Has Spark, DuckDB or Polars count a lazy table, so that only the counts leave it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import narwhals as nw

from evenhand._command import AuditError

_PEOPLE = "people in these rows"
_MOST_COUNTS = 5_000_000
_NEED_ROWS = {
    *("amount", "score", "rival", "prediction", "probabilities", "pair", "person", "weight", "id"),
    *("features", "not_features", "recipe", "join", "join_sheet", "fill_down", "save_rows"),
    *("survey_strata", "survey_clusters", "selected_count", "group_counts", "group_rates"),
}
_NAME_COLUMNS = (
    *("protected", "decision", "outcome", "within", "stages", "period", "adjust"),
    *("keep", "drop", "at_least", "at_most", "derive", "tick_boxes"),
)


def counted(table: nw.LazyFrame[Any], settings: dict[str, object]) -> tuple[Any, dict[str, object]]:
    """A row for each combination of the columns in use, and the settings that audit those."""
    given = {keyword for keyword, setting in settings.items() if setting is not None}
    needing = sorted(given & _NEED_ROWS)
    if "outcome" in given and not given & {"decision", "stages"}:
        needing.append("outcome without a decision")
    if needing:
        raise AuditError(
            f"A lazy table is only counted, and {needing[0]} needs its rows. "
            "Collect the table or a sample of it, and audit that frame."
        )
    schema = table.collect_schema()
    texts = [text for keyword in _NAME_COLUMNS for text in _texts(settings.get(keyword))]
    used = [name for name in schema if any(_names(text, name) for text in texts)]
    if not used:
        raise AuditError(f"The settings name none of the table's columns: {', '.join(schema)}.")
    # The time of day is ignored, and would leave nothing to count together.
    table = table.with_columns(
        nw.col(name).dt.date() if schema[name] == nw.Datetime else nw.col(name) for name in used
    )
    people = nw.col(str(settings["count"])).sum() if "count" in given else nw.len()
    counts = table.group_by(used).agg(people.cast(nw.Int64).alias(_PEOPLE))
    collected = counts.head(_MOST_COUNTS + 1).collect(backend="pyarrow")
    if len(collected) > _MOST_COUNTS:
        raise AuditError(
            f"The columns in use have over {_MOST_COUNTS:,} combinations. Round or band them first."
        )
    # An engine returns its groups in any order, and the report must not depend on that.
    plain = collected.with_columns(
        nw.col(name).cast(nw.String) for name in used if schema[name] in (nw.Categorical, nw.Enum)
    )
    return plain.sort(used).to_native(), settings | {"count": _PEOPLE}


def _texts(setting: object) -> Iterator[str]:
    if isinstance(setting, Mapping):
        yield from _texts([*setting.keys(), *setting.values()])
    elif isinstance(setting, list | tuple):
        for each in setting:
            yield from _texts(each)
    elif setting is not None:
        yield str(setting)


def _names(text: str, column: str) -> bool:
    """True if the column stands in a list, a crossing, a filter or a formula."""
    marks = "[,*=\\[\\]]"
    pattern = f"(^|{marks})\\s*{re.escape(column.strip())}\\s*($|{marks})"
    return re.search(pattern, text, re.IGNORECASE) is not None
