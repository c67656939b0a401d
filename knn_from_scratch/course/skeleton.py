"""A chapter with its bodies taken out: the question, the signatures, the formulas, the examples."""

import ast
from collections.abc import Collection

NOTE = (
    "# Any right answer passes. Ties, fractions and refusals as described here are for --stretch."
)


def skeleton(source: str, names: Collection[str]) -> str:
    """Keep the chapter's docstring, and each named function down to the end of its own."""
    module, lines = ast.parse(source), source.splitlines()
    functions = [f for f in module.body if isinstance(f, ast.FunctionDef) and f.name in names]
    signatures = [part for f in functions for part in (f.args, f.returns) if part]
    types = {node.id for s in signatures for node in ast.walk(s) if isinstance(node, ast.Name)}

    imports = []
    for node in module.body:
        if isinstance(node, ast.ImportFrom):
            of_a_chapter = node.level == 1 and not (node.module or "").startswith("_")
            node.names = [alias for alias in node.names if of_a_chapter or alias.name in types]
            imports += [ast.unparse(node)] if node.names else []

    opening = "\n".join([*lines[: module.body[0].end_lineno], "", NOTE, "", *imports])
    stubs = [
        "\n".join([*lines[f.lineno - 1 : f.body[0].end_lineno], "    raise NotImplementedError"])
        for f in functions
    ]
    return "\n\n\n".join([opening, *stubs]) + "\n"
