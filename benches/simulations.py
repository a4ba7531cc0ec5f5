"""The tests' simulations, with ten times as many files."""

import os
import subprocess


def in_full() -> None:
    command = ["cargo", "test", "--locked", "--release", "--test", "command", "--"]
    tests = ["--nocapture", "simulations::", "battery::worlds"]
    environment = os.environ | {"EVENHAND_SIMULATIONS": "1000"}
    subprocess.run([*command, *tests], check=True, env=environment)
