"""pytest's side of the course: which laws run, and the closing summary."""

import json
from pathlib import Path
from typing import Any

import pytest
from hypothesis import HealthCheck, Phase, settings

from .symptoms import CHAPTERS, QUESTIONS
from .trial import Law
from .tutor import Tutor, Verdict

EXAMPLES = 15  # For each law. Those that pin down a whole answer take four times as many.
COLOURS = {"right": "green", "wrong": "red", "to do": "yellow", "waiting": "yellow"}


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--stretch", action="store_true", help="add the stricter laws")
    parser.addoption("--seed", type=int, default=0, help="try the laws on other inputs")
    parser.addoption("--report", type=Path, metavar="FILE", help="write the verdicts as JSON")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "about(function, using): the function that a law judges")
    config.addinivalue_line("markers", "stretch: a law that runs only with --stretch")
    # Nothing may depend on the clock or on earlier runs, or the verdict could change with them.
    settings.register_profile(
        "course",
        max_examples=EXAMPLES,
        deadline=None,
        database=None,
        phases=[Phase.generate, Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("course")
    # Blame needs the laws of every chapter, so `pytest my_knn/ols.py` becomes `pytest -k ols`.
    named = {Path(arg).stem.removeprefix("test_") for arg in config.args} & set(CHAPTERS)
    config.option.keyword = config.option.keyword or " or ".join(named)
    if named or config.args_source is not pytest.Config.ArgsSource.ARGS:
        config.args = [str(config.rootpath / "laws")]
    config.pluginmanager.register(Lesson(Tutor(config.option.seed)))


class Lesson:
    """One run of pytest."""

    def __init__(self, tutor: Tutor) -> None:
        self.tutor = tutor
        self.subjects: dict[pytest.Item, str] = {}
        self.verdicts: dict[str, Verdict] = {}

    @pytest.hookimpl(tryfirst=True)  # Before -k, since blame may need a law that -k leaves out.
    def pytest_collection_modifyitems(self, config: pytest.Config, items: list[Any]) -> None:
        laws = [item for item in items if item.get_closest_marker("about")]
        for name in QUESTIONS:
            for item in laws:
                if _subject(item) == name and (config.option.stretch or not _law(item).stretch):
                    self.tutor.laws[name].append(_law(item))
                    self.subjects[item] = name
                    item.extra_keyword_matches.add(name)
        items[:] = [*self.subjects, *(item for item in items if item not in laws)]

    def pytest_runtest_setup(self, item: pytest.Function) -> None:
        if item in self.subjects:  # The tutor brings the chapters, so pytest need not find them.
            item.funcargs.update(dict.fromkeys(CHAPTERS))

    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> bool | None:
        if (name := self.subjects.get(pyfuncitem)) is None:
            return None
        if name not in self.verdicts:
            try:
                self.verdicts[name] = self.tutor.verdict(name)
            except Exception as error:  # The student's own errors never get this far.
                pytest.exit(f"the laws of {name} could not be tried: {error!r}", returncode=3)
        verdict = self.verdicts[name]
        if verdict.law == pyfuncitem.originalname:
            pytest.fail(str(verdict.message), pytrace=False)
        if (name, pyfuncitem.originalname) not in self.tutor.kept:
            pytest.skip(f"not reached: {name}")
        return True

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        right = sum(verdict.status == "right" for verdict in self.verdicts.values())
        if right < len(self.verdicts) and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED
        if session.config.option.report and self.verdicts:
            functions = {name: verdict._asdict() for name, verdict in self.verdicts.items()}
            report = {"right": right, "total": len(functions), "functions": functions}
            session.config.option.report.write_text(json.dumps(report, indent=2))

    def pytest_terminal_summary(self, terminalreporter: Any, config: pytest.Config) -> None:
        if not self.verdicts:
            return
        out, shown = terminalreporter, set()
        for name, verdict in self.verdicts.items():
            if verdict.message and verdict.message not in shown:  # A syntax error is told once.
                shown.add(verdict.message)
                out.section(name, red=True)
                out.line(verdict.message)
        out.section("progress")
        for chapter, functions in CHAPTERS.items():
            tried = {f: v for f in functions if (v := self.verdicts.get(f"{chapter}.{f}"))}
            if tried:
                right = sum(verdict.status == "right" for verdict in tried.values())
                out.line(f"{chapter}: {right} of {len(functions)} right", bold=True)
            for function, verdict in tried.items():
                status = " for ".join(filter(None, [verdict.status, verdict.waiting_for]))
                out.line(f"  {function:<19}{status}", **{COLOURS[verdict.status]: True})
        out.line("")
        out.line(f"Next: {self._next_step(config.option.stretch)}", bold=True)

    def _next_step(self, stretch: bool) -> str:
        for name, verdict in self.verdicts.items():
            if verdict.status != "right":
                name = verdict.waiting_for or name
                chapter, function = name.split(".")
                task = "write" if self.tutor.verdict(name).status == "to do" else "mend"
                command = f"pytest -k {chapter}" + " --stretch" * stretch
                return f"{task} {function} in my_knn/{chapter}.py, then run `{command}`."
        if len(self.verdicts) < len(QUESTIONS):
            return "these are right. Run `pytest` to see what is left."
        return "nothing. Every law holds." if stretch else "all right! Try `pytest --stretch`."


def _subject(item: Any) -> str:
    return f"{item.path.stem.removeprefix('test_')}.{item.get_closest_marker('about').args[0]}"


def _law(item: Any) -> Law:
    return Law(
        name=item.originalname,
        test=item.obj,
        parameters=item.callspec.params if hasattr(item, "callspec") else {},
        chapters=[name for name in item.fixturenames if name in CHAPTERS],
        using=item.get_closest_marker("about").kwargs.get("using", []),
        stretch=bool(item.get_closest_marker("stretch")),
    )
