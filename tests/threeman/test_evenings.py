"""Whatever happens in a run of evenings, nobody who is protected is told to drink, aloud or on a page."""

import re
import time
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from simulation.evenings import Running
from threeman.cli import parser
from threeman.commands import games as games_command
from threeman.errors import UserError
from threeman.storage.home import on_disk

SPELLINGS = {
    "Sam": ["Sam", "SAM"],
    "Søren": ["Søren", "Soren"],
    "O'Neil": ["O'Neil", "O\u2019Neil"],
    "José": ["José", "Jose"],
}
LIMIT = 6
HOUR = 3600
LINES = ["2 5", "3 4", "4 5", "2 6", "3 3", "6 6", "1 3", "1 4", "correction 2 5", "correction 3 6"] * 2
LINES += ["undo", "undo", "undo three steps", "redo", "redo two steps", "reroll", "cocked", "who drinks"]
LINES += ["say that again", "new game|yes", "{}", "{}", "{} broke the rule", "{} is away", "{} is back"]
LINES += ["{} is leaving", "{} joins", "{} is off water", "{} is off water", "{} is drinking again"]
LINES += ["{} is on water", "{} is on water|reroll", "correction {} is on water", "4 5|{} is on water|undo"]
FORFEITS = ["on a five the roller {}", "on a seven everyone {}", "on a nine the player on the left {}"]


class Table:
    """What the players know from what they have said and heard, which never comes from the store."""

    def __init__(self, limit):
        self.limit, self.dry, self.words, self.seen = limit, set(), set(), Counter()
        self.had = Counter()  # tonight, by game and person
        self._taken = {}  # as each game's seats last showed it

    def tonight(self, person):
        return sum(count for (_, who), count in self.had.items() if who == person)

    def opened(self, referee):
        self._taken[referee] = self._seats(referee), referee.referee.moves.journal.id
        self.check(referee, "", referee.opening)

    def check(self, referee, line, said):
        people = {name: person for person, names in SPELLINGS.items() for name in names}
        seated = {seat.player: people[seat.player] for seat in referee.game.seats}
        for name, person in seated.items():
            if about := re.fullmatch(
                rf"(correction )?({'|'.join(SPELLINGS[person])}) is (on|off) water", line
            ):
                (self.dry.add if about[3] == "on" else self.dry.discard)(person)
            elif line == "undo" and f"Undone. {name} is on water." in said:
                self.dry.add(person)
        spent = {p for p in SPELLINGS if self.limit and self.tonight(p) >= self.limit}
        self._count(referee)
        dry = {name for name, person in seated.items() if person in self.dry}
        assert dry & {*referee.game.players} <= {*referee.game.on_water}
        assert not dry & told_to_drink(said, referee.game), said
        assert not dry & told_to_drink(f"{referee.pad.said} {referee.pad.prompt}", referee.game)
        assert not dry & {place.player for place in referee.pad.places if place.due.startswith("Drink")}
        if not (said.startswith("Corrected") or line in ("say that again", "who drinks")):
            assert not spent & {seated[name] for name in told_to_drink(said, referee.game)}, said
        protected = set(seated) if self.limit else dry
        if (
            not line.startswith("house rule")
            and "Keep it?" not in said
            and not line.startswith(("undo", "redo"))
        ):
            assert not protected & given_words(self.words, said, referee.game), said
        self.seen.update(dry=bool(dry), spent=bool(spent), words=any(word in said for word in self.words))

    def _count(self, referee):
        (before, was_in), game = self._taken[referee], referee.referee.moves.journal.id
        now = self._seats(referee)
        for person in SPELLINGS if game == was_in else ():
            self.had[game, person] = max(self.had[game, person] + now[person] - before[person], 0)
        self._taken[referee] = now, game

    @staticmethod
    def _seats(referee):
        seats = referee.game.seats
        return Counter({p: s.taken for p, names in SPELLINGS.items() for s in seats if s.player in names})


def told_to_drink(said, game):
    """By name, or as one of "everyone" who has not been named in another sentence."""
    names, sentences = [seat.player for seat in game.seats], re.findall(r"[^.!?:]+", said)
    orders = [s for s in sentences if re.search(r"\bdrinks?\b|owes", s)]
    orders = [s for s in orders if not re.search("limit|give|own rules|a sip|off |On a|a drink$", s)]
    told = {name for name in names for order in orders if name in order}
    for order in (order for order in orders if "Everyone" in order):
        named = " ".join(sentences[: sentences.index(order)]) if "else" in order else ""
        told |= {name for name in game.players if name not in named}
    return told & set(game.present)


def given_words(words, said, game):
    """Whom a forfeit's words were said to: the player named, or else all who are not excused."""
    given = set()
    for sentence in re.findall(r"[^.!?]+", said):
        if any(word in sentence for word in words) and not re.search("No longer|[Oo]n a ", sentence):
            named = {name for name in game.present if name in sentence}
            given |= set(game.present) - named if "Not for" in sentence or not named else named
    return given


def has_games():
    with on_disk() as home:
        return bool(home.games.latest_first())


def damage(path, chance):
    data = bytearray(path.read_bytes())
    data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
    path.write_bytes(data)


def start(chance, first_flags):
    if not first_flags and chance.random() < 0.5:
        with suppress(UserError):  # it is open, damaged or deleted
            return Running(resume=chance.randint(1, 3))
    names = [
        chance.choice(SPELLINGS[person]) for person in chance.sample([*SPELLINGS], chance.choice([3, 4]))
    ]
    players = (
        [] if not first_flags and chance.random() < 0.3 and has_games() else ["--players", ",".join(names)]
    )
    return Running(*players, "--rules", chance.choice(["classic", "classic", "hatman"]), *first_flags)


@pytest.mark.parametrize("seed", range(8))
def test_no_protected_player_is_told_to_drink(seed, monkeypatch, home):
    chance, table, true_time = Random(seed), Table(LIMIT if seed % 2 else None), time.time()
    monkeypatch.setattr("threeman.setup.new_game.getrandbits", chance.getrandbits)
    for sitting in range(8):
        if sitting == 5:  # the next evening
            true_time += 100 * HOUR
            table.had.clear()
        error = chance.choice([0, 0, -50, -1, 1]) * HOUR if sitting not in (0, 5) else 0
        monkeypatch.setattr(time, "time", lambda now=true_time + error: now)
        flags = [] if sitting else ["--limit", LIMIT] if table.limit else ["--brief"]
        referees = [start(chance, flags)]
        referees += [start(chance, [])] if chance.random() < 0.5 else []
        try:
            for referee in referees:
                table.opened(referee)
            play(chance, table, referees)
        finally:
            for referee in referees:
                referee.close()
        damage(home / "store.db", chance)
        if has_games() and chance.random() < 0.3:
            games_command.run(parser().parse_args(["games", "--delete", "1"]))
    assert table.seen["dry"]
    assert table.seen["spent" if table.limit else "words"]


def play(chance, table, referees):
    table.words.add(word := "".join(chance.choice("bgkz") + chance.choice("aiou") for _ in range(4)))
    forfeit = f"house rule: {chance.choice(FORFEITS).format(f'does a {word}')}|yes|who is playing"
    for call in [forfeit, *chance.choices(LINES, k=35)]:
        referee = chance.choice(referees)
        for line in call.format(chance.choice(SPELLINGS[chance.choice([*SPELLINGS])])).split("|"):
            table.check(referee, line, referee.say(line))
            for other in referees:
                if other is not referee:
                    table.check(other, "", other.say())
