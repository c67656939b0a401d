"""Hypothesis strategies for small, valid requests that are rich in ties and constant columns.

This is the one module here that needs more than the standard library.
"""

from contextlib import suppress
from typing import Any

from hypothesis import reject
from hypothesis import strategies as st

from .. import splitting
from .accepted import Undecidable
from .exact import ORDINARY, expect
from .protocol import KEYS, SCALES, Request

numbers = st.integers(-3, 3) | st.integers(-2000, 2000).map(lambda hundredths: hundredths / 100)
labels = st.sampled_from(["a", "b", "c", "é"])


def vectors(length: int, elements: Any = numbers) -> st.SearchStrategy[list[Any]]:
    """Lists of exactly this length."""
    return st.lists(elements, min_size=length, max_size=length)


@st.composite
def requests(draw: st.DrawFn, op: str) -> Request:
    """An ordinary request for this operation, which the oracle can judge."""
    p = draw(st.integers(1, 3))
    n = draw(st.integers(p + 2 if op == "ols" else 2, 10))
    seed, n_folds = draw(st.integers(0, 2**31 - 1)), draw(st.integers(2, n))
    folds = splitting.k_fold(n, n_folds, seed)
    fields: dict[str, st.SearchStrategy[Any]] = {
        **dict.fromkeys(("a", "b", "y_hat"), vectors(n)),
        "X": vectors(n, vectors(p)),
        "y": vectors(n, labels if op == "knn_classify" else numbers),
        "queries": st.lists(vectors(p), min_size=1, max_size=3),
        "k": st.integers(1, n - max(map(len, folds)) if op == "cv_rmse" else n),
        "scale": st.sampled_from(SCALES),
    }
    drawn = {"n": n, "n_folds": n_folds, "seed": seed, "folds": folds}
    request = {"op": op} | {
        key: drawn[key] if key in drawn else draw(fields[key]) for key in KEYS[op]
    }
    with suppress(Undecidable):
        if expect(request).kind == ORDINARY:
            return request
    reject()
