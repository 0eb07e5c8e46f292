"""What the host does on each request, in every game."""

from voicegame.dialogue.commands import basics, devices, packs, preferences, questions, rulings, seating
from voicegame.dialogue.exchange import Exchange, Handlers
from voicegame.dialogue.state import State
from voicegame.protocol import Command

_IN_EVERY_GAME: Handlers = {
    **basics.COMMANDS,
    **devices.COMMANDS,
    **packs.COMMANDS,
    **preferences.COMMANDS,
    **questions.COMMANDS,
    **rulings.COMMANDS,
    **seating.COMMANDS,
}


def obey(exchange: Exchange, command: Command) -> None:
    """The open step has first say, then the game, then the engine."""
    scene = exchange.scene
    outcome = None
    if command.about != rulings.LAST_CARD:
        outcome = exchange.step.obey(scene, command) or exchange.game.obey(scene, command)
    if outcome is None:
        _IN_EVERY_GAME.get(command.intent, basics.not_now)(exchange, command)
    elif rulings.could_mean_the_last_card(exchange, command):
        rulings.ask_which_card(exchange, command)
    else:
        exchange.follow(outcome)


def would_be_refused(exchange: Exchange, command: Command) -> bool:
    """Found out by obeying it in an exchange that is then thrown away."""
    trial = Exchange(State(exchange.scene, exchange.history, exchange.talk), exchange.now)
    obey(trial, command)
    return trial.has_refused
