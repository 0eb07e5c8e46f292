"""Asking for a deck."""

from collections.abc import Iterable

from voicegame.dialogue.script import Question, tell
from voicegame.games.cranium.rules.decks import Deck
from voicegame.protocol import Expect, Kind, Line, Option


def which_deck(decks: Iterable[Deck], *lines: Line, also: tuple[Option, ...] = ()) -> Question:
    names = tuple(deck.value for deck in decks)
    again = tell("deck.again", decks=names)
    expect = Expect(Kind.CHOICE, (*map(Option, names), *also))
    return Question(lines, expect, again, help=tell("deck.help"), in_full=(*lines[:-1], again))
