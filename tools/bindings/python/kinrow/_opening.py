"""Opening rules."""

from __future__ import annotations

from typing import Any

from . import _library
from ._answers import Side
from ._board import Board


class Opening:
    """The beginning of a game under an opening rule, and its referee.

    Args:
        rule: pro, longpro, swap, swap2, rif, yamaguchi, soosyrv8 or taraguchi10.
        steps: Words such as "h8 h9 i9 swap g7 count=2 stay offer=i7,j8 i7".
        game: By default renju or standard, as the rule is played.
    """

    def __init__(self, rule: str, steps: str = "", game: str | None = None) -> None:
        self._form = _library.query("opening", {"opening-rule": rule, "steps": steps, "game": game})

    def play(self, action: str) -> None:
        """Takes a step. One that the rule does not allow raises ValueError, and changes nothing."""
        request = {**self.request(), "steps": f"{self.steps} {action}"}
        self._form = _library.query("opening", request)

    @property
    def steps(self) -> str:
        words: str = self._form["steps"]
        return words

    @property
    def step(self) -> dict[str, Any] | None:
        """The next one, with `kind`, `by_opener`, `text`, `cells` and `words`; None at the end."""
        step: dict[str, Any] | None = self._form["step"]
        return step

    @property
    def opener(self) -> Side:
        """The colour that the player who began now holds."""
        side: Side = self._form["opener"]
        return side

    @property
    def name(self) -> str | None:
        """That of a Renju opening, such as "Kagetsu (D4)"."""
        return self._form.get("opening")

    def board(self) -> Board:
        """The stones so far."""
        return Board(self._form["game"], " ".join(["startpos", "moves", *self._form["moves"]]))

    def request(self) -> dict[str, str]:
        """The keys that name this opening in a request of the C API."""
        return {"opening-rule": self._form["rule"], "steps": self.steps, "game": self._form["game"]}
