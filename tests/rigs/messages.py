"""Every English text that a person can be shown, from the Python, templates and modules."""

import ast
import re
from functools import cache
from pathlib import Path

import onematch
from onematch import cli

ROOT = Path(onematch.__file__).parent
_CALL = re.compile(r"""\bt\(\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')""")
_ERROR = re.compile(r"^class (\w+)\(InputError\)", re.MULTILINE)


@cache
def english():
    found = []
    sources = [path.read_text() for path in sorted(ROOT.rglob("*.py"))]
    makers = {"Text", "InputError", *_ERROR.findall("".join(sources))}
    for source in sources:
        calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: call.lineno):
            if getattr(call.func, "id", "") in makers and isinstance(call.args[0], ast.Constant):
                found.append(call.args[0].value)
    for path in sorted([*ROOT.rglob("*.html"), *ROOT.rglob("*.js")]):
        found += [double or single for double, single in _CALL.findall(path.read_text())]
    for command in (cli.onematch, *(cli.onematch.get_command(None, n) for n in cli._COMMANDS)):
        found += [cli.help_text(getattr(part, "help", "")) for part in (command, *command.params)]
    worded = (text for text in dict.fromkeys(found) if re.sub(r"{\w+}", "", text).strip())
    return [text for text in worded if text != "Show the version and exit."]
