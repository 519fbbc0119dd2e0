"""Reads {"texts", "name"} as JSON, and prints each text's definitions, or null where it does not parse."""

import ast
import hashlib
import json
import sys
import warnings

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def definitions_in(body, owner=""):
    for node in body:
        if isinstance(node, DEFINITIONS):
            yield owner + node.name, node
        if isinstance(node, ast.ClassDef):
            yield from definitions_in(node.body, f"{owner}{node.name}.")


def shape(node):
    """The tree without docstrings, which are comments, and without the prefix u, which means nothing."""
    if isinstance(node, list):
        return [shape(each) for each in node if not is_docstring(each)]
    if isinstance(node, ast.AST):
        return type(node).__name__, [shape(value) for field, value in ast.iter_fields(node) if field != "kind"]
    return node


def is_docstring(node):
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)


def describe(name, node):
    unnamed = [shape(value) for field, value in ast.iter_fields(node) if field != "name"]
    digest = hashlib.sha1(ascii([type(node).__name__, unnamed]).encode()).hexdigest()
    start = min(each.lineno for each in [node, *node.decorator_list])
    return {"name": name, "digest": digest, "start": start, "end": node.end_lineno}


def read(text, wanted):
    try:
        tree = ast.parse(text)
    except (SyntaxError, ValueError):
        return None
    return [describe(name, node) for name, node in definitions_in(tree.body) if wanted in ("", name)]


warnings.simplefilter("ignore")
request = json.load(sys.stdin)
json.dump([read(text, request["name"]) for text in request["texts"]], sys.stdout)
