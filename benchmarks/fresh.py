"""Does the listener carry over? Voices, names, chatter, rooms and noise that nothing was fitted to.

usage: python -m benchmarks.fresh
Piper varies its delivery, so two runs differ a little.
"""

from simulation.model import find
from simulation.scenes import FRESH_CHATTER, Cast, evening
from simulation.voices import PITCHES
from threeman.sound.calls import CallFinder
from threeman.views.intents import intent

VOICES = [f"{name} {pitch}".strip() for pitch in PITCHES for name in ("john", "ljspeech", "cori")]
PLAYERS = "Olivia Noah Hannah Diego Keith Fatima Ben Chloe Raj Ingrid Marcus Lucy"


def main() -> None:
    finder = CallFinder(find())
    print("| Scene | Clips | Right | Wrong actions | Asked | Delay, median and 95th percentile, ms |")
    print("|---|---|---|---|---|---|")
    for scene in evening(Cast(VOICES, PLAYERS.split(), 2), FRESH_CHATTER, 44, 20):
        calls = finder.listen(scene.played_to(finder))
        tally = scene.tally([(call.at, intent(call.command), call.sure) for call in calls])
        delay = f"{tally['p50_ms']}, {tally['p95_ms']}" if tally["right"] else ""
        cells = scene.name, *(tally[key] for key in ("clips", "right", "wrong", "asked")), delay
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
