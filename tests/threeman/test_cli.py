"""The commands, as a script or a player runs them."""

import json
import os
import signal
import socket
import subprocess
import sys

import pytest
import soundfile

from simulation.table import ROOT, THREEMAN, TYPED, error, exchanges, threeman

CALL = ROOT / "audio_fixtures/calls/rolled-four-and-five.ogg"
# On Windows, one process can only kill another.
SIGNALS = [] if sys.platform == "win32" else [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]
TABLE = ["--players", "Sam,Alex,Tom"]


def test_typed_play_prints_a_line_at_the_start_and_one_for_each_line_read():
    played = exchanges(*TYPED, lines=["\ufeffRolled 4 and 5.\r", "", "pass the crisps", "x" * 100_000, "2 2"])
    assert [line["state"]["awaiting"] == "roll" for line in played] == [True] * 5 + [False]
    assert [line["said"] for line in played[1:4]] == [
        "Four and five. Nine, right: Tom drinks. Alex rolls.",
        "",
        "",
    ]
    expected = {
        "roller": "Alex",
        "three_man": "Sam",
        "direction": "clockwise",
        "drinks": {"Sam": 0, "Alex": 0, "Tom": 1},
    }
    assert expected.items() <= played[1]["state"].items()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--players", "Sam,Alex"], "at least 3 players"),
        (["--players", ""], "at least 3 players"),
        (["--players", "Sam,Alex,sam"], "sam is there twice"),
        (["--players", ",".join(f"P{n}" for n in range(21))], "20 players at most"),
        ([*TABLE, "--three-man", "Bob"], "Bob is not one of the players"),
        ([*TABLE, "--six-man", "Tom"], "turn on six-man"),
        ([*TABLE, "--rules", "clasic"], "not a rule set"),
        ([*TABLE, "--with", "virgn"], "did you mean 'virgin'"),
        (
            [*TABLE, "--with", "party-foul", "--with", "sloppy-jalopy"],
            "sloppy-jalopy and party-foul contradict",
        ),
        ([*TABLE, "--limit", "lots"], "--limit takes a number"),
        ([*TABLE, "--limit", "9" * 5000], "--limit takes a number"),
        ([*TABLE, "--water", "Bob"], "Bob is not one of the players"),
        ([], "Name the players"),
    ],
)
def test_a_bad_table_gets_one_line_and_saves_nothing(flags, cause, home):
    assert cause in error("play", "--text", "--json", *flags)
    assert not list(home.iterdir())


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "No such file"), (b"", "is empty"), (b"hello", "is not audio")]
)
@pytest.mark.parametrize("command", [["hear"], ["play", "--audio"]])
def test_a_bad_recording_gets_one_line(command, content, cause, tmp_path, model):
    if content is not None:
        (tmp_path / "a.wav").write_bytes(content)
    assert cause in error(*command, tmp_path / "a.wav", *TABLE, "--model", model)


@pytest.mark.parametrize("command", [["hear", CALL], ["play"]])
def test_a_wrong_model_folder_gets_one_line(command, tmp_path):
    assert str(tmp_path) in error(*command, *TABLE, "--model", tmp_path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"#" * 1_000_001, "1 MB"), ("version = 1".encode("utf-16"), "UTF-8")],
    ids=["big", "utf-16"],
)
def test_a_bad_rules_file_is_named(content, cause, tmp_path):
    (tmp_path / "ours.toml").write_bytes(content)
    message = error("rules", "--rules", tmp_path / "ours.toml")
    assert "ours.toml" in message
    assert cause in message


@pytest.mark.parametrize("ending", [*SIGNALS, None])
def test_a_signal_and_the_end_of_input_give_the_score(ending):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*THREEMAN, *TYPED], text=True, **pipes) as referee:
        print("4 5", file=referee.stdin, flush=True)
        referee.stdout.readline(), referee.stdout.readline()
        referee.send_signal(ending) if ending else referee.stdin.close()
        assert referee.wait(30) == 0
        assert referee.stderr.read().startswith(
            "Sam and Alex win! That's the game, after 1 roll. Drinks: Sam 0, Alex 0, Tom 1."
        )


def test_a_busy_port_gets_one_line_and_saves_nothing(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert str(port := taken.getsockname()[1]) in error(*TYPED, "--web", "--port", port)
    assert not list(home.iterdir())


def test_a_rules_file_reads_the_same_however_it_was_saved(tmp_path):
    clean = ROOT / "examples/pub.toml"
    (tmp_path / "pub.toml").write_text(clean.read_text().replace(" ", "\xa0"), "utf-8-sig", newline="\r\n")
    assert (
        threeman("rules", "--rules", tmp_path / "pub.toml").stdout
        == threeman("rules", "--rules", clean).stdout
    )


def test_ending_the_game_needs_a_yes():
    assert len(exchanges(*TYPED, lines=["end the game", "no", "end the game", "yes", "4 5"])) == 5


def test_with_no_players_it_asks_and_then_remembers_the_table():
    first = threeman(
        "play",
        "--text",
        "--rules",
        "hatman",
        "--gentle",
        lines=["Sam, Al", "Sam, Al=owl and Tom", "Tom is on water"],
    )
    assert "Who is playing?" in first.stderr
    again = exchanges("play", "--text", "--json", "--three-man", "owl", lines=["4 4", "all to Sam", "4 5"])
    assert again[2]["said"] == "Sam sips two. Al rolls again."
    assert (
        again[3]["said"]
        == "Four and five. Tom has water, and gets a point. Nine: Everyone else sips. Al rolls again."
    )
    assert exchanges(*TYPED)[0]["said"].startswith("Classic rules.")


def test_the_last_table_outlives_its_rules_file_and_those_who_left(tmp_path):
    (tmp_path / "ours.toml").write_text('version = 1\nbased_on = "hatman"')
    exchanges(*TYPED, "--rules", tmp_path / "ours.toml", lines=["Tom is leaving"])
    (tmp_path / "ours.toml").unlink()
    (again,) = exchanges("play", "--text", "--json")
    assert (again["said"][:11], again["state"]["players"]) == ("Ours rules.", ["Sam", "Alex", "Tom"])


def test_hats_groups_and_care_are_set_by_flags():
    flags = (
        "--with six-man,opposite-sex --six-man tom --group Sam --group Alex,Tom --water Alex --limit Tom=1"
    )
    said = exchanges(*TYPED, *flags.split(), lines=["4 6"])[1]["said"]
    assert all(part in said for part in ("Tom, the Six Man, drinks.", "Alex has water", "limit for Tom"))


def test_the_bathroom_cap_can_be_lifted():
    assert "up to twelve" in threeman("rules", "--with", "bathroom").stdout
    assert "up to" not in threeman("rules", "--with", "bathroom", "--bathroom-cap", 0).stdout


def test_a_machine_with_no_sound_still_gets_a_game(model, tmp_path):
    (tmp_path / "alsa.conf").write_text("pcm.default { type pulse }")
    no_sound = {
        **os.environ,
        "ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf"),
        "PULSE_SERVER": f"unix:{tmp_path}/none",
    }
    done = threeman("play", *TABLE, "--three-man", "Sam", "--model", model, lines=["4 5"], env=no_sound)
    assert "Four and five. Nine, right: Tom drinks." in done.stdout
    (line,) = done.stderr.splitlines()
    assert "Type your calls" in line


def test_hear_prints_each_command_with_its_time(model):
    (heard,) = exchanges("hear", CALL, *TABLE, "--json", "--model", model)
    assert (heard["intent"], heard["dice"]) == ("roll", [4, 5])
    assert 1.5 < heard["at"] < soundfile.info(CALL).duration


def test_a_folder_of_recordings_is_scored(model, tmp_path):
    (tmp_path / "a.ogg").write_bytes(CALL.read_bytes())
    take = '[[recording]]\nfile = "a.ogg"\nsays = []\nexpect = [{{ intent = "{}" }}]\n'.format
    (tmp_path / "manifest.toml").write_text(
        f'version = 1\nabout = ""\nplayers = "Sam"\n{take("roll")}{take("undo")}'
    )
    done = threeman("test", tmp_path, "--model", model)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (1, "1 of 2 right")


def test_odds_and_rules_describe_any_combination():
    assert json.loads(threeman("odds", "--json").stdout)["rolls_of_36"]["three"] == 13
    assert "1-4  thumbs on the table" in threeman("rules", "--rules", "hatman", "--with", "ones").stdout


def test_the_shell_completes_commands():
    script = """
        command=("$@"); threeman() { "${command[@]}" "$@"; }
        source <(threeman completion bash)
        COMP_LINE="threeman res" COMP_POINT=12 _python_argcomplete threeman
        echo "${COMPREPLY[@]}"
    """
    done = subprocess.run(["bash", "-c", script, "bash", *THREEMAN], capture_output=True, text=True)
    assert done.stdout.split() == ["resume"]


def test_the_last_table_keeps_its_flags_and_takes_what_its_rules_file_has_gained(tmp_path):
    (rules := tmp_path / "mine.toml").write_text('version = 1\nbased_on = "classic"\n')
    exchanges(*TYPED, "--rules", rules, "--with", "bathroom", "--bathroom-cap", 3)
    rules.write_text(f'{rules.read_text()}options = ["six-man"]\nremove = ["nine"]')
    for _ in range(2):
        again = exchanges("play", "--text", "--json", lines=["read the rules"])[1]
        assert (again["state"]["options"], "up to three" in again["said"]) == (["bathroom", "six-man"], True)
        assert "nine" not in again["said"]


def test_a_file_name_need_not_be_utf_8(tmp_path):
    (rules := tmp_path / os.fsdecode(b"r\xe8gles.toml")).write_text('version = 1\nbased_on = "hatman"')
    assert "gles rules" in exchanges(*TYPED, "--rules", rules)[0]["said"]
    assert "gles rules" in exchanges("play", "--text", "--json")[0]["said"]


def test_closed_output_gets_a_message():
    assert "output is closed" in error(*TYPED, preexec_fn=lambda: os.close(1))
