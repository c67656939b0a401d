"""A row of totals under the data would pass for one more row, and a very large one."""

import math
import re

from .cells import key
from .columns import Column
from .reading import Table

TOTAL = r"(grand |sub)?(total[es]?|totaal|sum(a|me)?|gesamt):?|total [\d(].*"
AVERAGE = r"mean|average|median"
FOOT_ROWS = 5
PROBLEM = "seems to start a row of totals: delete that row"


def refuse_total_label(table: Table, training: list[Column]) -> None:
    """Refuse one of the last rows if it starts with a word like "Total" that is no category."""
    n = len(table.lines)
    categories = {key(column.name): column.values for column in training if column.is_text}
    for i in range(max(1, n - FOOT_ROWS), n):
        j, word = next(((j, key(cell)) for j, cell in enumerate(table.row(i)) if cell), (0, ""))
        if re.fullmatch(f"{TOTAL}|{AVERAGE}", word):
            used = categories.get(key(table.names[j]))
            times = sum(key(cell or "") == word for cell in used or table.cells(j))
            # A quality can be "average" just once. It takes a second "Total" to make it a brand.
            if times == 1 and (not used or re.fullmatch(TOTAL, word)):
                raise table.fault(i, j, PROBLEM)


def refuse_total_values(table: Table, training: list[Column]) -> None:
    """Refuse a last row that adds up the others. It takes some evidence: 1, 2, 3 does so too."""
    numeric = [column.values for column in training if not column.is_text]
    if len(numeric) > 1 and all(map(_ends_with_total, numeric)):
        raise table.fault(len(table.lines) - 1, 0, PROBLEM)


def _ends_with_total(values: list[float | None]) -> bool:
    terms = list(filter(None, values[:-1]))
    return len(terms) > 3 and math.isclose(sum(terms), values[-1] or math.inf, rel_tol=1e-4)
