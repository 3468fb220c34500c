"""Kill the referee at random moments, and count the announced steps that `threeman resume` has lost.

usage: python -m benchmarks.crashes [KILLS]
"""

import sys
from random import Random

from simulation.crashes import steps_lost

if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 100
    print(f"{steps_lost(kills, Random(1))} announced steps lost in {kills} kills")
