"""Where the folders that ship with the package are."""

from pathlib import Path

PACKAGE = Path(__file__).parent


def shipped_folder(path_in_clone: str) -> Path:
    """Find `data` or `tests/laws`: inside an installed package, else in the clone around it."""
    installed = PACKAGE / Path(path_in_clone).name
    return installed if installed.is_dir() else PACKAGE.parent / path_in_clone
