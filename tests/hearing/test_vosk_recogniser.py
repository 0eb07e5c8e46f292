"""The real Vosk, on what its documentation does not promise."""

import gc

import numpy as np
import vosk

from tests.support.hearing import hush, speech
from voicegame.hearing.buffer import Segment
from voicegame.hearing.recogniser import Grammar
from voicegame.hearing.vosk_recogniser import VoskRecogniser


def test_a_first_hearing_changes_the_second_but_leaves_no_word_in_it(vosk_model):
    recogniser, grammar = VoskRecogniser(vosk_model), Grammar(["final answer rome", "final answer home", "five", "are"])
    sound = np.concatenate([speech("Final answer, Rome."), hush(0.15)]).astype(np.float32)
    segment = Segment(sound, sound, 30)
    once, again, adapted = (recogniser.hypotheses(segment, grammar, adapted=twice)[0] for twice in (False, False, True))
    assert once.words == adapted.words == ("final", "answer", "rome")
    assert abs(adapted.score - once.score) > 3 * abs(again.score - once.score)


def test_no_decoder_outlives_a_free_reading(vosk_model):
    def decoders():
        gc.collect()
        return sum(type(one) is vosk.KaldiRecognizer for one in gc.get_objects())

    recogniser, before = VoskRecogniser(vosk_model), decoders()
    sound = np.concatenate([speech("What is the score?"), hush(0.15)]).astype(np.float32)
    assert "what" in recogniser.transcript(Segment(sound, sound, 30))
    assert decoders() == before
