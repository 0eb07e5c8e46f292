"""Writes the page that comes from the code: `.venv/bin/python docs/generate.py`. A test fails if it drifts."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from voicegame.cards.dealing import Library
from voicegame.cards.packs import builtin_cards
from voicegame.dialogue import beginning, flow
from voicegame.dialogue.match import SetupMatch
from voicegame.dialogue.scene import Scene, Venue
from voicegame.dialogue.script import Outcome, Step
from voicegame.dialogue.settings import Settings
from voicegame.dialogue.table import Table
from voicegame.games import titles
from voicegame.protocol import Answered, Chose, Kind

NOTICE = "<!-- Written by docs/generate.py. Change the code, then run it. -->"
STEPS_WALKED = 1500  # for each mode: enough to come upon every arrow many times


def _ways_on(step: Step[Any], scene: Scene[Any]) -> Iterator[tuple[str, Outcome]]:
    question = step.ask(scene)
    if question.expect.key:
        for right in (True,) if question.expect.kind is Kind.GUESS else (True, False):
            yield "reply", step.answer(scene, Answered(right))
    for option in question.expect.options:
        if option.key != "again" and option.offered:
            yield "reply", step.answer(scene, Chose((option.key,)))
    if question.timed:
        yield "time up", step.time_up(scene)
    if way_on := step.stuck(scene):
        yield "two misses", way_on


def _arrows(table: Table, library: Library) -> dict[tuple[str, str], set[str]]:
    """Scripts are pure, so walking them at random and trying every reply at each step finds their shape."""
    random, arrows = Random(0), defaultdict[tuple[str, str], set[str]](set)
    venue, settings = Venue(titles(), library, 0, speaks=True), Settings(whisper_practised=True)
    outcome = beginning.begin(Scene(venue, SetupMatch(), table.settling("supplies"), settings=settings))
    for _ in range(STEPS_WALKED):
        scene, step = outcome.scene, outcome.step
        if step is None and flow.game_of(scene).is_over(scene.match):
            outcome = beginning.begin(replace(scene, seen={}))
            continue
        ways = list(_ways_on(step, scene)) if step else [("", flow.proceed(scene))]
        ways = [(label, way) for label, way in ways if not (way.aside or way.leave)]
        for label, way in ways:
            if way.step or step:
                arrows[_name(step), _name(way.step)].add(label)
        outcome = random.choice(ways)[1]
    return arrows


def _name(step: Step[Any] | None) -> str:
    return type(step).__name__ if step else "proceed"


def dialogue() -> Iterator[str]:
    yield """# The dialogue

Each box is a `Step`, and asks one question. `proceed` is where a game looks at its saved state and picks the next step.
Undo and resuming start there too. Commands, asking again and the clock belong to the engine, and apply at every step.
Set-up comes before these, and `OfferAnother` after. These are tables without [phones](screens.md), which add
`PickOnPhones` and `ReadOut` to Whoonu."""
    library = Library(builtin_cards())
    for title in titles().values():
        for table in title.sample_tables():
            yield f"\n## {title.name}: `{type(title.mode_for(table)).__name__}`\n"
            yield "```mermaid\nflowchart LR\n    proceed((proceed))"
            for (start, end), labels in sorted(_arrows(table, library).items()):
                label = ", ".join(sorted(labels))
                yield f'    {start} -->|"{label}"| {end}' if label else f"    {start} --> {end}"
            yield "```"


def pages() -> dict[Path, str]:
    return {Path(__file__).with_name("dialogue.md"): "\n".join((*dialogue(), "", NOTICE, ""))}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
