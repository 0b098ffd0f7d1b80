#!/usr/bin/env python3
"""A starter bot for Connect Four and Reversi. Make choose() cleverer.

Try it:   plyground tournament check 'gtp:python3 bot.py'
Face it:  plyground connect4 play --o 'gtp:python3 bot.py'

Standard output belongs to the referee: print your own notes to sys.stderr.
"""

from __future__ import annotations

import random
import sys

EMPTY, BLACK, WHITE = 0, 1, -1
LINES = [(0, 1), (1, 0), (1, 1), (1, -1)]

Cell = tuple[int, int]


class Board:
    """A grid of cells, as (row, column) from (0, 0) at the top left."""

    def __init__(self, rows: int, cols: int) -> None:
        self.rows = rows
        self.cols = cols
        self.cells = {(row, col): EMPTY for row in range(rows) for col in range(cols)}

    def run(self, cell: Cell, down: int, right: int, side: int) -> list[Cell]:
        """The unbroken cells of `side` that lie next to `cell` in one direction."""
        found: list[Cell] = []
        while self.cells.get(cell := (cell[0] + down, cell[1] + right)) == side:
            found.append(cell)
        return found


class ConnectFour(Board):
    """A move is a column number, counted from 1."""

    def landing(self, col: int) -> Cell | None:
        """Where a coin in `col` comes to rest, unless the column is full."""
        column = ((row, col) for row in reversed(range(self.rows)))
        return next((cell for cell in column if self.cells[cell] == EMPTY), None)

    def makes_four(self, cell: Cell, side: int) -> bool:
        """Whether a coin of `side` in `cell` would win."""
        return any(
            len(self.run(cell, down, right, side) + self.run(cell, -down, -right, side)) >= 3
            for down, right in LINES
        )

    def play(self, side: int, move: str) -> None:
        """Drops a coin."""
        if cell := self.landing(int(move) - 1):
            self.cells[cell] = side

    def choose(self, side: int) -> str:
        """Wins if it can, blocks if it must, and otherwise keeps near the centre."""

        def worth(cell: Cell) -> tuple[bool, bool, float]:
            off_centre = abs(2 * cell[1] + 1 - self.cols) + 3 * random.random()
            return self.makes_four(cell, side), self.makes_four(cell, -side), -off_centre

        open_cells = [cell for col in range(self.cols) if (cell := self.landing(col))]
        return str(max(open_cells, key=worth)[1] + 1)


class Reversi(Board):
    """A move is a square such as f5, or pass."""

    def __init__(self, size: int) -> None:
        super().__init__(size, size)
        low, high = size // 2 - 1, size // 2
        self.cells[low, low] = self.cells[high, high] = WHITE
        self.cells[low, high] = self.cells[high, low] = BLACK

    def flips(self, cell: Cell, side: int) -> list[Cell]:
        """The disks that a disk of `side` in the empty `cell` would reverse."""
        found: list[Cell] = []
        for down, right in LINES + [(-down, -right) for down, right in LINES]:
            run = self.run(cell, down, right, -side)
            if run and self.cells.get((run[-1][0] + down, run[-1][1] + right)) == side:
                found += run
        return found

    def play(self, side: int, move: str) -> None:
        """Places a disk."""
        if move != "pass":
            cell = (int(move[1:]) - 1, ord(move[0]) - ord("a"))
            for changed in [cell, *self.flips(cell, side)]:
                self.cells[changed] = side

    def choose(self, side: int) -> str:
        """Takes a corner if it can, and otherwise the most disks."""

        def worth(cell: Cell) -> tuple[bool, int]:
            is_corner = all(line in (0, self.rows - 1) for line in cell)
            return is_corner, len(self.flips(cell, side))

        empty = [cell for cell, holds in self.cells.items() if holds == EMPTY]
        legal = [cell for cell in empty if self.flips(cell, side)]
        if not legal:
            return "pass"
        row, col = max(legal, key=worth)
        return f"{chr(ord('a') + col)}{row + 1}"


def new_game(size: list[int]) -> ConnectFour | Reversi:
    """Connect Four comes with rows and columns, and Reversi with one number."""
    return ConnectFour(*size) if len(size) == 2 else Reversi(*size)


def main() -> None:
    """Answers the referee's commands, in the Go Text Protocol."""
    size = [6, 7]
    game = new_game(size)
    for line in sys.stdin:
        command, *words = line.lower().split() or [""]
        side = BLACK if words and words[0].startswith("b") else WHITE
        answer = "="
        if command in ("boardsize", "clear_board"):
            size = [int(word) for word in words] or size
            game = new_game(size)
        elif command == "play":
            game.play(side, words[1])
        elif command == "genmove":
            move = game.choose(side)
            game.play(side, move)
            answer = f"= {move}"
        elif command != "quit":
            answer = "? unknown command"
        print(answer, end="\n\n", flush=True)
        if command == "quit":
            return


if __name__ == "__main__":
    main()
