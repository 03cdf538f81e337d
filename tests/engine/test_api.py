import ast
import inspect
from importlib import import_module

from engine import api


def documented(module):
    """The names that have a docstring. A constant's follows it."""
    body = ast.parse(inspect.getsource(module)).body
    for node, following in zip(body, [*body[1:], None], strict=True):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign) and isinstance(following, ast.Expr):
            yield ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target)


def test_every_name_that_a_game_may_import_has_a_docstring():
    imports = [node for node in ast.parse(inspect.getsource(api)).body if isinstance(node, ast.ImportFrom)]
    found = {name for node in imports for name in documented(import_module(node.module))}
    assert sorted(set(api.__all__) - found) == []
