"""Prints the named calls in each Python file under a folder, at language-server positions."""

import ast
import json
import pathlib
import sys


def calls_in(source):
    lines = source.splitlines()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, (ast.Name, ast.Attribute)):
            callee = node.func
            line = callee.end_lineno - 1
            # The parser counts UTF-8 bytes, and language servers count UTF-16 units.
            through_name = lines[line][: callee.end_col_offset].decode()
            last_character = len(through_name.encode("utf-16-le")) // 2 - 1
            yield {
                "name": callee.id if isinstance(callee, ast.Name) else callee.attr,
                "position": {"line": line, "character": last_character},
            }


files = sorted(pathlib.Path(sys.argv[1]).rglob("*.py"))
json.dump({str(file): list(calls_in(file.read_bytes())) for file in files}, sys.stdout)
