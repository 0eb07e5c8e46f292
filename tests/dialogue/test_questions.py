"""What the table may ask at any time."""

import pytest

from tests.support.cards import BATS, PLANET, ROME
from tests.support.evening import CRANIUM, MODES, Evening
from voicegame.cards.activities import ACTIVITIES
from voicegame.protocol import Command, Intent, Tentative


def asking(evening, question):
    """The answer, which must leave the game and the open question as they were."""
    before = evening.match, evening.examples
    reply = evening.say(f"computer {question}").reply
    assert (evening.match, evening.examples) == before
    return reply


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("how long is left", "You have 40 seconds left."),
        ("what are the teams", "Team Otter is Otter and Koala."),
        ("what colour are we on", "purple"),
        ("what is zelpuz", "letters"),
        ("what is creative cat", "Creative Cat"),
        ("what happens on purple", "urple"),
        ("who won last time", "haven't finished a game"),
    ],
)
def test_a_question_is_answered_with_the_card_still_open(question, answer):
    evening = Evening(CRANIUM, speaks=True).say("data head").wait(20)
    assert answer in asking(evening, question)
    assert evening.state.talk.clock.left(evening.stage.time) == 40


def test_the_last_answer_is_never_that_of_the_open_card():
    evening = Evening(cards=[ROME, PLANET])
    assert "Rome" not in asking(evening, "what was the answer")
    assert "Rome" in asking(evening.say("we give up"), "what was the answer")


def test_the_choices_are_read_again():
    assert all(choice in asking(Evening(cards=[PLANET]), "what are the choices") for choice in PLANET.wrong)


def test_rounds_left():
    assert "2 more rounds" in asking(Evening(MODES["whoonu-secret"]), "how many rounds are left")


def test_who_won_last_time_is_remembered():
    (winner,) = Evening(MODES["quiz"], stores=True).play_until("won").events("won")[0]["who"]
    assert f"{winner} scored 10" in asking(Evening(CRANIUM), "who won last time")


@pytest.mark.parametrize(("card", "hint"), [(ROME, "R."), (PLANET, PLANET.wrong[0]), (BATS, "hint")])
def test_a_card_has_one_hint_which_is_never_its_answer(card, hint):
    evening = Evening(cards=[card])
    first, second = (asking(evening, "give us a hint") for _ in range(2))
    assert hint in first and hint in second and card.answer not in first + second


@pytest.mark.parametrize("activity", [name for name, one in ACTIVITIES.items() if one.title == "cranium"])
def test_with_the_box_any_activity_is_explained(activity):
    assert "can't" not in asking(Evening(MODES["cranium-box"]), f"what is {activity}").partition(".")[0]


def test_with_the_box_the_host_deals_a_spoken_card_for_someone_who_cannot_read():
    evening = Evening(f"{MODES['cranium-box']} --non-readers Panda").say("computer read us a card", "data head")
    assert (evening.match.play.card.level, "Panda" in evening.reply) == ("child", True)
    assert evening.play_until("verdict").events("turn")[-1]["who"] == "Team Otter"


@pytest.mark.parametrize("mode", ["whoonu-box", "cranium"])
def test_a_word_of_any_title_is_explained(mode):
    assert "Whoozit" in asking(Evening(MODES[mode]), "what is a whoozit")


@pytest.mark.parametrize("intent", [Intent.GIVE_UP, Intent.SKIP, Intent.GOT_IT, Intent.FOUL, Intent.UNDO, Intent.HINT])
def test_a_request_with_nothing_to_act_on_is_not_checked_first(intent):
    sure, unsure = Evening(CRANIUM).mean(Command(intent)), Evening(CRANIUM).mean(Tentative(Command(intent)))
    assert (unsure.reply, unsure.kind, unsure.match) == (sure.reply, "choice", Evening(CRANIUM).match)


@pytest.mark.parametrize("intent", [Intent.GIVE_UP, Intent.SKIP, Intent.QUIT])
def test_a_request_that_is_being_checked_has_changed_nothing(intent):
    evening = Evening(CRANIUM).say("data head")
    before = evening.state.scene
    evening.mean(Tentative(Command(intent)))
    assert (evening.kind, evening.state.scene, evening.has_left) == ("yes-no", before, False)


def test_a_table_that_is_stuck_between_cards_is_helped():
    assert "Data Head is questions." in asking(Evening(CRANIUM), "give us a hint")


@pytest.mark.parametrize(
    ("said", "answers"),
    [
        ("thank you", ("You're welcome!", "My pleasure!")),
        ("are you there", ("Hello! I can hear you.", "I'm here!")),
        ("good job", ("Thank you!", "That's kind of you!")),
    ],
)
def test_a_kind_word_gets_one_back_and_the_question_again(said, answers):
    reply = asking(Evening(CRANIUM), said)
    assert reply.startswith(answers) and "Data Head" in reply
