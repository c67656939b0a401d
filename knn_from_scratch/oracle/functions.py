"""A port that is Python functions or estimators, called in this process."""

import copy
import json
import traceback
from collections.abc import Callable, Mapping
from typing import Any

from .protocol import CRASH, KEYS, Breakdown, Reply, Request, parse_reply

# How to get each operation's result from a fitted estimator.
RESULTS: dict[str, Callable[[Any, Any], Any]] = {
    "min_max": lambda model, queries: model.transform(queries),
    "standardize": lambda model, queries: model.transform(queries),
    "nearest": lambda model, queries: model.kneighbors(queries, return_distance=False),
    "knn": lambda model, queries: model.predict(queries),
    "knn_classify": lambda model, queries: model.predict(queries),
    "ols": lambda model, _: [model.intercept_, *model.coef_],
}


class Functions:
    """For each operation, an estimator or a function of the request's values, in order."""

    def __init__(self, operations: Mapping[str, Any]) -> None:
        for op, function in operations.items():
            known = RESULTS if hasattr(function, "fit") else KEYS
            if op not in known:
                raise ValueError(f"{function!r:.40} cannot be {op}, only {', '.join(known)}")
        self.operations = operations
        self.stderr = ""

    def ask(self, request: Request) -> Reply:
        self.stderr = ""
        if request["op"] not in self.operations:
            return {"unsupported": True}
        try:
            # Through JSON both ways, so that a port which changes its input spoils no case.
            result = self._call(json.loads(json.dumps(request)))
            return parse_reply(json.dumps({"result": result}, default=_plain))
        except NotImplementedError:
            return {"unsupported": True}
        except ValueError as refusal:
            self.stderr = traceback.format_exc(limit=-3)
            return {"error": repr(refusal)}
        except Exception as problem:
            self.stderr = traceback.format_exc(limit=-3)
            raise Breakdown(CRASH, f"the port raised {problem!r:.200}") from None

    def reset(self) -> None:
        """What a function remembers is out of our reach."""

    def replay(self, **options: Any) -> str:
        arguments = [f"{op}=..." for op in self.operations]
        arguments += [f"{name}={value!r}" for name, value in options.items()]
        return f"oracle.assert_right({', '.join(arguments)})"

    def _call(self, request: Request) -> Any:
        op = request["op"]
        function = self.operations[op]
        if not hasattr(function, "fit"):
            return function(*(request[key] for key in KEYS[op]))
        model = function() if isinstance(function, type) else copy.deepcopy(function)
        if "k" in KEYS[op]:
            setattr(model, "n_neighbors" if hasattr(model, "n_neighbors") else "k", request["k"])
        model.fit(*(request[key] for key in ("X", "y") if key in KEYS[op]))
        return RESULTS[op](model, request.get("queries"))


def _plain(value: Any) -> Any:
    """What JSON can hold, for NumPy's arrays and numbers, iterators and Fractions."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if hasattr(value, "__iter__") else float(value)
