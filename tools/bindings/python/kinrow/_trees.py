"""Games with their variations, comments, labels and tags."""

from __future__ import annotations

from typing import Any

from . import _library
from ._library import Json
from ._records import Source, query_file


def content_of(form: Json) -> bytes:
    """The file that an answer holds."""
    return bytes.fromhex(form["hex"]) if "hex" in form else f"{form['text']}\n".encode()


def read_trees(source: Source, game: str | None = None, *, encoding: str | None = None,
               skip_bad: bool = False) -> list[dict[str, Any]]:
    """The trees of a file in any format that `kinrow convert` reads, with the keys of its JSON.

    A tree has `game` and `nodes`, the first of which is the root. A node has its `parent`'s index,
    and those of `move`, `side`, `comment`, `labels`, `marks`, `offers`, `swap` and `tags` that
    apply.
    """
    request = {"game": game, "encoding": encoding, "trees": True}
    return [record["tree"] for record in query_file("records", request, source, skip_bad)["games"]]


def write_tree(tree: dict[str, Any], to: str = "sgf") -> bytes:
    """A tree as a file in any format that `kinrow convert` writes."""
    return content_of(_library.query("write-tree", {"to": to}, _library.encode(tree)))
