"""What the oracle and a port say to each other: one line of JSON each way."""

import json
from typing import Any, Protocol

from .. import scaling

Request = dict[str, Any]
Reply = dict[str, Any]

SCALES = tuple(scaling.BY_NAME)
KEYS = {
    "euclidean": ("a", "b"),
    "min_max": ("X", "queries"),
    "standardize": ("X", "queries"),
    "nearest": ("X", "k", "queries"),
    "knn": ("X", "y", "k", "queries"),
    "knn_classify": ("X", "y", "k", "queries"),
    "ols": ("X", "y"),
    "rmse": ("y", "y_hat"),
    "k_fold": ("n", "n_folds", "seed"),
    "cv_rmse": ("X", "y", "k", "folds", "scale"),
}
CRASH, HANG, FLOOD, BAD_REPLY = "crash", "hang", "flood", "bad reply"


class Breakdown(Exception):
    """The port gave no reply that can be judged."""

    def __init__(self, symptom: str, problem: str) -> None:
        super().__init__(problem)
        self.symptom = symptom


class Port(Protocol):
    """A program or function under test."""

    stderr: str  # The end of what it wrote there about the last request.

    def ask(self, request: Request) -> Reply:
        """Its reply. Raises Breakdown if there is none."""

    def reset(self) -> None:
        """Make it forget earlier requests, where that is possible."""

    def replay(self, **options: Any) -> str:
        """What to type to check it again with these options."""


def parse_reply(line: str | bytes) -> Reply:
    """A reply with exactly one key. Typed languages often send the other two empty.

    >>> parse_reply('{"result": 5, "error": null, "unsupported": false}')
    {'result': 5}
    """
    try:
        reply = json.loads(line)
    except (ValueError, RecursionError):
        text = line if isinstance(line, str) else line.decode(errors="replace")
        raise Breakdown(BAD_REPLY, f"the reply is not JSON: {text!r:.200}") from None
    if isinstance(reply, dict):
        if reply.get("unsupported") is True:
            return {"unsupported": True}
        if reply.get("error") or (reply.get("error") == "" and reply.get("result") is None):
            return {"error": reply["error"]}
        if "result" in reply:
            return {"result": reply["result"]}
    raise Breakdown(
        BAD_REPLY, f'the reply has no "result", "error" or "unsupported": {json.dumps(reply):.200}'
    )
