"""Measures how many steps a second Python gets from `gremlins simulate --step`."""

import json
import statistics
import subprocess
import sys
import time

STEPS = 20_000
STEPS_IN_A_GAME = 500
KEYS = ["right fire", "down", "left", "up frost"]


def steps_a_second(program: str) -> float:
    command = [program, "simulate", "classic", "--step"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as game:
        assert game.stdin and game.stdout
        game.stdout.readline()
        start = time.perf_counter()
        for step in range(STEPS):
            is_new_game = step % STEPS_IN_A_GAME == 0
            game.stdin.write(f"reset {step}\n" if is_new_game else f"1 {KEYS[step // 20 % 4]}\n")
            game.stdin.flush()
            assert json.loads(game.stdout.readline())["error"] is None
        return STEPS / (time.perf_counter() - start)


if __name__ == "__main__":
    rate = statistics.median(steps_a_second(sys.argv[1]) for _ in range(5))
    print(f"{rate:.0f} steps a second")
