"""Short cuts through Jinja's generality where it costs most. They change nothing that it prints."""

from collections.abc import Mapping
from functools import lru_cache
from types import FunctionType, MethodType
from typing import Any

import jinja2
from flask import templating
from jinja2 import compiler, nodes, runtime
from jinja2.environment import TemplateModule
from markupsafe import Markup, escape

from companion.play.messages import Message

# Pages print the same few short texts again and again.
SHORT = 200


@lru_cache(maxsize=4096)
def _escaped(text: str) -> str:
    return str(escape(text))


class Context(runtime.Context):
    def printed(self, value: Any) -> str:
        """Escaped, as every value must be. A template prints a message like any other value."""
        if type(value) is Message:
            value = self.parent["word"](value)
        if type(value) is str and len(value) < SHORT:
            return _escaped(value)
        if type(value) is Markup:
            return value
        return str(value) if type(value) is int else escape(value)

    def call(self, called: Any, /, *args: Any, **kwargs: Any) -> Any:
        """Jinja asks every callee in several ways what it wants passed."""
        if type(called) is runtime.Macro:
            if not kwargs and len(args) == len(called.arguments) and not _takes_more(called):
                return Markup(called._func(*args))
            args = self.eval_ctx, *args
        elif type(called) not in (FunctionType, MethodType) or hasattr(called, "jinja_pass_arg"):
            return super().call(called, *args, **kwargs)
        kwargs.pop("_block_vars", None)
        kwargs.pop("_loop_vars", None)
        return called(*args, **kwargs)


def _takes_more(macro: runtime.Macro) -> bool:
    return macro.caller or macro.catch_kwargs or macro.catch_varargs


class CodeGenerator(compiler.CodeGenerator):
    def _output_child_pre(self, node: nodes.Expr, frame: compiler.Frame, finalize: Any) -> None:
        self.write("context.printed(" if frame.eval_ctx.autoescape else "str(")

    def _output_child_post(self, node: nodes.Expr, frame: compiler.Frame, finalize: Any) -> None:
        self.write(")")

    def visit_Call(self, node: nodes.Call, frame: compiler.Frame, forward_caller: bool = False) -> None:  # noqa: N802
        """Only a function that is passed the context could read a loop's variables, and none of ours does."""
        plain = frame.copy()
        plain.loop_frame = plain.block_frame = False
        super().visit_Call(node, plain, forward_caller=forward_caller)


class Template(jinja2.Template):
    def make_module(
        self, vars: dict[str, Any] | None = None, shared: bool = False, locals: Mapping[str, Any] | None = None
    ) -> TemplateModule:
        """A file of macros is run once a rendering, however many files import it."""
        imported: dict[Template, TemplateModule] = (vars or {}).get("imported", {})
        if self not in imported:
            imported[self] = super().make_module(vars, shared, locals)
        return imported[self]


class Environment(templating.Environment):
    code_generator_class = CodeGenerator
    context_class = Context
    template_class = Template
