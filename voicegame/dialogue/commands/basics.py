"""Repeat, help, pause, save and quit."""

from voicegame.dialogue import flow
from voicegame.dialogue.exchange import Exchange, Handlers
from voicegame.dialogue.script import tell
from voicegame.protocol import Command, Intent, Line


def not_now(exchange: Exchange, _: Command) -> None:
    exchange.refuse(tell("engine.not-now"))


def goodbye(exchange: Exchange) -> Line:
    return tell("engine.saved" if flow.is_worth_resuming(exchange.scene) else "engine.goodbye")


def _repeat(exchange: Exchange, _: Command) -> None:
    if exchange.talk.paused:
        exchange.take_up_again()
    else:
        exchange.repeat()


def _help(exchange: Exchange, _: Command) -> None:
    about_this = exchange.talk.question.help
    exchange.ask_again(*((about_this,) if about_this else ()), tell("engine.help"))


def _stuck(exchange: Exchange, command: Command) -> None:
    """Where there is no card to give up or hint at, it is the question that has them stuck."""
    question = exchange.talk.question
    if question.help and question.expect.key is None:
        exchange.refuse(question.help)
    else:
        not_now(exchange, command)


def _pause(exchange: Exchange, _: Command) -> None:
    exchange.talk.paused = True
    exchange.ask(tell("engine.paused"))


def _save(exchange: Exchange, _: Command) -> None:
    exchange.ask_again(tell("engine.always-saved" if flow.is_worth_resuming(exchange.scene) else "engine.not-begun"))


COMMANDS: Handlers = {
    Intent.REPEAT: _repeat,
    Intent.CHOICES: _repeat,
    Intent.HELP: _help,
    Intent.HINT: _stuck,
    Intent.GIVE_UP: _stuck,
    Intent.PAUSE: _pause,
    Intent.CARRY_ON: lambda exchange, _: exchange.take_up_again(tell("engine.carry-on")),
    Intent.SAVE: _save,
    Intent.QUIT: lambda exchange, _: exchange.leave(goodbye(exchange)),
}
