"""An evening's journals and people. A full disk never stops play, and loses nothing once there is room."""

from typing import Self

from threeman.storage import games
from threeman.storage.format import Header
from threeman.storage.journal import Journal
from threeman.storage.people import People
from threeman.storage.results import Results


class Saving:
    def __init__(self, to_disk: bool = True) -> None:
        self.to_disk = to_disk
        self._journals: list[Journal] = []  # the last is being played
        self.people = People.on_disk() if to_disk else People()
        self.failure = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.sync()
        for journal in self._journals:
            journal.close()
        self.people.store.close()

    def begin(self, header: Header) -> Journal:
        return self.add(Journal(games.new_path() if self.to_disk else None, header))

    def add(self, journal: Journal) -> Journal:
        self._journals.append(journal)
        return journal

    def note_result(self, journal: Journal) -> None:
        """Of a game that has closed, so that no later command has to read it."""
        self.sync()
        Results(self.people.store).note(journal)

    def sync(self) -> str:
        """What to tell the table, if anything is still unsaved."""
        try:
            self._save()
        except OSError as error:
            self.failure = error.strerror or str(error)
            return f"I can't save the game: {self.failure}. We can still play."
        while len(self._journals) > 1:
            self._journals.pop(0).close()
        self.failure = ""
        return ""

    def _save(self) -> None:
        try:
            for journal in self._journals:
                if journal.path and journal.has_unsaved:
                    games.mark_played(journal.path, self.people.store)
                journal.save()
        finally:
            self.people.store.sync()
