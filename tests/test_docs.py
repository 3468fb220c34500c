"""The manual says what the product does."""

import re
import shlex

import pytest

from docs.tables import PAGES, refreshed
from engine.rules.file import RulesFile, parse, vocabulary
from engine.rules.schema import Rule
from simulation.table import ROOT, threeman
from threeman.cli import EXAMPLES, parser

TEXTS = {path: path.read_text("utf-8") for path in (ROOT / "README.md", ROOT / "CHANGELOG.md", *PAGES)}
EVERYTHING = "\n".join(TEXTS.values())


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", EVERYTHING, flags=re.DOTALL)


def anchors(page):
    headings = re.findall("^#+ (.*)", page.lower(), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("block", blocks("console"), ids=lambda block: block.splitlines()[2])
def test_a_transcript_is_what_the_product_prints(block):
    command, printed = block.split("\n", 1)
    typed = re.findall("^> (.*)", printed, flags=re.MULTILINE)
    assert threeman(*shlex.split(command)[2:], lines=typed).stdout == printed


def test_every_command_shown_is_accepted():
    shown = re.findall(
        r"\bthreeman ([a-z].*?)(?:  |$)", "\n".join([*blocks("sh"), EXAMPLES]), flags=re.MULTILINE
    )
    shown += [line for line in re.findall(r"`threeman ([a-z][^`]*)`", EVERYTHING) if " " in line]
    assert len(shown) > 15
    for line in shown:
        assert parser().parse_args(shlex.split(line)).command


def test_the_rules_file_shown_is_accepted():
    (text,) = blocks("toml")
    assert "noses" in parse(text, "ours")[0].house.rules


def test_every_word_of_a_rules_file_is_explained():
    words = {
        word
        for shape in (Rule, RulesFile)
        for kind in vocabulary(shape)
        for words in kind.values()
        for word in words
    }
    assert words <= set(re.findall(r"`([\w-]+)`", TEXTS[ROOT / "docs/players/rules-files.md"]))


@pytest.mark.parametrize("path", TEXTS, ids=lambda path: path.name)
def test_a_page_has_current_tables_and_whole_links(path):
    assert refreshed(TEXTS[path]) == TEXTS[path], "run: python -m docs.tables"
    for link, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", TEXTS[path]):
        target = (path.parent / link).resolve() if link else path
        assert target.exists(), link
        assert not anchor or anchor in anchors(TEXTS[target]), anchor
