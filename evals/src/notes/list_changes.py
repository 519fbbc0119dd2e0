"""Prints each definition in the given files, with small changes that alter its meaning."""

import ast
import json
import sys

SWAPS = {
    ast.Add: ("+", "-"), ast.Sub: ("-", "+"), ast.Mult: ("*", "/"), ast.Div: ("/", "//"), ast.Mod: ("%", "*"),
    ast.Eq: ("==", "!="), ast.NotEq: ("!=", "=="), ast.Lt: ("<", "<="), ast.LtE: ("<=", "<"),
    ast.Gt: (">", ">="), ast.GtE: (">=", ">"), ast.Is: ("is", "=="), ast.IsNot: ("is not", "is"),
    ast.In: ("in", "not in"), ast.NotIn: ("not in", "in"), ast.And: ("and", "or"), ast.Or: ("or", "and"),
}
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def operands(node):
    if isinstance(node, ast.BinOp):
        return node.left, node.op, node.right
    if isinstance(node, ast.Compare):
        return node.left, node.ops[0], node.comparators[0]
    if isinstance(node, ast.BoolOp):
        return node.values[0], node.op, node.values[1]
    return None


def walk(node):
    """Leaves out docstrings, which are comments, and the insides of f-strings, whose places Python misreports."""
    yield node
    if isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        return
    for child in ast.iter_child_nodes(node):
        yield from walk(child)


def edits_of(node, lines):
    """Each as its kind, line, first and last byte, and new text."""
    if isinstance(node, (ast.Constant, ast.Name)) and node.lineno == node.end_lineno:
        place = node.lineno, node.col_offset, node.end_col_offset
        text = lines[node.lineno - 1][node.col_offset : node.end_col_offset].decode()
        if isinstance(node, ast.Name):
            yield "name", *place, text + "2"
        elif isinstance(node.value, bool) or node.value is None:
            yield "keyword", *place, str(not node.value)
        elif isinstance(node.value, (int, float)):
            yield "number", *place, str(node.value + 1)
        elif isinstance(node.value, str) and not text.endswith(('"""', "'''")):
            yield "string", *place, text[:-1] + " " + text[-1]

    if parts := operands(node):
        left, operator, right = parts
        old, new = SWAPS.get(type(operator), (None, None))
        gap = lines[right.lineno - 1][left.end_col_offset : right.col_offset].decode(errors="replace")
        if old and left.end_lineno == right.lineno and old in gap:
            yield "operator", right.lineno, left.end_col_offset, right.col_offset, gap.replace(old, new, 1)

    if isinstance(node, (ast.If, ast.For, ast.While, ast.With)) and len(node.body) > 1:
        last = node.body[-1]
        starts_line = not lines[last.lineno - 1][: last.col_offset].strip()
        if starts_line and last.lineno == last.end_lineno and not getattr(node, "orelse", None):
            yield "indentation", last.lineno, node.col_offset, last.col_offset, ""


def definitions_in(body, owner=""):
    for node in body:
        if isinstance(node, DEFINITIONS):
            yield owner + node.name, node
        if isinstance(node, ast.ClassDef):
            yield from definitions_in(node.body, f"{owner}{node.name}.")


def describe(path):
    with open(path, "rb") as file:
        source = file.read()
    lines = source.split(b"\n")
    for name, definition in definitions_in(ast.parse(source).body):
        changes = [
            {"kind": kind, "line": line, "text": (lines[line - 1][:start] + new.encode() + lines[line - 1][end:]).decode()}
            for node in walk(definition)
            for kind, line, start, end, new in edits_of(node, lines)
        ]
        start = min(node.lineno for node in [definition, *definition.decorator_list])
        yield {"path": path, "name": name, "start": start, "end": definition.end_lineno, "changes": changes}


json.dump([definition for path in sys.argv[1:] for definition in describe(path)], sys.stdout)
