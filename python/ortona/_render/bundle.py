"""The page's styles and modules, inside a page that needs no other file."""

import base64
import json
import re
from pathlib import Path

FILES = Path(__file__).parents[1] / "_web" / "page"

_IMPORT = re.compile(r'from "\./(\w+)\.js"')


def read(name: str) -> str:
    return (FILES / name).read_text(encoding="utf-8")


def head(module: str, styles: list[str]) -> str:
    """After it, a script can import `module` by that name."""
    sources: dict[str, str] = {}
    wanted = [module]
    while wanted:
        if (name := wanted.pop()) not in sources:
            source = read(f"{name}.js")
            wanted += _IMPORT.findall(source)
            code = _IMPORT.sub(r'from "\1"', source).encode()
            sources[name] = f"data:text/javascript;base64,{base64.b64encode(code).decode()}"
    style, imports = "".join(map(read, styles)), inline({"imports": sources})
    return f'<style>{style}</style><script type="importmap">{imports}</script>'


def inline(data: object) -> str:
    """JSON in which nothing can end a script element."""
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
