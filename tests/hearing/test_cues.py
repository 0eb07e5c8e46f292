"""A cue that was said is followed to its answer, and one that was not costs no card."""

import numpy as np
import pytest

from benchmarks.recordings import SPEECH, at_the_table, read, washing_up
from tests.support.hearing import RATE, espeak, meanings, speech
from voicegame.hearing.confidence import SecondScores
from voicegame.hearing.cues import CueEvidence, bear_out
from voicegame.hearing.interpretation import TALK, Interpretation
from voicegame.hearing.nbest import Parse
from voicegame.protocol import Answered, AnswerKey, Expect, Kind, Talk

WRONG = Interpretation("final answer saturn", Answered(False))
# Readers of the fitting half, each with a few words that can pass for a cue.
LIKE_A_CUE = ("5463-39173-0000", "3214-167602-0000", "7226-86964-0000", "3240-131231-0000", "6437-66172-0000")


def card(answer):
    return Expect(Kind.CONFER, key=AnswerKey((answer,)))


@pytest.mark.parametrize("softer", [8, 13])
def test_an_answer_may_be_softer_than_its_cue(ear, softer):
    def say(text):
        return espeak(text) * 10 ** (-softer / 20 * (text == "saxophone."))

    sound = speech(["It might be that one.", 0.2, "Our answer is", 0.15, "saxophone."], say)
    assert meanings(ear, card("saxophone"), sound) == [Answered(True)]


@pytest.mark.parametrize(("gap", "chance", "stands"), [(0, -20, True), (-6, -1, True), (-6, -14, False)])
def test_the_second_opinion_decides_only_a_doubtful_cue(gap, chance, stands):
    evidence = CueEvidence(gap, lambda _: SecondScores(chance, 0))
    assert evidence.applied_to(WRONG, object()) == (WRONG if stands else TALK)


@pytest.mark.parametrize(("gap", "is_ruled_wrong"), [(0, True), (-6, False)])
def test_with_no_second_opinion_a_doubtful_cue_has_the_answer_asked_for_again(gap, is_ruled_wrong):
    assert CueEvidence(gap, pytest.fail).applied_to(WRONG, None).sure is is_ruled_wrong


@pytest.mark.parametrize(("words", "borne_out"), [("[unk] answer is six", True), ("is most is catheter", False)])
def test_a_reply_must_keep_two_words_of_its_cue(words, borne_out):
    assert bear_out([Parse(tuple(words.split()), words, Talk(), 0)], "our answer is") is borne_out


@pytest.mark.slow
@pytest.mark.skipif(not SPEECH.is_dir(), reason=f"the hearing trials are not in {SPEECH}")
def test_reading_aloud_is_not_ruled_on(ear_with_whisper):
    ruled = []
    for clip in LIKE_A_CUE:
        for room in range(8):
            sound = np.pad(at_the_table(read(f"talk/{clip}.flac"), room), RATE)
            heard = meanings(ear_with_whisper, card("Jupiter"), sound + washing_up(len(sound) / RATE, room))
            ruled += [(clip, room) for meaning in heard if isinstance(meaning, Answered)]
    assert ruled == []
