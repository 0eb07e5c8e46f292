"""Tells the voice that is near the microphone from the talk behind it, by level alone."""

from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.activity import FRAME_SECONDS
from voicegame.hearing.buffer import AudioBuffer, Span, frames_in

# Chosen on the fitting half of the speakers, in simulated rooms with talk 6 to 16 dB behind them.
_LOUD = 7.0  # decibels below the peak, within which a frame is taken for the near voice
_WEAKEST = 12.0  # and within which it is, if it also tops the talk behind
_ABOVE_THE_TALK = 2.5
_LEAST_PROMINENCE = 6.5  # of its peak over the talk's
_LEAST_PROMINENCE_AFTER = 8.0  # where no other speech came well before it, so the rest may be the same voice
PLAINLY_NEARER = 10.0  # and at which it is surely no stressed word of the talk itself
_SAME_VOICE = 5.0  # by which one reply may be softer than the last
_TALK_PERCENTILE = 90
_SKIRT = frames_in(0.19)  # weak sounds and reverberation beside a loud frame, which are not the talk's
_LONGEST_GAP = frames_in(0.45)  # between loud frames of one phrase
_ENOUGH_BEFORE, _ENOUGH_AFTER, _ENOUGH = frames_in(0.06), frames_in(0.5), frames_in(0.26)  # of other speech
_JUST_BEFORE = frames_in(0.7)
_HISTORY = 4.0  # seconds of earlier talk that count
_REMEMBERED = 60.0  # seconds for which the talk's level is kept


@dataclass(frozen=True)
class NearSpeech(Span):
    gate: float  # the level at which it would be speaking again


class NearVoice:
    def __init__(self, buffer: AudioBuffer) -> None:
        self._buffer = buffer
        self._set_aside: deque[Span] = deque(maxlen=8)
        self._talk: tuple[float, float] | None = None  # the level it stays under, and when a reply last stood out

    def follow(self, near: NearSpeech | None, since: int, *, may_pause: bool, tails_off: bool) -> NearSpeech | None:
        """What was found holds until the level rises again."""
        if near and self._buffer.peak(self._buffer.end - 1) <= near.gate:
            return near
        return self._find(since, may_pause=may_pause, tails_off=tails_off)

    def _find(self, since: int, *, may_pause: bool, tails_off: bool) -> NearSpeech | None:
        """The speech from this frame on that stands out from other talk. None if there is only one level of it."""
        first, levels, is_speech = self._buffer.levels(since, _HISTORY)
        own = np.arange(len(levels)) >= since - first
        if not (own & is_speech).any():
            return None
        top = int(np.where(own & is_speech, levels, -np.inf).argmax())
        gate = levels[top] - _LOUD
        loud = _phrase_around(top, own & (levels > gate), may_pause)
        talk = is_speech & ~_widened(loud, len(levels))
        for span in self._set_aside:
            talk[max(0, span.start - first - _SKIRT) : max(0, span.end - first + _SKIRT)] = False
        before, after = talk[max(0, loud[0] - _JUST_BEFORE) : loud[0]].sum(), talk[loud[-1] :].sum()
        is_around_it = before >= _ENOUGH_BEFORE and talk.sum() >= _ENOUGH
        if not (is_around_it or after >= _ENOUGH_AFTER):
            return None
        behind = _percentile(levels[talk], _TALK_PERCENTILE)
        earlier = talk[: max(0, loud[0] - _LONGEST_GAP)].sum()
        came_first = is_around_it and earlier > 0
        if tails_off and earlier < _ENOUGH:  # a speller's first and last letters are softer, and are no other voice
            return None
        if levels[top] - behind < (_LEAST_PROMINENCE if came_first else _LEAST_PROMINENCE_AFTER):
            return None
        gate = min(gate, max(behind + _ABOVE_THE_TALK, levels[top] - _WEAKEST))
        loud = _phrase_around(top, own & (levels > gate), may_pause)
        return NearSpeech(first + int(loud[0]), first + int(loud[-1]) + 1, float(levels[top]) - behind, float(gate))

    def set_aside(self, near: NearSpeech, *, was_for_the_host: bool) -> None:
        """It is no part of the talk. And if it was meant for the host, what lay behind it was not.

        Only talk that was under way before it is remembered, since what follows may be the same voice tailing off.
        """
        self._set_aside.append(near)
        first, _, is_speech = self._buffer.levels(near.start, _HISTORY)
        if was_for_the_host and is_speech[: max(0, near.start - first - _LONGEST_GAP)].sum() >= _ENOUGH:
            below = max(near.prominence - _LEAST_PROMINENCE, _SAME_VOICE)
            self._talk = self._buffer.peak(near.start) - below, self._buffer.time_of(near.end)

    def is_far(self, since: int) -> bool:
        """Whether the speech from this frame on is no louder than the talk behind the last reply."""
        if not self._talk or self._buffer.time_of(since) - self._talk[1] > _REMEMBERED:
            return False
        return self._buffer.peak(since) < self._talk[0]

    def talk_before(self, start: int, asked: int) -> float:
        """The seconds of speech about as loud as that from `start` on, shortly before it and since frame `asked`."""
        first, levels, is_speech = self._buffer.levels(start, _HISTORY)
        earlier = slice(max(0, asked - first), max(0, start - first))
        is_as_loud = levels[earlier].max(initial=-np.inf) > self._buffer.peak(start) - _LEAST_PROMINENCE
        return float(is_speech[earlier].sum()) * FRAME_SECONDS * bool(is_as_loud)


def _phrase_around(top: int, is_loud: NDArray[np.bool_], may_pause: bool) -> NDArray[np.intp]:
    loud = np.flatnonzero(is_loud)
    if may_pause:
        return loud
    phrases = np.concatenate([(0,), (loud[1:] - loud[:-1] > _LONGEST_GAP).cumsum()])
    return np.asarray(loud[phrases == phrases[loud.searchsorted(top)]], np.intp)


def _percentile(levels: NDArray[np.float64], percent: float) -> float:
    """numpy's own takes ten times as long on so few, and this is asked at most frames of talk."""
    return float(np.interp((len(levels) - 1) * percent / 100, np.arange(len(levels)), np.sort(levels)))


def _widened(frames: NDArray[np.intp], length: int) -> NDArray[np.bool_]:
    marks = np.zeros(length + 2 * _SKIRT)
    marks[frames + _SKIRT] = 1
    return np.convolve(marks, np.ones(2 * _SKIRT + 1), "valid") > 0
