"""Saved tables and their history on the pad."""

import re

import pytest

from simulation import chromium
from simulation.pads import Served
from simulation.table import TYPED, threeman


@pytest.mark.parametrize("browser", [chromium], indirect=True)
def test_a_table_is_chosen_charted_saved_and_forgotten(visit, home):
    threeman(*TYPED, "--table", "<b>Friday</b>", lines=["2 2", "give the dice to Tom", "1 4", "1 2"])
    threeman("play", "--text", "--players", "Ann,Ben,Cat")
    with Served(home, "play", "--text", "--web", "--port", 0) as evening:
        phone = visit(evening.url)
        phone.press(re.compile("^Table"), "<b>Friday</b>")
        phone.shows_all(".guest .name", ["Sam", "Alex", "Tom"])
        phone.press("History")
        phone.shows_all(".faces b", ["2", "3", "0", "1", "0", "0"])
        phone.shows("#sheet", "Sam → Tom")
        phone.shows("#sheet .winners", "Alex")
        phone.press("Close", phone.seat("Alex"), "Is leaving", "+ Alex", "Start")
        phone.shows_all(".seat .name", ["Sam", "Tom", "Alex"])
        phone.press("More", "End the game", "Yes", "History")
        phone.shows("#sheet .winners", "Alex")
        phone.press("Close", "Play again", "More", "Save the table")
        phone.fill("#playing-table-name", "Monday")
        phone.press("Save")
        phone.shows("#said", "Saved as Monday.")
        phone.press("More", "History", "The table Monday", "Yes")
        phone.shows("#said", "I have forgotten the table Monday.")
