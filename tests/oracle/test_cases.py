"""The cases, and their export."""

import hashlib
import json
import subprocess
import sys

import pytest

from knn_from_scratch import oracle
from knn_from_scratch.cli import main
from knn_from_scratch.oracle.cases import VERSION
from tests.oracle.ports import Plain

DIGESTS = {1: "a065c91ca244a5b7"}


def test_each_case_has_its_own_id_and_is_strict_json(cases):
    assert len({case.id for case in cases}) == len(cases)
    for case in cases:
        assert json.loads(json.dumps(case.request, allow_nan=False)) == case.request


def test_a_version_and_a_seed_always_mean_the_same_cases(cases, seed):
    if seed != 0:
        pytest.skip("only seed 0 is pinned")
    text = json.dumps([(case.id, case.request) for case in cases])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == DIGESTS[VERSION], "raise VERSION"


def test_a_case_depends_on_the_seed_and_not_on_the_selection(cases, seed):
    chosen = ["knn/series-new-y"]
    [alone], [other] = oracle.draw_cases(seed, chosen), oracle.draw_cases(seed + 1, chosen)
    assert alone in cases
    assert other.request != alone.request


def accepts(accepted, got):
    """The runner that docs/oracle.md describes."""
    if isinstance(accepted, list):
        return len(got) == len(accepted) and all(map(accepts, accepted, got))
    if "distinct" in accepted:
        return len(set(got)) == len(got) and accepts(accepted["distinct"], got)
    return any(v == got or abs(v - got) <= accepted["within"] for v in accepted["any_of"])


def test_the_export_serves_another_test_runner(tmp_path):
    file = tmp_path / "cases.json"
    assert (
        main(["check", "--export", str(file), "--seed=3", "--only=*/lattice", "--only=*k-0"]) == 0
    )
    exported = json.loads(file.read_text())
    by_id = {case["id"]: case for case in exported["cases"]}
    assert (exported["version"], exported["seed"]) == (VERSION, 3)
    assert by_id["knn/invalid-k-0"].items() >= {"kind": "invalid", "accepted": None}.items()
    for case in by_id["knn/lattice"], by_id["nearest/lattice"]:
        op, *values = case["request"].values()
        result = getattr(Plain(), op)(*values)
        assert accepts(case["accepted"], result)
        assert not accepts(case["accepted"], result[::-1])


def test_the_oracle_needs_neither_fast_nor_any_installed_package(pytestconfig):
    script = (
        "import sys; from knn_from_scratch import oracle; oracle.export(only=['knn/boston']);"
        "sys.exit('knn_from_scratch.fast' in sys.modules)"
    )
    assert (
        subprocess.run([sys.executable, "-S", "-c", script], cwd=pytestconfig.rootpath).returncode
        == 0
    )
