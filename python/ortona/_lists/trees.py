"""Reading a tree of JSON whose shape is not to be trusted."""

from collections.abc import Mapping
from typing import Any

from ortona._lists.roster import ListError

Tree = Mapping[str, Any]


def branches(tree: Tree, key: str) -> list[Tree]:
    found = tree.get(key) or []
    if not isinstance(found, list) or not all(isinstance(it, dict) for it in found):
        raise ListError(f"its {key} are not a list of objects, as the builder writes them")
    return found


def text(tree: Tree, *keys: str) -> str:
    """Under the first of the keys that it has, without stray spaces."""
    found = next((tree[key] for key in keys if tree.get(key) is not None), "")
    return " ".join(str(found).split())
