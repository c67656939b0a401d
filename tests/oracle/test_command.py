"""`check` on programs that misbehave."""

import json
import shlex
import subprocess
import sys
import time

import pytest

LOOP = """
import json, math, os, subprocess, sys, time
def reply(**fields): print(json.dumps(fields), flush=True)
memory = {}
for line in sys.stdin:
    request = json.loads(line)
    a, b = request.get("a"), request.get("b")
"""
ONE_CASE = "--only=euclidean/length-3"
RIGHT = "reply(result=math.dist(a, b))"
NEVER = "time.sleep(600)"
CHILD = f"subprocess.Popen([sys.executable, '-c', 'import time; {NEVER}'])"


def port(body):
    """A command that runs one line of Python for each request."""
    return ["--", sys.executable, "-S", "-c", f"{LOOP}    {body}"]


def ends(pid):
    for _ in range(100):
        state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True).stdout
        if state.strip()[:1] in (b"", b"Z"):
            return True
        time.sleep(0.1)
    return False


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("sys.exit('out of cheese')", ["exited with status 1", "out of cheese"]),
        ("os.kill(os.getpid(), 9)", ["killed by signal 9"]),
        (f"{CHILD}; sys.exit(3)", ["exited with status 3"]),
        ("print('ready', flush=True)", ["not JSON: 'ready'"]),
        ("os.write(1, b'\\xff\\xfe\\x00\\n')", ["not JSON"]),
        ("print('[' * 10**5, flush=True)", ["not JSON"]),
        ("print(5, flush=True)", ['no "result"']),
        ("os.write(1, b'{\"result\": 1}\\n' * 2)", ["more output follows"]),
        ("while True: os.write(1, b'x' * 4096)", ["flood"]),
        ("reply(result=math.nan)", ["result is NaN"]),
        ("reply(result=10**400)", ["result is 1000"]),
        ("reply(error='no')", ["valid input was refused"]),
        ("reply(unsupported=True)", ["supports nothing"]),
    ],
)
def test_misbehaviour_is_a_clear_finding(check, body, words):
    done = check(ONE_CASE, *port(body))
    assert (done.returncode, done.stderr) == (1, "")
    assert all(word in done.stdout for word in words), done.stdout


@pytest.mark.parametrize(
    "body",
    [
        f"os.write(2, b'x' * 10**6); {RIGHT}",
        "reply(result=math.dist(a, b), error=None, unsupported=False, took=1)",
        "print(json.dumps({'result': math.dist(a, b)}), end='\\r\\n', flush=True)",
        f"{RIGHT}; {NEVER}",
    ],
)
def test_harmless_habits_pass(check, body):
    assert check(ONE_CASE, *port(body)).returncode == 0


def test_a_hang_on_the_first_request_suggests_flushing(check):
    done = check("--timeout=0.5", *port("sys.stdout.write('{}')"))
    assert done.returncode == 1
    assert "flush" in done.stdout.splitlines()[-1]


def test_a_port_that_never_reads_cannot_block_us(check):
    done = check("--timeout=0.5", "--only=knn/rows-4099", "--", "sleep", "600")
    assert "no reply within the timeout of 0.5 s" in done.stdout


def test_a_port_that_keeps_crashing_is_given_up_on(check):
    report = json.loads(check("--json", "--", "false").stdout)
    assert len(report["wrong"]) == 10
    assert "broke down" in report["stopped"]


def test_a_crash_on_invalid_input_is_no_refusal(check):
    arguments = ["--only=euclidean/invalid-first-longer", *port(RIGHT)]
    assert check(*arguments).returncode == 0
    strict = check("--strict", "--json", *arguments)
    assert (strict.returncode, json.loads(strict.stdout)["counts"]["euclidean"]["lenient"]) == (
        1,
        1,
    )


@pytest.mark.parametrize("then", [RIGHT, NEVER, f"os.kill(os.getppid(), 15); {NEVER}"])
def test_no_child_is_left_running(check, tmp_path, then):
    """After a pass, after a hang, and after `check` itself is told to end."""
    pids = tmp_path / "pids"
    note = f"open({str(pids)!r}, 'w').write('%d %d' % (os.getpid(), {CHILD}.pid))"
    check("--timeout=3", ONE_CASE, *port(f"{note}; {then}"))
    assert [ends(pid) for pid in pids.read_text().split()] == [True, True]


def replayed(check, finding):
    words = shlex.split(finding["replay"])
    return check(*words[words.index("check") + 1 :])


def test_a_fault_is_shrunk_named_and_replayable(check):
    done = check(
        "--json", "--only=euclidean/length-33", *port("reply(result=math.dist(a, b) ** 2)")
    )
    [finding] = json.loads(done.stdout)["findings"]
    [a], [b] = finding["request"]["a"], finding["request"]["b"]
    assert float(finding["right"]) == pytest.approx(abs(a - b))
    assert "take its root" in finding["mistake"]
    assert finding["problem"] in replayed(check, finding).stdout


def test_a_stale_cache_is_replayed_with_the_request_that_filled_it(check):
    stale = port("reply(result=memory.setdefault(len(a), math.dist(a, b)))")
    done = check("--json", "--only=euclidean/length-?", "--only=euclidean/integers", *stale)
    [finding] = json.loads(done.stdout)["findings"]
    assert len(finding["earlier"]) == 1
    assert replayed(check, finding).returncode == 1
    assert check("--request", json.dumps(finding["request"]), *stale).returncode == 0


def test_a_fault_too_large_to_paste_is_replayed_by_its_id(check):
    truncating = port("reply(result=math.dist(a[:1024], b[:1024]))")
    done = check("--json", "--seed=5", "--only=euclidean/length-1025", *truncating)
    [finding] = json.loads(done.stdout)["findings"]
    assert "WRONG euclidean/length-1025" in replayed(check, finding).stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "the port's command"),
        (["--", "./no-such-port"], "no-such-port"),
        (["--only=knm/*", "--", "cat"], "knm/*"),
        (["--skip=*", "--", "cat"], "nothing to check"),
        (["--timeout=nan", "--", "cat"], "--timeout"),
        (["--request={", "--", "cat"], "not JSON"),
        (["--request=[]", "--", "cat"], '"op"'),
    ],
)
def test_bad_usage_gets_one_message(check, arguments, words):
    done = check(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert words in done.stderr
