"""Work a problem as a student would, who writes down each value to a few significant figures."""

import ast
import functools
import inspect

import numpy as np

from genmodels.exercises import practice
from genmodels.exercises.parts import Setting
from genmodels.exercises.tidying import tidied
from genmodels.exercises.variants import PROBLEMS


def rounded(value, figures):
    """Whole numbers, halves, and whatever is no number stay as they are."""
    if isinstance(value, float) and value % 0.5:
        return type(value)(f"{value:.{figures}g}")
    if isinstance(value, np.ndarray) and value.dtype == float and value.size < 20:
        return np.reshape([rounded(v, figures) for v in value.flat], value.shape)
    return value


class _Rounding(ast.NodeTransformer):
    def visit_BinOp(self, node):
        return ast.Call(ast.Name("_rounded", ast.Load()), [self.generic_visit(node)], [])

    visit_Call = visit_BinOp

    def visit_JoinedStr(self, node):
        return node  # the text is not working


@functools.cache
def with_rounding(function, figures):
    """The same function, with the result of every operation and of every call rounded."""
    tree = ast.parse(inspect.getsource(function))
    tree.body[0].decorator_list = []
    names = function.__globals__ | {"_rounded": lambda value: rounded(value, figures)}
    exec(compile(ast.fix_missing_locations(_Rounding().visit(tree)), "rounded", "exec"), names)
    return names[function.__name__]


def variant_and_state(name, seed):
    """A variant, and the state of the generator from which its numbers were drawn."""
    template, states = PROBLEMS[name], []

    def recorded(rng):
        states.append(rng.bit_generator.state)
        return template(rng)

    PROBLEMS[name] = recorded
    try:
        return practice(name, seed), states[-1]
    finally:
        PROBLEMS[name] = template


def passes_with_rounding(variant, state, figures):
    """Whether the judge accepts what the solution's own steps give with rounding.

    None if the rounding changes which question is drawn.
    """
    rng = np.random.default_rng(0)
    rng.bit_generator.state = state
    match with_rounding(PROBLEMS[variant.name], figures)(rng):
        case Setting(text, parts) if text == variant.setting:
            answers = [part.answer if part.kind == "number" else ... for part in parts]
        case question, answer, _, _ if tidied(question) == variant.question:
            answers = [answer]
        case _:
            return None
    results = zip(variant.results(answers), answers, strict=True)
    return all(result for result, given in results if given is not ...)
