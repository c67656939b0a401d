"""Every known mistake is planted in the plain solution, and must be caught and named."""

from functools import cache
from importlib import import_module

import pytest

from knn_from_scratch import scaling
from knn_from_scratch.course.mistakes import BROKEN_LAWS, WRONG_ANSWERS, hint_for, ways_to_go_wrong
from knn_from_scratch.course.symptoms import CHAPTERS, QUESTIONS, alike, ask, symptom

SPANS = "spans = [(highs[j] - lows[j]) or 1 for j in range(len(x))]"
NEAR = "[y[i] for i in nearest(X, x, k, distance=distance)]"
SQUARES = "sum((y[i] - y_hat[i]) ** 2 for i in range(len(y)))"
MAE = "sum(abs(a - b) for a, b in zip(y, y_hat)) / len(y)"
COV = "cov(y, y_hat) / (cov(y, y) * cov(y_hat, y_hat)) ** 0.5"
DEAL = "rows[f::n_folds] for f in range(n_folds)"
BY_FOLD = "errors = [rmse([y[i] for i in f], [y_hat[i] for i in f]) for f in folds]\n    return "
POOLING = [
    ("mean of the folds'", "return rmse(y, y_hat)", BY_FOLD + "sum(errors) / len(folds)"),
    (
        "equal say",
        "return rmse(y, y_hat)",
        BY_FOLD + "(sum(e * e for e in errors) / len(folds)) ** 0.5",
    ),
    ("pooled MSE", "rmse(y, y_hat)", "rmse(y, y_hat) ** 2"),
    ("last fold", "return rmse(y, y_hat)", BY_FOLD + "errors[-1]"),
    ("in-sample", " if i not in fold", ""),
]

# For each function: (words of the hint that is due, right text, wrong text).
PLANTED = {
    "distance.euclidean": [
        ("take its root", "math.sqrt(total)", "total"),
        ("Manhattan", "(a[j] - b[j]) ** 2", "abs(a[j] - b[j])", "math.sqrt(total)", "total"),
        ("last column", "range(len(a)):", "range(len(a) - 1):"),
        ("averaged", "sqrt(total)", "sqrt(total / len(a))"),
        ("missing `return`", "return math.sqrt", "math.sqrt"),
    ],
    "distance.manhattan": [
        ("cancel", "sum(abs(a[j] - b[j])", "sum((a[j] - b[j])"),
        ("averaged", "sum(abs(a[j] - b[j])", "sum(abs(a[j] - b[j]) / len(a)"),
    ],
    "knn.nearest": [
        ("farthest", "distance(X[i], x))", "distance(X[i], x), reverse=True)"),
        ("skipped", "order[:k]", "order[1 : k + 1]"),
        ("wrong order", "order[:k]", "sorted(order[:k])"),
        ("from 0", "order[:k]", "[i + 1 for i in order[:k]]"),
        ("their indices", "order[:k]", "[X[i] for i in order[:k]]"),
        ("off by one", "order[:k]", "order[: k + 1]"),
        ("Manhattan", "import euclidean", "import manhattan as euclidean"),
        ("`distance` argument", "distance(X[i], x)", "euclidean(X[i], x)"),
        ("caller's own list", "return order", "X[:] = [X[i] for i in order]\n    return order"),
    ],
    "knn.fit": [
        ("divide by k", "sum(near) / k", "sum(near)"),
        ("by n, not by k", "sum(near) / k", "sum(near) / len(y)"),
        ("off by one", "order[:k]", "order[: k + 1]", "sum(near) / k", "sum(near) / len(near)"),
        ("k is ignored", "sum(near) / k", "near[0]"),
        ("median", "sum(near) / k", "__import__('statistics').median(near)"),
        ("skipped", "order[:k]", "order[1 : k + 1]"),
        (
            "Every row tied",
            NEAR,
            "[v for u, v in zip(X, y) if sum(distance(z, x) < distance(u, x) for z in X) < k]",
            "sum(near) / k",
            "sum(near) / len(near)",
        ),
        (
            "weigh more",
            NEAR,
            "[(1 / (distance(X[i], x) + 1e-9), y[i]) for i in nearest(X, x, k, distance=distance)]",
            "sum(near) / k",
            "sum(w * y_i for w, y_i in near) / sum(w for w, _ in near)",
        ),
        (
            "Manhattan",
            "def fit(X, y, k, *, distance=euclidean)",
            "def fit(X, y, k, *, distance=lambda a, b: sum(abs(u - v) for u, v in zip(a, b)))",
        ),
        ("`distance` argument", NEAR, "[y[i] for i in nearest(X, x, k)]"),
        (
            "kept between calls",
            "    def f_hat(x):\n        near =",
            "    near = []\n\n    def f_hat(x):\n        near[k:] =",
        ),
    ],
    "knn.fit_probabilities": [
        ("counts of votes", "votes.count(label) / k", "votes.count(label)"),
        (
            "All rows vote",
            "votes.count(label) / k",
            "labels.count(label) / len(X)",
            "in votes",
            "in labels",
        ),
    ],
    "knn.fit_classifier": [
        ("k is ignored", "max(shares, key=shares.get)", "list(shares)[0]"),
        ("sorts last", "max(shares, key=shares.get)", "max(shares)"),
        (
            "All rows vote",
            "fit_probabilities(X, labels, k, distance=d",
            "fit_probabilities(X, labels, len(X), distance=d",
        ),
    ],
    "scaling.min_max": [
        ("clip", "(x[j] - lows[j]) / spans[j]", "min(1, max(0, (x[j] - lows[j]) / spans[j]))"),
        ("divides by max", "(highs[j] - lows[j]) or 1", "highs[j] or 1"),
        ("not subtracted", "(x[j] - lows[j]) /", "x[j] /"),
        ("whole table", "min(column)", "min(map(min, X))", "max(column)", "max(map(max, X))"),
        ("along the row", SPANS, "lows, spans = [min(x)] * len(x), [max(x) - min(x)] * len(x)"),
        ("no spread", "(highs[j] - lows[j]) or 1", "highs[j] - lows[j]"),
    ],
    "scaling.standardize": [
        ("the variance", "variance**0.5 or 1", "variance or 1"),
        ("not subtracted", "(x[j] - means[j]) /", "x[j] /"),
        ("whole table", "for column in _columns(X):", "for column in [sum(X, [])] * len(X[0]):"),
        ("never divided", "variance**0.5", "(variance * len(X)) ** 0.5"),
        ("no spread", "variance**0.5 or 1", "variance**0.5"),
    ],
    "scaling.scaled": [
        ("query is not", "f_hat(rescale(x))", "f_hat(x)"),
        ("rows are not", "[rescale(row) for row in X]", "X"),
    ],
    "ols.coefficients": [
        ("comes last", "[1, *row]", "[*row, 1]"),
        ("no intercept", "[1, *row]", "[*row]"),
        (
            "fitted alone",
            "    D = [",
            "    if len(X[0]) > 1:\n"
            "        lines = [coefficients([[v] for v in column], y) for column in zip(*X)]\n"
            "        b_0 = sum(a for a, _ in lines) - (len(lines) - 1) * sum(y) / len(y)\n"
            "        return [b_0] + [b for _, b in lines]\n"
            "    D = [",
        ),
        ("caller's own list", "[1, *row]", "row.insert(0, 1) or row"),
    ],
    "ols.fit": [("intercept is left out", "b[0] + sum", "sum")],
    "metrics.mse": [
        ("divide by n", SQUARES + " / len(y)", SQUARES),
        ("n - 1", SQUARES + " / len(y)", SQUARES + " / (len(y) - 1)"),
        ("not squared", SQUARES + " / len(y)", MAE),
    ],
    "metrics.rmse": [
        ("the MSE", "mse(y, y_hat) ** 0.5", "mse(y, y_hat)"),
        ("never divided", "mse(y, y_hat) ** 0.5", SQUARES + " ** 0.5"),
        ("before taking", "mse(y, y_hat) ** 0.5", SQUARES + " ** 0.5 / len(y)"),
        ("n - 1", SQUARES + " / len(y)", SQUARES + " / (len(y) - 1)"),
        ("absolute", "mse(y, y_hat) ** 0.5", MAE),
    ],
    "metrics.correlation": [
        ("square", COV, f"({COV}) ** 2"),
        ("not subtracted", " - sum(u) * sum(v) / n**2", ""),
        ("disagree", COV, f"{COV} * (len(y) - 1) / len(y)"),
    ],
    "metrics.error_rate": [("right labels", "!=", "=="), ("a count", "wrong / len(y)", "wrong")],
    "splitting.train_test": [
        ("come first", "rows[:n_train], rows[n_train:]", "rows[n_train:], rows[:n_train]"),
        ("is lost", "rows[n_train:]", "rows[n_train + 1 :]"),
        ("seed alone", "random.seed(seed)", "random.seed(seed or None)"),
        ("often sorted", "random.shuffle(rows)", "random.shuffle(rows[:])"),
        ("seed is ignored", "random.seed(seed)", "random.seed(42)"),
    ],
    "splitting.k_fold": [
        ("dropped", "rows[f::n_folds]", "rows[f::n_folds][: n // n_folds]"),
        ("slack", DEAL, "rows[i : i - -n // n_folds] for i in range(0, n, -(-n // n_folds))"),
        ("from 0", "range(n))", "range(1, n + 1))"),
        ("seed alone", "random.seed(seed)", "pass"),
        ("often sorted", "random.shuffle(rows)", "pass"),
    ],
    "splitting.leave_one_out": [
        ("never held out", "[[i] for i in range(n)]", "[[i] for i in range(n - 1)]"),
        ("training rows", "[[i] for", "[[j for j in range(n) if j != i] for"),
    ],
    "bias_variance.decompose": [
        ("m - 1", "in guesses) / m", "in guesses) / (m - 1)"),
        ("not squared", "(mean - f_x) ** 2", "mean - f_x"),
        ("about f(x)", "guess - mean", "guess - f_x"),
        ("swapped", "(mean - f_x) ** 2, variance", "variance, (mean - f_x) ** 2"),
    ],
    "cross_validation.predictions": [
        ("fold order", "[None] * len(y)", "[]", "y_hat[i] = f_hat(X[i])", "y_hat += [f_hat(X[i])]"),
        ("in-sample", " if i not in fold", ""),
    ],
    "cross_validation.cv_rmse": POOLING,
    "cross_validation.rmse_by_k": [
        *POOLING,
        ("scaler is ignored", "if scaler:", "if False:"),
        (
            "seen the held-out",
            "learners = {k: scaled(learners[k], scaler) for k in ks}",
            "X = list(map(scaler(X), X))",
        ),
        ("last k's", "lambda X, y, k=k:", "lambda X, y:"),
    ],
    "cross_validation.best_k": [
        ("most error", "min(curve,", "max(curve,"),
        ("return its k", "min(curve, key=curve.get)", "min(curve.values())"),
        ("smallest k", "min(curve, key=curve.get)", "min(curve)"),
    ],
}


@pytest.fixture(scope="module")
def verdicts_of_round(enrol):
    """One run of pytest tries the i-th mistake of every function, each in its own right company."""

    @cache
    def verdicts(i):
        student = enrol()
        student.copy("plain", to="plain")
        planted = {name: mistakes[i] for name, mistakes in PLANTED.items() if i < len(mistakes)}
        for chapter in CHAPTERS:
            (student.folder / f"my_knn/{chapter}.py").write_text("")
        for name, (_, *edits) in planted.items():
            chapter, function = name.split(".")
            source = (student.folder / f"plain/{chapter}.py").read_text()
            for right, wrong in zip(edits[::2], edits[1::2], strict=True):
                assert right in source
                source = source.replace(right, wrong, 1)
            (student.folder / f"plain/{chapter}_{function}.py").write_text(source)
            with (student.folder / f"my_knn/{chapter}.py").open("a") as file:
                print(f"from plain.{chapter}_{function} import {function}", file=file)
        return student.pytest().verdicts

    return verdicts


@pytest.mark.parametrize(
    ("name", "i"), [(name, i) for name, mistakes in PLANTED.items() for i in range(len(mistakes))]
)
def test_a_planted_mistake_is_caught_and_named(verdicts_of_round, name, i):
    verdict = verdicts_of_round(i)[name]
    assert verdict["status"] == "wrong"
    assert PLANTED[name][i][0] in (verdict["hint"] or ""), verdict["message"]


def test_every_known_mistake_is_planted():
    for name, hints in WRONG_ANSWERS.items():
        for hint in hints:
            assert any(words in hint for words, *_ in PLANTED[name]), (name, hint)
    for hint in BROKEN_LAWS.values():
        assert any(words in hint for mistakes in PLANTED.values() for words, *_ in mistakes), hint


@pytest.mark.parametrize("name", QUESTIONS)
def test_the_questions_tell_each_mistake_from_the_others_and_from_the_truth(name):
    chapter, function = name.split(".")
    right = getattr(import_module(f"knn_from_scratch.{chapter}"), function)
    seen = [[symptom(name, q, ask(name, right, q)) for q in QUESTIONS[name]]]
    for hint, way in ways_to_go_wrong(name):
        answers = [symptom(name, q, way(*q)) for q in QUESTIONS[name]]
        assert not any(alike(answers, other) for other in seen), hint
        seen.append(answers)


@pytest.mark.parametrize(
    ("function", "arguments", "answer", "words"),
    [
        ("scaling.min_max", ([[2], [6]], [8]), [1.0], "clip"),
        ("scaling.standardize", ([[0], [2], [4]], [5]), (0.75,), "variance"),
        ("knn.nearest", ([[1], [9], [4]], [5], 2), [0, 2], "wrong order"),
        ("knn.fit", ([[1], [2], [9]], [10, 20, 90], 2, [3]), 30, "divide by k"),
        ("knn.fit_classifier", ([[1], [2], [3]], ["a", "b", "b"], 3, [0]), "a", "k is ignored"),
        ("ols.coefficients", ([[0], [1]], [1, 3]), [2, 1], "comes last"),
        ("metrics.rmse", ([10, 20], [11, 13]), 4, "absolute"),
        ("splitting.k_fold", (5, 2, 0), [[4, 0], [2, 1]], "dropped"),
        (
            "cross_validation.rmse_by_k",
            ([[0], [1], [3]], [0, 1, 5], [1], [[0], [1], [2]], scaling.min_max),
            {1: (1 + 1 + 4) / 3},
            "mean of the folds' RMSEs",
        ),
    ],
)
def test_one_answer_is_enough_for_a_hint(function, arguments, answer, words):
    assert words in hint_for(function, arguments, answer)


@pytest.mark.parametrize("answer", [123.456, None, "x", [[]], {"a": "b"}, 10**400])
@pytest.mark.parametrize("name", QUESTIONS)
def test_an_unknown_answer_gets_no_hint(name, answer):
    assert hint_for(name, QUESTIONS[name][0], answer) is None
