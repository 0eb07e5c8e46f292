"""Follows one utterance from pause to pause, until a silence shows that it is over.

The silence is the room's, or where other people go on talking, that of the near voice.
"""

import math
from dataclasses import replace

from voicegame.hearing.buffer import frames_in
from voicegame.hearing.endpointing import PHRASE_END, Endpoint
from voicegame.hearing.interpretation import RIGHT, TALK, Interpretation
from voicegame.hearing.near_voice import NearSpeech, NearVoice
from voicegame.hearing.spotter import KeywordSpotter
from voicegame.hearing.utterance import PAUSE, Utterance
from voicegame.protocol import Answered, Chose, Command, Named, Several, Talk, Tentative, Trouble, Unclear

# Set by judgement, on the fitting half of the speakers.
_HEAD_START = 2  # frames of quiet after which a short reply is decoded, to be ready when the pause is certain
_SOFT_START, _SOFT_END = frames_in(0.2), frames_in(0.38)  # about a syllable, and an unstressed word
_SOFT_LETTER = frames_in(0.42)  # at the pace of the spellers in the fitting half, who tail off over the last two
_SHORT_DIP, _NO_DIP = frames_in(0.26), frames_in(0.35)  # longer than one unstressed syllable, and than two
_COVERING = 20.0  # decibels: talk further behind than the washing up at a table is not what went wrong
_STEADY_TALK = 2.0  # seconds of the last four, after which a short phrase may be only more of it


class PauseTracker:
    def __init__(self, utterance: Utterance, spotter: KeywordSpotter, near_voice: NearVoice) -> None:
        self.utterance, self._spotter, self._near_voice = utterance, spotter, near_voice
        self.endpoint: Endpoint | None = None  # set during a pause
        self._paused_at = self._passed = 0
        self._has_looked_again = self._was_hasty = False

    def follow(self, speech_end: int, quiet: float) -> Endpoint | None:
        """For each frame, given where the room's speech last ended and how long ago. None while it may go on."""
        utterance = self.utterance
        near = utterance.near = self._near_voice.follow(
            utterance.near,
            max(self._passed, utterance.earliest),
            may_pause=utterance.may_pause,
            tails_off=utterance.policy.spells,
        )
        end = near.end if near else speech_end
        waited, pause = speech_end - end + quiet, utterance.pause_length
        if end != self._paused_at:
            self._was_hasty |= bool(near and self.endpoint and near.start < self._paused_at)
            self._paused_at, self.endpoint, self._has_looked_again = end, None, False
        if not self.endpoint and (quiet >= pause or waited >= max(pause, self._pause_amid_talk)):
            self.endpoint = self._at_a_pause(end, is_quiet=quiet >= pause)
        elif waited == _HEAD_START and utterance.policy.is_urgent and (not near or self._pause_amid_talk == _SHORT_DIP):
            utterance.as_a_short_reply(end, self._spotter.partial)
        if quiet >= pause and self._spotter.is_running:
            utterance.note(self._spotter.end())
        if not self.endpoint:
            return None
        is_open = not (self.endpoint.heard.is_a_hit or self.endpoint.silence <= PHRASE_END)
        may_be_cut = near is not None and utterance.may_pause and is_open and not utterance.policy.spells
        soft_end = max(_SOFT_END, min(utterance.room_for_an_answer, speech_end + pause) - end)
        if not self._has_looked_again and waited >= (soft_end + 1 if may_be_cut else frames_in(PHRASE_END)):
            if near and may_be_cut:
                self.endpoint = self._with_softer_edges(near, self.endpoint, soft_end)
            self.endpoint, self._has_looked_again = utterance.at_a_longer_pause(self.endpoint), True
        if waited < frames_in(self.endpoint.silence) or not (self.endpoint.is_settled or self._has_looked_again):
            return None
        endpoint = utterance.at_its_end(self.endpoint)
        if near:
            is_talk = isinstance(endpoint.heard.meaning, Talk)
            self._near_voice.set_aside(near, was_for_the_host=not is_talk)
            if is_talk:  # the rest may yet hold a quiet voice's command or guess
                utterance.pass_over()
                self._passed, self._paused_at = near.end, 0
                return self.follow(speech_end, quiet) if quiet == math.inf else None
        return endpoint

    @property
    def _pause_amid_talk(self) -> int:
        """In any sentence the level dips between syllables, so only a bare reply is judged at a short dip."""
        policy = self.utterance.policy
        if policy.spells:
            return 2 * _SOFT_LETTER + PAUSE
        return _NO_DIP if policy.spots or policy.needs_cue or self._was_hasty else _SHORT_DIP

    def _at_a_pause(self, end: int, *, is_quiet: bool) -> Endpoint:
        if (near := self.utterance.near) and self.utterance.policy.spells:
            self.utterance.near = replace(near, start=near.start - _SOFT_LETTER, end=near.end + 2 * _SOFT_LETTER)
        endpoint = self._judged(end, is_quiet=is_quiet)
        self.utterance.near = near
        return endpoint

    def _judged(self, end: int, *, is_quiet: bool) -> Endpoint:
        if endpoint := self.utterance.as_a_short_reply(end, self._spotter.partial):
            self._spotter.abandon()
            return endpoint
        if self._spotter.is_running:
            self.utterance.note(self._spotter.end() if is_quiet else self._spotter.cut(_SOFT_END))
        endpoint = self.utterance.at_a_pause(end)
        if not endpoint.heard.is_a_hit and self.utterance.spot_again(self._spotter, end):
            return self.utterance.at_a_pause(end)
        return endpoint

    def _with_softer_edges(self, near: NearSpeech, narrow: Endpoint, soft_end: int) -> Endpoint:
        """A phrase often starts or ends no louder than the talk, so what is no hit is tried again with more of it."""
        self.utterance.near = replace(near, start=near.start - _SOFT_START, end=near.end + soft_end)
        wide = self.utterance.at_a_pause(near.end + soft_end)
        self.utterance.near = near
        is_better = wide.heard.is_a_hit or (wide.heard.sure and isinstance(wide.heard.meaning, Command))
        return wide if is_better or (wide.heard.meaning == RIGHT and narrow.heard.sure) else narrow


def allowing_for_talk(endpoint: Endpoint, utterance: Utterance, near_voice: NearVoice, asked: int) -> Endpoint:
    """A wrong ruling on someone else's words is far worse than asking again. A hit counts however quiet it is."""
    heard = endpoint.heard
    is_unclear = isinstance(heard.meaning, Unclear) or not (heard.sure or isinstance(heard.meaning, Talk))
    crowded = replace(endpoint, heard=Interpretation(heard.text, Unclear(Trouble.CROWDED)))
    start = utterance.near.start if utterance.near else utterance.earliest
    is_more_of_it = near_voice.talk_before(start, asked) > _STEADY_TALK
    if is_more_of_it and heard.sure and not (utterance.is_addressed or utterance.policy.expect.amid_talk):
        if isinstance(heard.meaning, Chose | Command):
            return replace(endpoint, heard=replace(heard, meaning=Tentative(heard.meaning)))
        if isinstance(heard.meaning, Named | Several):
            return crowded
    is_doubtful = is_unclear or isinstance(heard.meaning, Tentative)
    if is_doubtful and not utterance.is_addressed and near_voice.is_far(start):
        return replace(endpoint, heard=TALK)
    if utterance.near:
        return crowded if is_unclear and not heard.sure and utterance.near.prominence < _COVERING else endpoint
    if utterance.is_addressed or not (is_unclear or heard.meaning == Answered(False)):
        return endpoint
    if near_voice.is_far(utterance.earliest):
        return replace(endpoint, heard=TALK)
    return crowded if is_more_of_it else endpoint
