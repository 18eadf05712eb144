"""A MkDocs hook that makes the links of a checkout work on the site too.

Pages link to each other and to other files by their paths in the repository. Each linked file or
folder outside docs/ gets a page on the site, and the links are pointed at those pages. A link to
nothing is left alone, for MkDocs to report.
"""

import json
import posixpath
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

_ROOT = Path(__file__).resolve().parents[2]
_DOCS = _ROOT / "docs"
_TOP_PAGES = {
    _ROOT / "README.md": "index.md",
    _ROOT / "CHANGELOG.md": "changelog.md",
    _ROOT / "CONTRIBUTING.md": "contributing.md",
}
_LANGUAGES = {".cc": "cpp", ".h": "cpp", ".py": "python", ".toml": "toml", ".sh": "sh"}
_SHOWN_AS_TEXT = {*_LANGUAGES, ".cmake", ".ipynb", ".txt", ".yml", ""}
# Code is matched too, so that a `table[i](x)` in it is not taken for a link.
_CODE_OR_LINK = re.compile(r"^(`{3,}).*?^\1|`[^`]*`|\]\((?P<path>[^)#:\s]+)(?=[)#])", re.M | re.S)
_UNSEARCHED = "---\nsearch:\n  exclude: true\n---\n"


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Adds the pages at the top of the repository, and whatever any page links to."""
    pending = [*(_DOCS / page.src_uri for page in files.documentation_pages()), *_TOP_PAGES]
    done = set()
    while pending:
        path = pending.pop()
        if path in done:
            continue
        done.add(path)
        uri = _uri(path)
        file = files.get_file_from_path(uri)
        if file is None:
            file = File.generated(config, uri, abs_src_path=str(path))
            if path not in _TOP_PAGES:
                file.inclusion = InclusionLevel.NOT_IN_NAV
            files.append(file)
        if file.is_documentation_page():
            file.content_string, linked = _relinked(path)
            pending += linked
    return files


def _uri(path: Path) -> str:
    """Where a file or folder of the repository is on the site."""
    if path in _TOP_PAGES:
        return _TOP_PAGES[path]
    if path.is_relative_to(_DOCS) and path.is_file():
        return path.relative_to(_DOCS).as_posix()
    # MkDocs leaves out names that start with a dot.
    uri = f"repository/{path.relative_to(_ROOT).as_posix()}".replace("/.", "/_")
    return f"{uri}.md" if path.is_dir() or path.suffix in _SHOWN_AS_TEXT else uri


def _relinked(path: Path) -> tuple[str, list[Path]]:
    """The page for a path, with its links as the site needs them, and what they lead to."""
    linked = []

    def relink(match: re.Match[str]) -> str:
        if match["path"] is None:
            return match[0]
        target = (path.parent / match["path"]).resolve()
        if not target.exists() or not target.is_relative_to(_ROOT):
            return match[0]
        linked.append(target)
        return "](" + posixpath.relpath(f"/{_uri(target)}", posixpath.dirname(f"/{_uri(path)}"))

    return _CODE_OR_LINK.sub(relink, _markdown(path)), linked


def _markdown(path: Path) -> str:
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    title = f"{_UNSEARCHED}# `{path.relative_to(_ROOT).as_posix()}`\n\n"
    if path.is_dir():
        names = sorted(it.name for it in path.iterdir() if it.name != "__pycache__")
        return title + "\n".join(f"- [`{name}`]({path.name}/{name})" for name in names)
    text = path.read_text(encoding="utf-8")
    if path.suffix != ".ipynb":
        return title + _fenced(text, _LANGUAGES.get(path.suffix, "text"))
    cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(text)["cells"]]
    return "\n\n".join(_fenced(it, "python") if kind == "code" else it for kind, it in cells)


def _fenced(code: str, language: str) -> str:
    return f"````{language}\n{code.rstrip()}\n````\n"
