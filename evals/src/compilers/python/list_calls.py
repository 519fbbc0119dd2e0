"""Prints the named calls in each Python file under a folder, at language-server positions."""

import ast
import json
import pathlib
import sys


def position_of(lines, line_number, offset):
    """The parser counts UTF-8 bytes, and language servers count UTF-16 units."""
    before = lines[line_number - 1][:offset].decode()
    return {"line": line_number - 1, "character": len(before.encode("utf-16-le")) // 2}


def calls_in(source):
    lines = source.splitlines()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, (ast.Name, ast.Attribute)):
            callee = node.func
            end = position_of(lines, callee.end_lineno, callee.end_col_offset)
            yield {
                "name": callee.id if isinstance(callee, ast.Name) else callee.attr,
                "position": {**end, "character": end["character"] - 1},
            }


if __name__ == "__main__":
    files = sorted(pathlib.Path(sys.argv[1]).rglob("*.py"))
    json.dump({str(file): list(calls_in(file.read_bytes())) for file in files}, sys.stdout)
