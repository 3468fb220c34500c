import pytest

from grammar.first_names import likeliest_name


@pytest.mark.parametrize(
    ("heard", "name"),
    [
        ("murray or|murray your|marie or", "maria"),
        ("murray your|murder|maria", "maria"),
        ("so fear", "sofia"),
        ("julie are", "julia"),
        ("pre ya", "priya"),
        ("all liver|oliver", "oliver"),
        ("are june", "arjun"),
        ("oh sheen|oisin", "oisin"),
        ("tariq|derek", "tariq"),
        ("mary jane|marianne", "mary jane"),
        ("big dave|big day", "big dave"),
    ],
)
def test_a_first_name_is_preferred_to_two_words_that_sound_like_it(heard, name):
    assert likeliest_name(heard.split("|")) == name
