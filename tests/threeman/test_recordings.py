"""Every recording that a manifest lists, through the real recogniser. `--recordings FOLDER` tests yours."""

import pytest

from grammar.parsing.parser import Moment
from grammar.phrases.catalogue import PHRASES
from grammar.phrases.phrase import Topic
from simulation.table import ROOT, new_referee, wait
from threeman import recordings
from threeman.views.intents import intent
from threeman.views.lines import state

FOLDERS = [
    *sorted(path.parent for path in ROOT.glob("audio_fixtures/**/manifest.toml")),
    ROOT / "threeman/demo",
]


UNUSUAL = "the transcriber writes words that are commoner at a table"
OOPS = 'a slurred "oops" is written as "uh", so the roll is a new one'
MISSED = {
    "redo-that.ogg": UNUSUAL,
    "limit-tom-to-ten-drinks.ogg": UNUSUAL,
    "pause-the-game.ogg": UNUSUAL,
}
MISHEARD = {
    "unclear-oops.ogg": OOPS,
    "short-oops.ogg": OOPS,
    "cap-penalties-at-three.ogg": 'it may be "hat penalties", so it is asked about',
    "the-rule-is-no-first-names.ogg": 'the rule is written as "no fast names"',
    "roll-call.ogg": '"start the game" is likelier to be "stop the game", though a roll call takes it',
}


def marks(file):
    reason = (MISSED | MISHEARD).get(file)
    return [pytest.mark.xfail(reason=reason, strict=True)] if reason else []


def listed(folders):
    manifests = [(folder, recordings.read(folder)) for folder in folders]
    return [
        pytest.param(folder, manifest, each, id=f"{folder.name}/{each.file}", marks=marks(each.file))
        for folder, manifest in manifests
        for each in manifest.recording
    ]


OURS = listed(FOLDERS)


def pytest_generate_tests(metafunc):
    if metafunc.function is test_a_recording_is_heard_as_its_manifest_says:
        yours = metafunc.config.getoption("--recordings")
        metafunc.parametrize(("folder", "manifest", "each"), listed([yours]) if yours else OURS)


def test_a_recording_is_heard_as_its_manifest_says(folder, manifest, each, finder):
    assert recordings.fault(folder, manifest, each, finder) is None


@pytest.mark.parametrize(
    ("folder", "manifest", "each"), [case.values for case in OURS if case.values[2].file in MISSED]
)
def test_a_known_miss_is_never_another_call(folder, manifest, each, finder):
    assert recordings.fault(folder, manifest, each, finder).endswith("got nothing")


@pytest.mark.parametrize(("folder", "manifest", "each"), [case for case in OURS if case.values[2].game])
def test_a_recorded_game_ends_the_same_when_typed(folder, manifest, each):
    players = (each.players or manifest.players).split(",")
    referee = new_referee(each.game.rules, *each.game.options, players=players)
    for line in each.says:
        if line.startswith("("):
            wait(referee, float(line[1:-1]) + 5)  # the pause, and the gaps on either side
        else:
            referee.read(line)
    assert each.game.state.items() <= state(referee).items()


def test_every_option_and_intent_has_a_recording():
    recordings = [case.values[2] for case in OURS]
    referee = new_referee()
    assert {option for each in recordings if each.game for option in each.game.options} == {
        *referee.game.rulebook.options
    }
    commands = [referee.parser.parse(p.example, Moment(frozenset[Topic](p.topics))) for p in PHRASES]
    read_back = {
        "join",
        "rename",
        "doubles",
        "guess",
        "no_drink",
        "teach_rule",
        "set_turn_length",
        "switch_rules",
    }  # always asked about, so unsure
    heard = {expected["intent"] for each in recordings for expected in each.expect}
    assert {intent(command)["intent"] for command in commands if command} - heard <= read_back


def test_no_recording_is_left_out_of_the_manifests():
    files = {
        path for path in ROOT.glob("audio_fixtures/**/*") if path.suffix in (".ogg", ".flac", ".wav", ".mp3")
    }
    assert files <= {case.values[0] / case.values[2].file for case in OURS}
    assert sum(path.stat().st_size for path in files) < 10_000_000
