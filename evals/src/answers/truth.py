"""Prints the right answers to the four orientation questions, worked out from Python's own syntax trees.

Usage: truth.py ROOT DEFINED CALLED OUTLINED CHANGED
"""

import ast
import json
import sys
from pathlib import Path

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
root = Path(sys.argv[1])
defined, called, outlined, changed = sys.argv[2:]


class Module:
    def __init__(self, file):
        self.path = file.relative_to(root).as_posix()
        parts = self.path.removesuffix(".py").split("/")
        self.package = parts[:-1]
        self.name = ".".join(self.package if parts[-1] == "__init__" else parts)
        self.tree = ast.parse(file.read_bytes())
        self.defines = {node.name for node in self.tree.body if isinstance(node, DEFINITIONS)}
        self.defines |= {
            target.id
            for node in self.tree.body
            if isinstance(node, ast.Assign)
            for target in node.targets
            if isinstance(target, ast.Name)
        }
        # Each imported name's module and member; a whole module has no member.
        self.binds = {}
        self.stars = []
        self.imports = set()
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    top = alias.name.split(".")[0]
                    self.binds[alias.asname or top] = (alias.name if alias.asname else top, None)
                    self.imports.add(alias.name)
            elif isinstance(node, ast.ImportFrom):
                above = self.package[: len(self.package) - node.level + 1] if node.level else []
                source = ".".join([*above, *filter(None, [node.module])])
                self.imports.add(source)
                for alias in node.names:
                    self.imports.add(f"{source}.{alias.name}")
                    if alias.name == "*":
                        self.stars.append(source)
                    else:
                        self.binds[alias.asname or alias.name] = (source, alias.name)


modules = {module.name: module for module in map(Module, sorted(root.rglob("*.py")))}
by_path = {module.path: module for module in modules.values()}


def member(owner, name, seen=()):
    """Follows `owner.name` through re-exports, to (module, name) or, for a module, (module, None)."""
    module = modules.get(owner)
    if module and (owner, name) not in seen:
        seen = (*seen, (owner, name))
        if name in module.defines:
            return owner, name
        if name in module.binds:
            source, inner = module.binds[name]
            return member(source, inner, seen) if inner else (source, None)
        for found in (member(star, name, seen) for star in module.stars):
            if found:
                return found
    return (f"{owner}.{name}", None) if f"{owner}.{name}" in modules else None


def meaning(module, node):
    if isinstance(node, ast.Name):
        return member(module.name, node.id)
    owner = meaning(module, node.value) if isinstance(node, ast.Attribute) else None
    return member(owner[0], node.attr) if owner and owner[1] is None else None


def definitions(name):
    return [
        {"path": module.path, "line": node.lineno}
        for module in modules.values()
        for node in ast.walk(module.tree)
        if isinstance(node, DEFINITIONS) and node.name == name
    ]


def outline(node):
    """Classes, functions and methods, but nothing inside a function."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, DEFINITIONS):
            yield {"name": child.name, "line": child.lineno}
        if not isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef)):
            yield from outline(child)


def uses(module, target):
    names = (node for node in ast.walk(module.tree) if isinstance(node, (ast.Name, ast.Attribute)))
    return target in module.imports or any((meaning(module, node) or [None])[0] == target for node in names)


def importers(target):
    """Every module that loads `target`, however indirectly."""
    found = {target}
    while more := {name for name, module in modules.items() if name not in found and module.imports & found}:
        found |= more
    return found


target = by_path[changed].name
json.dump(
    {
        "definitions": definitions(defined),
        "calledDefinitions": definitions(called),
        "calls": [
            {"path": module.path, "line": node.func.end_lineno}
            for module in modules.values()
            for node in ast.walk(module.tree)
            if isinstance(node, ast.Call) and (meaning(module, node.func) or [None, None])[1] == called
        ],
        "outline": list(outline(by_path[outlined].tree)),
        "direct": [module.path for module in modules.values() if module.name != target and uses(module, target)],
        "indirect": sorted(modules[name].path for name in importers(target)),
    },
    sys.stdout,
)
