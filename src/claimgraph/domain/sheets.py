"""A spreadsheet of decisions, saved as CSV."""

import csv
import io
from collections.abc import Callable, Iterator

from pydantic import ValidationError

from claimgraph.domain import decisions
from claimgraph.domain.decisions import AnyDecision
from claimgraph.domain.errors import InvalidInput, describe

COLUMNS = ("action", "subject", "target")
_YES = {"true", "yes", "y", "1", "x"}
_NO = {"false", "no", "n", "0", ""}

_ACTIONS: dict[str, Callable[[str, str, bool], AnyDecision]] = {
    "merge": lambda a, b, force: decisions.Merge(source=a, target=b, force=force),
    "pin": lambda a, b, force: decisions.Pin(subject=a, external_id=b, force=force),
    "broader": lambda a, b, _: decisions.Pin(subject=a, external_id=b, broader=True),
    "confirm": lambda a, b, _: decisions.Confirm(subject=a, external_id=b),
    "unlink": lambda a, b, _: decisions.Unlink(subject=a, external_id=b),
    "distinct": lambda a, b, _: decisions.Distinct(subject=a, other=b),
    "alias": lambda a, b, _: decisions.Alias(subject=a, names=(b,)),
    "rename": lambda a, b, _: decisions.Rename(subject=a, name=b),
    "set-class": lambda a, b, _: decisions.SetClass(subject=a, subject_class=b),
}


def read_sheet(text: str) -> dict[int, AnyDecision]:
    """The decisions by line. A row with no action is one that is not decided yet."""
    found, problems = {}, []
    for line, row in _rows(text):
        action, force = row["action"].lower(), row.get("force", "").lower()
        if not action:
            continue
        try:
            if action not in _ACTIONS:
                raise ValueError(f"the action {action[:40]!r} is none of {', '.join(_ACTIONS)}")
            if force not in _YES | _NO:
                raise ValueError("force must be yes, no or empty")
            found[line] = _ACTIONS[action](row["subject"], row["target"], force in _YES)
        except ValueError as error:
            cause = describe(error) if isinstance(error, ValidationError) else error
            problems.append(f"Line {line}: {cause}.")
    if problems or not found:
        raise InvalidInput("\n".join(problems[:20]) or "The sheet has no decisions.")
    return found


def _rows(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows under the header, which also shows what divides the cells."""
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            names = ([cell.strip().lower() for cell in cells] for cells in reader)
            header = next((row for row in names if set(row) >= set(COLUMNS)), None)
            if header is None:
                continue
            for cells in reader:
                if any(cell.strip() for cell in cells[len(header) :]):
                    raise csv.Error(
                        f"too many cells; put quotes round any that holds {delimiter!r}"
                    )
                padded = [cell.strip() for cell in cells] + [""] * len(header)
                row = dict(zip(header, padded, strict=False))
                if row["action"].lower() != "action":  # A header that is repeated.
                    yield reader.line_num, row
        except csv.Error as error:
            raise InvalidInput(f"Line {reader.line_num}: {error}.") from None
        return
    raise InvalidInput(f"The sheet has no header row with the columns {', '.join(COLUMNS)}.")
