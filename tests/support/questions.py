"""Some questions as real games ask them, by a short name."""

from dataclasses import replace
from functools import cache

from tests.support.cards import ROME
from tests.support.evening import Evening
from voicegame.cards.card import Card

TEAMS = "--game cranium --teams 'Mum,Leo,Grandpa;Dad,Nina,Ben' --first Mum"
WHOONU = "--game whoonu --players Mum,Leo,Nina --first Mum"
PLANETS = Card("Selectaquest", "Which planet has rings?", "Saturn", wrong=("Mars", "Venus", "Mercury"))
BICYCLE = Card("Polygraph", "A bicycle has four wheels.", "false")
PENGUIN = Card("Cameo", "An animal", "penguin")


def _until(evening, example):
    while example not in evening.examples:
        evening.say(evening.examples[0])
    return evening


_EVENINGS = {
    "who": lambda: Evening("--game cranium", set_up=False),
    "needs": lambda: Evening(WHOONU, set_up=False),
    "proposal": lambda: _until(Evening(WHOONU, set_up=False), "yes"),
    "deck": lambda: _until(Evening(TEAMS), "data head"),
    "paused": lambda: Evening(TEAMS).say("computer, pause"),
    "open": lambda: Evening(cards=[ROME]),
    "choices": lambda: Evening(cards=[PLANETS]),
    "guess": lambda: Evening(cards=[PENGUIN]).play_to("guess"),
    "alone": lambda: Evening(cards=[BICYCLE]),
    "box-timer": lambda: _until(Evening(f"{TEAMS} --box"), "go").say("go"),
    "secret": lambda: Evening(f"{WHOONU} --hands open"),
    "hand": lambda: Evening(f"{WHOONU} --hands open").say("ready"),
    "order": lambda: Evening(f"{WHOONU} --hands open").play_to("reveal"),
    "owner": lambda: Evening(f"{WHOONU} --box").play_to("reveal"),
}
NAMES = tuple(_EVENINGS)


@cache
def asked(name):
    return replace(_EVENINGS[name]().state.talk.expect, alone=name == "alone")


def about(name, text):
    """{0} to {3} stand for the cards on offer."""
    return text.format(*(option.phrases[1] for option in asked(name).options if len(option.phrases) > 1))
