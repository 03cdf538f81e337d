"""Jinja's environment, made quicker for the many small regions that a push draws.

tests/webapp/render/test_environment.py compares what it draws with what Jinja's own would.
"""

import re
from collections.abc import MutableMapping
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

from jinja2 import Environment, Template, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context, Macro

from webapp.render import escaping
from webapp.render.reading_places import places_in

_FUNCTIONS = frozenset((FunctionType, MethodType, BuiltinFunctionType))
_INDENTATION = re.compile(r"(?<=\n)[ \n]+|(?<=^ ) +")


_PRINTERS = {"prose": "shown", "words": "as_words", "code": "escaped"}


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        self._places = places_in(node)
        super().visit_Template(node, frame)

    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:
        for child in node.nodes:
            if isinstance(child, nodes.TemplateData):
                child.data = _INDENTATION.sub("", child.data)
            # Jinja would make an `Undefined`, only to print it as nothing.
            elif isinstance(child, nodes.CondExpr) and child.expr2 is None:
                child.expr2 = nodes.Const("")
        super().visit_Output(node, frame)

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: CodeGenerator._FinalizeInfo) -> None:
        if frame.eval_ctx.autoescape and not frame.eval_ctx.volatile and finalize.src is None:
            self.write(f"environment.{_PRINTERS[self._places.get(id(node), 'code')]}(")
        else:
            super()._output_child_pre(node, frame, finalize)


class _Context(Context):
    def call(self, function: Any, /, *arguments: Any, **named: Any) -> Any:
        """Jinja searches everything that is called for a wish to be given the context. Most cannot have one."""
        kind = type(function)
        if kind is Macro:
            arguments = (self.eval_ctx, *arguments)
        elif kind not in _FUNCTIONS or hasattr(function, "jinja_pass_arg"):
            return super().call(function, *arguments, **named)
        if named:
            named.pop("_loop_vars", None)
            named.pop("_block_vars", None)
        return function(*arguments, **named)


class TemplateEnvironment(Environment):
    code_generator_class = _Compiler
    context_class = _Context
    escaped = staticmethod(escaping.escaped)
    shown = staticmethod(escaping.shown)
    as_words = staticmethod(escaping.as_words)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.filters.update(sample=escaping.sample, samples=lambda values: map(escaping.sample, values))
        self._by_name: dict[str | Template, Template] = {}

    def get_template(
        self, name: str | Template, parent: str | None = None, globals: MutableMapping[str, Any] | None = None
    ) -> Template:
        """Each import in a template asks for this at every render, and Jinja's own cache is slow to look in."""
        if globals or name not in self._by_name:
            self._by_name[name] = super().get_template(name, parent, globals)
        return self._by_name[name]

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Jinja reads `value.name` from a dict only after failing to find an attribute, which is slow."""
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        try:
            return getattr(obj, attribute)
        except AttributeError:
            return super().getattr(obj, attribute)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja chains a template's own globals to these, and copies the chain for every render. Ours have none."""
        return super().make_globals(d) if d else self.globals
