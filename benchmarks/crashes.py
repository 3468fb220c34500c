"""Kill the referee at random moments, and count the announced steps that `threeman resume` has lost.
Then flip as many bits of the store, and count the games that are harmed.

usage: python -m benchmarks.crashes [KILLS]
"""

import sys
from random import Random

from simulation.crashes import harm_from_flips, steps_lost

if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 100
    print(f"{steps_lost(kills, Random(1))} announced steps lost in {kills} kills")
    flips = harm_from_flips(kills, Random(1))
    print(f"Of {kills} flipped bits, {flips['noticed']} were noticed and {flips['harmed']} did harm")
