"""What a page can still get once the referee has been killed, or the game has ended."""

import json

import httpx

from simulation.devices import until
from simulation.pads import Served, served_game
from simulation.table import threeman

LOBBY = ("play", "--text", "--web", "--port", 0)


def pad(evening, accepts):
    """As a page that has just been loaded gets it."""

    def newest():
        with httpx.stream("GET", f"{evening.url}events", trust_env=False, verify=False) as stream:
            return next(json.loads(line[6:]) for line in stream.iter_lines() if line.startswith("data: "))

    return until(newest, accepts)


def colours(shown):
    return {place["player"]: place["colour"] for place in shown["places"]}


def test_a_killed_lobby_is_resumed_as_it_was_and_not_as_the_game_before_it(home):
    with served_game(home, ["Sam", "Alex", "Tom"]) as evening:
        evening.type("4 5", "change the table", "yes", "Sam is leaving", "Maria", "swap Alex and Maria")
        evening.type("switch to hatman", "house rule: ten is left", "Tom is the three man")
        before = pad(evening, lambda shown: shown["phase"] == "lobby" and shown["places"][1]["hats"])
        evening.process.kill()
    with Served(home, "resume", "--text") as resumed:
        after = pad(resumed, bool)
        for field in "phase", "places", "rule_set", "rules", "last_game":
            assert after[field] == before[field]
        resumed.type("start", "4 6")
        playing = pad(resumed, lambda shown: shown["dice"])
        resumed.process.kill()
    with Served(home, "resume", "--text") as again:
        resumed = pad(again, bool)
    assert (resumed["dice"], colours(resumed)) == ([4, 6], colours(playing))
    assert colours(playing) == {"Maria": 3, "Tom": 2, "Alex": 1}
    assert resumed["last_game"] == before["last_game"] is not None


def test_drinks_that_were_on_seats_at_a_kill_are_asked_for_again(home):
    with served_game(home, ["Sam", "Alex", "Tom"], "--rules", "hatman") as evening:
        evening.type("4 4")
        step = pad(evening, lambda shown: shown["picking"])["step"]
        tap = {"phone": "phone-1", "words": "1 to Tom", "step": step, "seen": step}
        for number in "12":
            sent = tap | {"id": number, "command": {"intent": "seat", "player": "Tom"}}
            httpx.post(f"{evening.url}tap", json=sent, trust_env=False, verify=False).raise_for_status()
        evening.process.kill()
    assert 'I had not counted "2 to Tom"' in threeman("resume", "--text", "--no-web").stdout


def test_the_ending_takes_taps_and_its_score_outlasts_a_restart(home):
    with served_game(home, ["Sam", "Alex", "Tom"]) as first:
        first.type("4 5", "end the game", "yes")
        ending = pad(first, lambda shown: shown["phase"] == "over")
        assert ending["last_game"]["rolls"][-1] == 1
        tap = {
            "id": "1",
            "phone": "phone-1",
            "words": "Play again",
            "step": ending["step"],
            "seen": ending["step"],
        }
        tap["command"] = ending["answers"][0]["command"]
        httpx.post(f"{first.url}tap", json=tap, trust_env=False, verify=False).raise_for_status()
        assert pad(first, lambda shown: shown["phase"] == "playing")["last_game"] == ending["last_game"]
    with Served(home, "resume", "--text") as second:
        assert (second.url, pad(second, bool)["last_game"]) == (first.url, ending["last_game"])


def test_choosing_another_set_says_where_the_house_rules_are():
    lines = ["Sam, Alex, Tom", "house rule: ten is left", "house rule: ten is right", "switch to hatman"]
    said = threeman(*LOBBY, lines=[*lines, "switch to classic", "start"]).stdout
    assert "Your own rules stay with classic" in said
    assert "Classic rules, with one of your own." in said
