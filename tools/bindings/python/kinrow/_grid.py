"""Boards as rows of numbers, top row first: 0 is empty, 1 is x and 2 is o."""

from __future__ import annotations

import re


def rows_of_fen(fen: str) -> list[list[int]]:
    picture = re.sub(r"\d+", lambda run: "." * int(run[0]), fen.split()[0])
    return [[".xo".index(cell) for cell in row] for row in picture.split("/")]
