import ast
from itertools import pairwise
from pathlib import Path

import rules


def test_each_public_name_has_a_docstring():
    lacking = []
    for package in (rules, rules.notation, rules.two_d10, rules.ventura):
        for path in Path(package.__file__).parent.glob("*.py"):
            for node, following in pairwise([*ast.parse(path.read_text("utf-8")).body, None]):
                if isinstance(node, ast.FunctionDef | ast.ClassDef):
                    lacking += [node.name] * (node.name in package.__all__ and not ast.get_docstring(node))
                elif (
                    isinstance(node, ast.Assign) and (name := ast.unparse(node.targets[0])) in package.__all__
                ):
                    lacking += [name] * (not isinstance(following, ast.Expr))
    assert lacking == []
