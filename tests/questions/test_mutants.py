"""Wrong answers made mechanically from the model answers all fail. `pytest -s` shows the counts."""

import ast
import copy
import warnings
from collections import Counter

import numpy as np

from tests.questions.assignments import EXERCISES

OPERATORS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.Pow: ast.Mult,
    ast.BitAnd: ast.BitOr,
}
COMPARISONS = {
    ast.Lt: (ast.Gt, ast.LtE),
    ast.LtE: (ast.GtE, ast.Lt),
    ast.Gt: (ast.Lt, ast.GtE),
    ast.GtE: (ast.LtE, ast.Gt),
    ast.Eq: (ast.NotEq,),
}
NAMES = {"mean": "sum", "sum": "mean", "median": "mean", "maximum": "minimum", "log": "log10"}
DROPPED = {"abs", "sqrt", "sort", "log", "exp"}

# Each of these changes only which of two equal values is taken, where two pieces meet.
EQUIVALENT_FUNCTIONS = {
    ("huber", "miss < delta"),
    ("lopsided-huber", "miss < delta"),
    ("lopsided-huber", "r <= 0"),
    ("pinball", "r >= 0"),
}


def replacements(node):
    """The small changes that can be made to one node."""
    match node:
        case ast.BinOp(left, op, right) if type(op) in OPERATORS:
            yield ast.BinOp(left, OPERATORS[type(op)](), right)
        case ast.Compare(left, [op], right):
            yield from (ast.Compare(left, [new()], right) for new in COMPARISONS[type(op)])
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Constant(int() | float() as value):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Attribute(value, name) if name in NAMES:
            yield ast.Attribute(value, NAMES[name], ast.Load())
        case ast.Call(ast.Attribute(attr=name) | ast.Name(name), [argument]) if name in DROPPED:
            yield argument


def mutants(source):
    """Each change, and the source with that change made."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        for new in replacements(node):
            yield ast.unparse(new), ast.unparse(copy.deepcopy(tree, {id(node): new}))


def verdict(exercise, change, source):
    try:
        if exercise.mark(source):
            return "refused by the check"
    except Exception:
        return "stopped by their own error"
    model, mutant = (exercise.answer(text)[exercise.name] for text in (exercise.model, source))
    if callable(model):
        same = (exercise.id, change) in EQUIVALENT_FUNCTIONS
    elif exercise.id == "mae-constant-without-e":
        same = np.abs(np.array([180, 200, 210, 220]) - mutant).mean() == 12.5
    else:
        same = np.allclose(mutant, model, rtol=1e-12)
    return "equivalent" if same else f"PASSED: {exercise.id} with {change}: {mutant}"


def test_no_mutant_passes_unless_it_is_equivalent(capsys):
    with warnings.catch_warnings(action="ignore"):
        verdicts = Counter(
            verdict(exercise, *mutant)
            for exercise in EXERCISES
            for mutant in mutants(exercise.model)
        )
    capsys.readouterr()
    print(dict(verdicts))
    assert [verdict for verdict in verdicts if verdict.startswith("PASSED")] == []
    assert verdicts["refused by the check"] > 5 * len(EXERCISES)
