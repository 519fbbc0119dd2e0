"""Prints what the Python files under a folder declare, and where those names are written."""

import ast
import json
import pathlib
import re
import sys

from list_calls import position_of

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def definition_start(node, lines):
    """The line and the byte at which the name of a def or a class starts."""
    keyword = re.compile(rb"(async\s+)?(def|class)\s+").match(lines[node.lineno - 1], node.col_offset)
    return node.lineno, keyword.end()


def attribute_start(node):
    return node.end_lineno, node.end_col_offset - len(node.attr.encode())


def declarations_in(node, lines, owner=""):
    """Yields the kind, qualified name and start of each definition or assignment in a module or a class."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.ClassDef):
            yield "type", owner + child.name, definition_start(child, lines)
            yield from declarations_in(child, lines, f"{owner}{child.name}.")
        elif isinstance(child, FUNCTIONS):
            yield "function", owner + child.name, definition_start(child, lines)
            for target in ast.walk(child) if owner else []:
                is_set = isinstance(target, ast.Attribute) and isinstance(target.ctx, ast.Store)
                if is_set and isinstance(target.value, ast.Name) and target.value.id == "self":
                    yield "field", owner + target.attr, attribute_start(target)
        elif isinstance(child, (ast.Assign, ast.AnnAssign)):
            for target in ast.walk(child):
                if isinstance(target, ast.Name) and isinstance(target.ctx, ast.Store) and is_target(target, child):
                    yield "field" if owner else "constant", owner + target.id, (target.lineno, target.col_offset)
        elif not isinstance(child, ast.expr):
            yield from declarations_in(child, lines, owner)


def is_target(name, assignment):
    """A comprehension on the right side stores names too."""
    targets = getattr(assignment, "targets", None) or [assignment.target]
    return any(name in ast.walk(target) for target in targets)


def names_in(tree):
    """Yields each name that is written, with its start and whether it is called."""
    called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            yield node.id, (node.lineno, node.col_offset), node in called
        elif isinstance(node, ast.Attribute):
            yield node.attr, attribute_start(node), node in called
        elif isinstance(node, ast.keyword) and node.arg:
            yield node.arg, (node.lineno, node.col_offset), False
        elif isinstance(node, ast.alias):
            yield node.name, (node.lineno, node.col_offset), False
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node.lineno == node.end_lineno:
            # Pyright follows a name in a string only where it is an annotation, a typed key or in __all__.
            if re.fullmatch(r"[\w.]+([\[|][\w.\[\], |]*| \|[\w.\[\], |]*)?", node.value, re.ASCII):
                for word in re.finditer(r"\w+", node.value):
                    yield word[0], (node.lineno, node.col_offset + 1 + word.start()), False


def main():
    declarations, names = [], {}
    for file in sorted(pathlib.Path(sys.argv[1]).rglob("*.py")):
        source = file.read_bytes()
        lines = source.splitlines()
        try:
            tree = ast.parse(source)
        except SyntaxError:
            print(f"Left out {file}, which this Python cannot parse", file=sys.stderr)
            continue
        for kind, name, start in declarations_in(tree, lines):
            declarations.append({"file": str(file), "name": name, "kind": kind, "position": position_of(lines, *start)})
        names[str(file)] = [
            {"name": name, "isCall": is_call, "position": position_of(lines, *start)}
            for name, start, is_call in names_in(tree)
            # Before Python 3.12, the positions inside some f-strings are wrong.
            if lines[start[0] - 1].startswith(name.encode(), start[1])
        ]

    declared = {each["name"].rpartition(".")[2] for each in declarations}
    wanted = {file: [each for each in found if each["name"] in declared] for file, found in names.items()}
    json.dump({"declarations": declarations, "names": wanted}, sys.stdout)


main()
