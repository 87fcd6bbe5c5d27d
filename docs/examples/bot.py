"""A bot that wins the lesson level through `gremlins simulate --step`.

Run it with: cargo build && python3 docs/examples/bot.py [PROGRAM]
"""

import json
import subprocess
import sys
from collections import deque
from typing import Any

TILE = 20  # pixels
TICKS_PER_TILE = 10
MAX_STEPS = 2000
DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}

Cell = tuple[int, int]
State = dict[str, Any]


class Game:
    """The running game, and our own copy of its map."""

    def __init__(self, program: str, name: str) -> None:
        command = [program, "simulate", name, "--step"]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        self.map: list[list[str]] = []
        self.state = self.read()

    def read(self) -> State:
        assert self.process.stdout
        state: State = json.loads(self.process.stdout.readline())
        self.map = state.get("map", self.map)
        for tile in state["changed"]:
            self.map[tile["y"] // TILE][tile["x"] // TILE] = tile["kind"]
        return state

    def step(self, script: str) -> None:
        print(script, file=self.process.stdin, flush=True)
        self.state = self.read()


def way_to_exit(tiles: list[list[str]], start: Cell) -> str:
    """Returns the first direction of a shortest way. It may lead through bricks."""
    first_step = {start: "right"}
    queue = deque([start])
    while queue:
        column, row = cell = queue.popleft()
        if tiles[row][column] == "exit":
            return first_step[cell]
        for name, (right, down) in DIRECTIONS.items():
            neighbour = (column + right, row + down)
            if neighbour not in first_step and tiles[row + down][column + right] != "stone":
                first_step[neighbour] = name if cell == start else first_step[cell]
                queue.append(neighbour)
    raise ValueError("stone seals the exit off")


def main() -> None:
    program = sys.argv[1] if len(sys.argv) > 1 else "target/debug/gremlins"
    game = Game(program, "lesson")
    for _ in range(MAX_STEPS):
        if game.state["state"] in ("won", "game_over"):
            break
        wizard = game.state["wizard"]
        direction = way_to_exit(game.map, (wizard["x"] // TILE, wizard["y"] // TILE))
        # Tap the direction to walk one tile, and fire all the time to clear the way.
        game.step(f"1 {direction} fire; {TICKS_PER_TILE - 1} fire")
    game.process.communicate()
    print(f"{game.state['state']} after {game.state['tick']} ticks")
    sys.exit(0 if game.state["state"] == "won" else 1)


if __name__ == "__main__":
    main()
