#!/usr/bin/env python3
"""Compares where Chunkscope cuts source code with the definitions that tree-sitter finds.

    pip install tree-sitter tree-sitter-{python,javascript,typescript,java,c,cpp,c-sharp,go,rust}
    tests/bench/source_code.py FOLDER...

For each language it samples files under the folders, and prints the share of the functions that fit and stay whole,
and the share of the chunks inside a class that name it in their context.
"""

import argparse
import importlib
import json
import random
import subprocess
from collections import defaultdict
from pathlib import Path

import tree_sitter

GRAMMARS = {
    ".py": ("python", "language"),
    ".js": ("javascript", "language"),
    ".ts": ("typescript", "language_typescript"),
    ".java": ("java", "language"),
    ".c": ("c", "language"),
    ".cpp": ("cpp", "language"),
    ".cs": ("c_sharp", "language"),
    ".go": ("go", "language"),
    ".rs": ("rust", "language"),
}
FUNCTIONS = {"function_definition", "function_declaration", "method_definition", "method_declaration", "function_item"}
CLASSES = {"class_definition", "class_declaration", "class_specifier", "interface_declaration", "trait_item"}
# In characters. A function counts as fitting if it leaves room for its context.
SIZE, FITTING = 1200, 900


def nodes(root):
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        waiting.extend(node.children)


def judge(program, file, parser):
    """Whether each function is whole, and whether each chunk inside a class names it."""
    code = file.read_bytes()
    root = parser.parse(code).root_node
    if not code.isascii() or root.has_error:
        return [], []
    options = ["--clean", "none", "--unit", "chars", "--size", str(SIZE), "--overlap", "0"]
    run = subprocess.run([program, "chunk", file, *options], capture_output=True, text=True, check=False)
    chunks = [json.loads(line) for line in run.stdout.split("\n") if line]
    whole, named = [], []
    for node in nodes(root):
        if node.type in FUNCTIONS and node.end_byte - node.start_byte <= FITTING:
            whole.append(any(c["char_start"] <= node.start_byte and node.end_byte <= c["char_end"] for c in chunks))
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if node.type in CLASSES and name and body:
            inside = [c for c in chunks if body.start_byte < c["char_start"] < body.end_byte]
            named += [name.text.decode() in c["context"] for c in inside]
    return whole, named


def share(marks):
    return f"{sum(marks) / len(marks):.1%} of {len(marks)}" if marks else "none"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--program", default="build/bin/chunkscope-cli")
    parser.add_argument("--files", type=int, default=40, help="for each language")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    found = defaultdict(list)
    for folder in options.folders:
        for file in sorted(folder.rglob("*")):
            if file.suffix in GRAMMARS and file.is_file() and 3_000 < file.stat().st_size < 100_000:
                found[file.suffix].append(file)
    for ending, files in sorted(found.items()):
        module, function = GRAMMARS[ending]
        grammar = getattr(importlib.import_module("tree_sitter_" + module), function)()
        reader = tree_sitter.Parser(tree_sitter.Language(grammar))
        whole, named = [], []
        for file in random.Random(options.seed).sample(files, min(options.files, len(files))):
            own_whole, own_named = judge(options.program, file, reader)
            if not all(own_whole + own_named):
                print(f"  {file}: {own_whole.count(False)} functions cut, {own_named.count(False)} classes unnamed")
            whole += own_whole
            named += own_named
        print(f"{module}: {share(whole)} functions whole, {share(named)} chunks name their class")


if __name__ == "__main__":
    main()
