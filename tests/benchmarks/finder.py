"""The questions that the rule finder needs: python -m tests.benchmarks.finder [--random N] [cases.jsonl ...]

A line of a case file holds a `name` that begins with its group, a `night`, and what to `expect` of it.
The night is scored again under the rules found, and every row must come out as under the group's own.
"""

import argparse
import json
import random
import sys
import time
from collections import Counter
from pathlib import Path

from msgspec import structs

from scorekeeper.games.decoding import decode_entry, decode_rules
from tests.finding import DOKO, interview, points, random_hand, random_rules, reply


def rows(rules, night):
    state, told = DOKO.settle(DOKO.start(rules, tuple(night["players"]))), []
    for entry in night["entries"]:
        row = DOKO.step(state, decode_entry(DOKO, entry))
        state = row.after
        told.append((state.totals, DOKO.row_json(row), DOKO.next_json(state)))
    return told


def alike(found, rules, dice):
    hands = [structs.replace(random_hand(dice, rules), bock=dice.randint(0, 1)) for _hand in range(300)]
    return all(points(found, hand) == points(rules, hand) for hand in hands)


def groups(path):
    by_group = {}
    for case in map(json.loads, path.read_text("utf-8").splitlines()):
        by_group.setdefault(case["name"].partition(":")[0], []).append(case["night"])
    for group, nights in by_group.items():
        right, asked, pages = 0, 0, 0
        for night in nights:
            rules = decode_rules(DOKO, night["rules"])
            *steps, last = interview(rules)
            asked, pages = max(asked, last.asked), max(pages, len(steps) - last.asked)
            right += rows(last.rules, night) == rows(rules, night) and alike(last.rules, rules, random.Random(0))
        print(f"{group:14} {asked:2} counting + {pages} plain questions, {right} of {len(nights)} nights right")
        yield right == len(nights)


def drawn(count):
    asked, times, wrong, unsure = Counter(), [], [], []
    for seed in range(count):
        dice = random.Random(seed)
        rules, step = random_rules(dice), DOKO.words.finder()
        while step.question:
            began = time.process_time()
            step = reply(step, rules)
            times.append(1000 * (time.process_time() - began))
        asked[step.asked] += 1
        if step.remarks():
            unsure.append(seed)
        if not alike(step.rules, rules, dice):
            wrong.append(seed)
    times.sort()
    print(f"{count} random rules, by counting questions: {dict(sorted(asked.items()))}")
    print(f"seeds scored wrongly: {wrong}; seeds with a case left open: {unsure}")
    print(f"processor time of a step: median {times[len(times) // 2]:.0f} ms, slowest {times[-1]:.0f} ms")
    return not wrong


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", type=Path)
    parser.add_argument("--random", type=int, default=0)
    options = parser.parse_args()
    results = [right for path in options.cases for right in groups(path)]
    if options.random:
        results.append(drawn(options.random))
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
