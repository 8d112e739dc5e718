"""What the benchmarks share."""

import time


def best_times(*contenders, repeats=5):
    """Each contender's best time in seconds. They take turns after a warm-up, so that noise hits all alike."""
    times = [[] for _ in contenders]
    for _ in range(repeats + 1):
        for taken, contender in zip(times, contenders, strict=True):
            start = time.perf_counter()
            contender()
            taken.append(time.perf_counter() - start)
    return [min(taken[1:]) for taken in times]


def print_table(header, rows):
    """Print each row as soon as it is measured."""
    print("| " + " | ".join(header) + " |")
    print("|" + "---|" * len(header))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()
