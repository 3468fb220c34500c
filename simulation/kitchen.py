"""One line at a time, said to the real listener in a kitchen, by synthetic voices that nothing learnt."""

from itertools import cycle
from pathlib import Path

import numpy as np

from simulation.corpus import Corpus, Line
from simulation.kokoro import Kokoro
from simulation.mixes import Acoustics, Mix, Surroundings
from simulation.model import find
from simulation.scripts import TEST_VOICES, Split
from threeman.referee.call import Call
from threeman.referee.referee import Referee
from threeman.sound.hearing import open_finder
from voice.audio import BLOCK

ACOUSTICS = Acoustics(noise_db=20, clinks_s=np.inf)


class Kitchen:
    def __init__(self, data: Path) -> None:
        self._finder, self._kokoro = open_finder(find()), Kokoro(data / "kokoro")
        self._around = Surroundings([Corpus(data, Split.TEST).noise], (), ())
        self._voices, self._chance = cycle(TEST_VOICES), np.random.default_rng(0)

    def calls(self, text: str, referee: Referee) -> list[Call]:
        """Those that are heard, as that referee's game now stands."""
        self._finder.follow(referee.parser, referee.moment)
        mix, voice = Mix(ACOUSTICS, self._chance), next(self._voices)
        end = mix.say(Line(text, voice, self._kokoro.say(text, voice, 1.05)), 3)
        sound = mix.sound(round(end + 2), self._around).reshape(-1, BLOCK)
        return [it for it in self._finder.notice(sound) if isinstance(it, Call)]
