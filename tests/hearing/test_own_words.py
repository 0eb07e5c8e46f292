"""The real ear, on sentences that no phrase covers, and on long stretches that are not meant for it."""

import os
from contextlib import closing
from itertools import cycle
from pathlib import Path

import numpy as np
import pytest

from benchmarks import recordings
from benchmarks.echo import Acoustics, host_lines, monologue, overheard, rendered
from tests.support.hearing import RATE, events, meanings, speech
from tests.support.questions import NAMES, about, asked
from tests.support.room import player_saying
from voicegame.hearing.buffer import Segment
from voicegame.hearing.ear import open_ear, open_recognisers
from voicegame.hearing.readings import Reading, reconciled
from voicegame.hearing.repair import repaired
from voicegame.hearing.vosk_recogniser import VoskRecogniser
from voicegame.protocol import (
    Answered,
    AnswerKey,
    Chose,
    Command,
    Expect,
    HangOn,
    Heard,
    Intent,
    Kind,
    Named,
    Several,
    Talk,
    Tentative,
)
from voicegame.voice.voices import open_voice

ACTIONS = Command | Chose | Named | Answered | Several
SPOKEN = [
    ("deck", "Which of us is out in front, computer?", [Command(Intent.SCORE)]),
    ("deck", "I think we fancy acting something out.", [Chose(("Star Performer",))]),
    ("who", "Tonight we have Alice, Peter and Grandma.", [Named(("Alice", "Peter", "Grandma"))]),
    ("choices", "All right, we've decided on Saturn.", [Answered(True)]),
    ("open", "We choose Paris.", [Answered(False)]),
    ("open", "Computer, it's Paris.", [Answered(False)]),
    ("secret", "Not quite ready.", [HangOn()]),
    ("secret", "We aren't ready yet.", [HangOn()]),
    ("secret", "They're still listening.", []),
    ("deck", "Computer, you choose for us.", [Chose(("host-picks",))]),
    ("proposal", "Leo!", [Tentative(Chose(("2",)))]),
    ("guess", "Don't let the computer skip this card.", []),
    ("owner", "Nina, please take your feet off the sofa.", []),
]


@pytest.fixture(scope="module")
def full_ear(vosk_model, whisper_model):
    return open_ear(vosk_model, whisper_model)


@pytest.fixture
def piper():
    if not os.environ.get("VOICEGAME_VOICE", "").endswith(".onnx"):
        pytest.skip("VOICEGAME_VOICE names no Piper voice")


@pytest.mark.usefixtures("sentence_model", "piper")
@pytest.mark.parametrize("which_ear", ["full_ear", pytest.param("ear", marks=pytest.mark.slow)])
@pytest.mark.parametrize(("question", "said", "wanted"), SPOKEN)
def test_a_sentence_is_understood(request, which_ear, question, said, wanted):
    assert meanings(request.getfixturevalue(which_ear), asked(question), speech(said, player_saying)) == wanted


@pytest.mark.usefixtures("sentence_model", "piper")
@pytest.mark.parametrize(
    ("answer", "said", "wanted"),
    [
        ("bee", "Could that be a bee with no wings?", [Answered(True)]),
        ("pea", "He keeps repeating himself, and speaking to people.", []),
        ("spotted cheetah", "Are you a spotted cheater?", [Answered(True)]),
        ("polar bear", "Are you a polar beer?", []),
    ],
)
def test_a_guess_is_whole_words_in_any_accent(full_ear, answer, said, wanted):
    guessing = Expect(Kind.GUESS, key=AnswerKey((answer,)))
    assert meanings(full_ear, guessing, speech(said, player_saying)) == wanted


@pytest.mark.usefixtures("sentence_model", "piper")
def test_conferring_on_an_open_card_is_transcribed_only_once_it_commits(full_ear, monkeypatch):
    transcribed, transcripts = [], VoskRecogniser.transcripts
    monkeypatch.setattr(VoskRecogniser, "transcripts", lambda *asked: transcribed.append(1) or transcripts(*asked))
    musing = speech("My cousin spent a summer in Rome, and came home very sunburnt.", player_saying)
    assert (meanings(full_ear, asked("open"), musing), transcribed) == ([], [])
    deciding = speech("After all that, we're going for Rome.", player_saying)
    assert meanings(full_ear, asked("open"), deciding) == [Answered(True)]
    assert transcribed


@pytest.mark.usefixtures("sentence_model", "piper")
def test_what_is_acted_on_in_mid_sentence_is_not_acted_on_again(full_ear):
    said = "We are all back now so carry on with the game if you would be so kind computer"
    assert meanings(full_ear, asked("paused"), speech(said, player_saying))[:2] == [Chose(("carry-on",))]


@pytest.mark.usefixtures("piper")
def test_a_transcript_takes_the_recognisers_words_only_where_they_fit_the_sound(vosk_model, whisper_model):
    sound = np.pad(player_saying("Please pass the butter to Peter."), RATE // 4)
    segment, second = Segment(sound, sound, clarity=30), open_recognisers(vosk_model, whisper_model).second
    heard = ("please", "pass", "the", "score", "to", "peter")
    assert repaired("Please pass the butter to pewter.", heard, segment, second) == "Please pass the butter to Peter."


@pytest.mark.parametrize(
    ("question", "guided", "free", "meaning", "sure"),
    [
        ("deck", "computer skip this card", "the commuters kept their car", Talk(), True),
        ("deck", "computer skip this card", "computer ship this cart", Tentative(Command(Intent.SKIP)), True),
        ("deck", "red please", "he read the lease twice over", Talk(), True),
        ("hand", "{0} and {2}", "{0} and something", Chose(("0", "2")), True),
        ("open", "computer it's rome", "computer it's milan", Answered(False), False),
        ("guess", "computer is it a penguin", "computer is it a pen friend", Talk(), True),
        ("guess", "a bit computer pause lad", "is it a computer mouse pad", Talk(), True),
        (
            "guess",
            "computer can we have a hint",
            "a commuter can we have a hint",
            Tentative(Command(Intent.HINT)),
            True,
        ),
        ("owner", "sue she that was nina", "sushi that was neener", Chose(("3",)), True),
        ("owner", "sue she that was nina", "sushi is what we need", Talk(), True),
        ("who", "page twenty three", "page twenty three", Tentative(Chose(("3",))), True),
        ("who", "the king sent for hugh", "the old king sent a herald for Hugh and his wicked brother", Talk(), True),
        ("who", "mum and coffee", "Mom and Kofi.", Named(("Mum", "Kofi")), True),
    ],
)
def test_where_the_two_readings_differ(question, guided, free, meaning, sure):
    heard = reconciled(*(Reading.of(about(question, text), asked(question)) for text in (guided, free)))
    assert (heard.meaning, heard.sure) == (meaning, sure)


@pytest.mark.usefixtures("sentence_model")
@pytest.mark.parametrize(
    ("question", "guided", "free", "key"),
    [
        ("box-timer", "time missed pass", "time has passed since I was a child", "missed-it"),
        ("hand", "letters to the first a tissue", "letters served as a preface to the first edition", "0"),
    ],
)
def test_talk_that_is_only_a_little_like_a_reply_is_checked(question, guided, free, key):
    heard = reconciled(Reading.of(guided, asked(question)), Reading.of(free, asked(question)))
    assert heard.meaning == Tentative(Chose((key,)))


@pytest.mark.slow
@pytest.mark.usefixtures("sentence_model")
def test_ten_minutes_of_the_host_alone_cause_no_action(full_ear):
    with closing(open_voice(None, None)) as voice:
        played = monologue(rendered(voice, host_lines(60)), 600, seed=0, longest_pause=1)
    tail = np.random.default_rng(0).standard_normal(RATE * 4 // 10) * np.geomspace(1, 1e-3, RATE * 4 // 10)
    room = Acoustics(np.concatenate([[1], 0.7 * tail / np.linalg.norm(tail)]).astype(np.float32))
    echo = room.echo(played) + np.random.default_rng(1).standard_normal(len(played), np.float32) * 0.001
    questions = {600 * at / len(NAMES): asked(name) for at, name in enumerate(NAMES)}
    assert overheard(full_ear, played, echo, questions) == []


@pytest.mark.slow
@pytest.mark.usefixtures("sentence_model")
@pytest.mark.skipif(not recordings.SPEECH.is_dir(), reason=f"there are no recordings in {recordings.SPEECH}")
def test_twenty_minutes_of_reading_aloud_cause_no_action(full_ear):
    """Each reader meets another question, in another room."""
    clips = cycle(sorted(Path(recordings.SPEECH, "talk").glob("*-*.flac")))
    seconds, heard = 0.0, []
    for number, (clip, question) in enumerate(zip(clips, cycle([*NAMES, "deck"]))):
        talk = np.pad(recordings.at_the_table(recordings.read(f"talk/{clip.name}"), number), (RATE // 2, 2 * RATE))
        found = events(full_ear, asked(question), talk + recordings.washing_up(len(talk) / RATE, number))
        heard += [(question, one.text, one.taken_as) for one in found if isinstance(one, Heard)]
        if (seconds := seconds + len(talk) / RATE - 2.5) >= 20 * 60:
            break
    print(*heard, sep="\n")
    assert [one for one in heard if isinstance(one[-1], ACTIONS)] == []
