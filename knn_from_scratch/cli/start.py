"""`start`: write the course into a folder, or grade the work in one."""

import argparse
import json
from pathlib import Path

EXAMPLES = """examples:
  %(prog)s my_course
  %(prog)s handed_in/ada --grade > ada.json"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    parser.add_argument("folder", metavar="DIR", type=Path, help="no file in it is overwritten")
    parser.add_argument(
        "--grade",
        action="store_true",
        help="write nothing: run DIR/my_knn against untouched laws, and print the verdicts as JSON",
    )
    parser.add_argument("--stretch", action="store_true", help="grade by the stricter laws too")


def run(arguments: argparse.Namespace) -> int:
    from ..course.folder import grade, start  # --help has no need of the chapters.

    if arguments.grade:
        report = grade(arguments.folder, stretch=arguments.stretch)
        print(json.dumps(report, indent=2, ensure_ascii=False))
        return 0 if report["right"] == report["total"] else 1
    if arguments.stretch:
        raise ValueError("--stretch goes with --grade; a student runs `pytest --stretch`")

    for name in start(arguments.folder):
        print(f"Kept your {name}")
    print(f"The course is in {arguments.folder}, and README.md there is its guide.")
    print("To begin, go to that folder and run:\n")
    print("    python -m pip install pytest hypothesis\n    pytest")
    return 0
