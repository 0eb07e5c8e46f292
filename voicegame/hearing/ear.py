"""Turns a stream of sound into utterances, and posts what each one means."""

import math
from collections import deque
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.activity import FRAME_SECONDS, RATE, VoiceActivity
from voicegame.audio.silero import FRAME, Floats
from voicegame.errors import NoSoundDeviceError
from voicegame.hearing.buffer import AudioBuffer, BufferedFrame, frames_in
from voicegame.hearing.carried import CarriedRecogniser
from voicegame.hearing.confidence import ConfidenceModel
from voicegame.hearing.denoise import Denoiser
from voicegame.hearing.endpointing import BREATH, Endpoint
from voicegame.hearing.interpreter import Interpreter
from voicegame.hearing.lexicon import lexicon
from voicegame.hearing.near_voice import NearVoice
from voicegame.hearing.pauses import PauseTracker, allowing_for_talk
from voicegame.hearing.policy import ListeningPolicy
from voicegame.hearing.recogniser import Recognisers
from voicegame.hearing.second_opinion import SecondOpinionLoader
from voicegame.hearing.spotter import KeywordSpotter
from voicegame.hearing.utterance import LEAD_IN, PAUSE, Utterance
from voicegame.protocol import Chose, Expect, Heard, SpeechBegan, SpeechEnded, Talk, Tentative

EarEvent = Heard | SpeechBegan | SpeechEnded

_WARM_UP_AFTER = frames_in(1.5)  # of quiet: by then nobody is about to answer
# Seconds by which the ear trails the room. The first is more than a close call takes on a laptop.
_BEHIND, _SWAMPED, _CAUGHT_UP = 1.0, 1.2, 0.3
_PATIENCE_IN_QUIET, _PATIENCE_IN_TALK = 0.15, 0.09  # seconds: less than any word, and than the shortest pause
_SHED_FOR = 20.0  # seconds, or a slow machine would take up the dear work again as soon as it had caught up


def open_ear(model: Path | None, second_opinion: Path | None = None) -> "Ear":
    return Ear(open_recognisers(model, second_opinion))


def open_recognisers(model: Path | None, second_opinion: Path | None) -> Recognisers:
    """With no Vosk model, it hears with the one embedded in PocketSphinx."""
    loader = SecondOpinionLoader(second_opinion) if second_opinion else None
    if model is not None:
        from voicegame.hearing.vosk_recogniser import VoskRecogniser

        return Recognisers(VoskRecogniser(model), loader)
    if not find_spec("pocketsphinx"):
        raise NoSoundDeviceError(
            "There is no speech model. Run `voicegame models download vosk`, or give --model a folder."
        )
    from voicegame.hearing.sphinx_recogniser import SphinxRecogniser

    recognisers: Recognisers = Recognisers(CarriedRecogniser(SphinxRecogniser(), lambda: recognisers.second), loader)
    return recognisers


class Ear:
    """For one thread, except `knows` and `use_second_opinion`. It reads no clock: all times come from the caller."""

    def __init__(self, recognisers: Recognisers, confidence: ConfidenceModel | None = None) -> None:
        self.name = recognisers.first.name
        self._recognisers, self._confidence = recognisers, confidence or ConfidenceModel(recognisers)
        self._buffer = AudioBuffer()
        self._listen_id = 0
        self._interpreter: Interpreter | None = None
        self._spotter: KeywordSpotter | None = None
        self._pauses: PauseTracker | None = None  # of the utterance in hand
        self._stretch = (0, 0.0)  # the frame and the time at which speech last set in
        self._speech_end = self._asked = self._unprepared = 0
        self._is_speaking = self._is_warm = False
        self._is_loading, self._loaded_at, self._shed_until = False, -math.inf, -math.inf
        self._leftover: Floats = np.zeros(0, np.float32)  # less than a frame
        self._forget_the_room()

    @property
    def undecided(self) -> float:
        """The seconds at the end of what was fed in which speech may yet be found to have begun."""
        return 0.0 if self._is_speaking else len(self._leftover) / RATE + self._rising

    @property
    def patience(self) -> float:
        """The seconds for which more sound may be left to gather: waking for each block costs more than its work."""
        if not self._is_speaking:
            return _PATIENCE_IN_QUIET
        pauses = self._pauses
        is_overheard = pauses and pauses.utterance.is_plain_talk and not (pauses.endpoint or pauses.utterance.near)
        return _PATIENCE_IN_TALK if is_overheard else 0.0

    def knows(self, word: str) -> bool:
        return self._recognisers.first.knows(word)

    def use_second_opinion(self, folder: Path) -> None:
        """For one that arrives late. It is loaded in the next lull."""
        self._recognisers.loader = SecondOpinionLoader(folder)
        self._is_warm = False

    def listen(self, listen_id: int, expect: Expect) -> None:
        """Speech that is under way counts as a reply from its last pause on, and as a request from its start."""
        self._listen_id, policy = listen_id, ListeningPolicy.of(expect)
        if self._interpreter and self._interpreter.policy == policy:
            return
        self._interpreter, self._is_warm = Interpreter(policy, self._recognisers, self._confidence), False
        self._asked, self._unprepared = self._buffer.end, 0
        if self._spotter:
            self._spotter.listen_for(self._interpreter.vocabulary)
        else:
            self._spotter = KeywordSpotter(self._interpreter.vocabulary, self._recognisers.first, self._buffer)
        if self._pauses and (pending := self._pauses.endpoint):
            self._pauses.utterance.turn_to(self._interpreter, pending.began, self._buffer.end)
            self._pauses.endpoint = self._pauses.utterance.as_a_request(pending)
        elif self._pauses:
            self._pauses.utterance.turn_to(self._interpreter, self._stretch[1], self._stretch[0])
        elif self._is_speaking and self._quiet < PAUSE:
            self._set_in()

    def feed(self, samples: NDArray[np.int16], at: float) -> list[EarEvent]:
        """Mono sound at 16 kHz that ended at the time given."""
        waiting = np.concatenate([self._leftover, np.ravel(samples) / 32768], dtype=np.float32)
        whole = len(waiting) // FRAME * FRAME
        self._leftover = waiting[whole:]
        events: list[EarEvent] = []
        for end in range(FRAME, whole + 1, FRAME):
            events += self._step(waiting[end - FRAME : end], at - (len(waiting) - end) / RATE)
        return events

    def note_lag(self, seconds: float, at: float) -> None:
        """How far the sound about to be fed, which ended at the time given, is behind the room."""
        if self._is_loading:  # that is done once, so says nothing of the machine
            self._is_loading = seconds > _CAUGHT_UP and at < self._loaded_at + _SHED_FOR / 4
        elif seconds > _BEHIND:
            self._shed_until = at + _SHED_FOR
        recognisers = self._recognisers
        recognisers.is_behind = at < self._shed_until
        recognisers.is_swamped = seconds > (_CAUGHT_UP if recognisers.is_swamped else _SWAMPED)

    def finish(self, at: float) -> list[EarEvent]:
        """The sound has ended. Any that follows is taken to come from another room."""
        events = self._judge_pause(at, math.inf) if self._is_speaking else []
        self._leftover = self._leftover[:0]
        if self._spotter:
            self._spotter.renew()
        self._forget_the_room()
        return events

    def close(self) -> None:
        self._interpreter = self._spotter = self._pauses = None

    def _forget_the_room(self) -> None:
        self._activity, self._denoiser = VoiceActivity(), Denoiser()
        self._buffer.clear()
        self._near_voice = NearVoice(self._buffer)
        self._lead_in: deque[BufferedFrame] = deque(maxlen=LEAD_IN)
        self._quiet, self._was_noise, self._rising, self._talk_goes_on = LEAD_IN, True, 0.0, False

    def _step(self, frame: Floats, now: float) -> list[EarEvent]:
        cleaned = self._denoiser.clean(frame, is_noise=self._was_noise)
        activity = self._activity.classify(frame, cleaned)
        self._was_noise, self._rising = activity.is_noise, activity.sounding
        self._lead_in.append(BufferedFrame(frame, cleaned, activity.noise, now - FRAME_SECONDS, activity.is_speech))
        events: list[EarEvent] = []
        if activity.is_speech:
            events += self._speech(now, now - max(activity.sounding, FRAME_SECONDS))
        else:
            self._quiet += 1
            if self._is_speaking and self._quiet <= LEAD_IN:
                self._record()
        if self._is_speaking:
            events += self._judge_pause(now, self._quiet)
        self._unprepared += 1
        if not self._is_warm and self._is_a_lull:
            self._warm_up(now)
        return events

    @property
    def _is_a_lull(self) -> bool:
        """A room that never falls quiet gets none, so there the ear prepares a little later regardless."""
        if self._is_speaking:
            return self._unprepared >= 2 * _WARM_UP_AFTER and not (self._pauses and self._pauses.endpoint)
        return self._quiet >= LEAD_IN + _WARM_UP_AFTER

    def _speech(self, now: float, onset: float) -> list[EarEvent]:
        events: list[EarEvent] = [] if self._is_speaking else [SpeechBegan(onset)]
        first_new = self._buffer.end
        self._record()
        if not self._is_speaking or self._quiet >= (self._pauses.utterance.pause_length if self._pauses else PAUSE):
            since_speech = self._speech_end if self._is_speaking else first_new
            self._stretch = (max(since_speech, self._buffer.end - LEAD_IN), onset)
            self._set_in()
        self._is_speaking, self._quiet, self._speech_end = True, 0, self._buffer.end
        if self._spotter and self._pauses and self._recognisers.is_swamped and self._pauses.utterance.is_plain_talk:
            self._spotter.skip()
        elif self._spotter and self._pauses and (detections := self._spotter.follow()) is not None:
            self._pauses.utterance.note(detections)
            events += self._heard(self._pauses.utterance.amid_talk(), now)
        return events

    def _set_in(self) -> None:
        if not (self._interpreter and self._spotter):
            return
        start, began = self._stretch
        if self._pauses:
            utterance = self._pauses.utterance
            utterance.longest_pause = max(utterance.longest_pause, self._quiet * FRAME_SECONDS)
        else:
            utterance = Utterance(self._interpreter, self._buffer, began, start)
            if self._talk_goes_on and self._quiet < LEAD_IN:
                utterance.pass_over()
            self._pauses = PauseTracker(utterance, self._spotter, self._near_voice)
            self._spotter.forget()
        self._spotter.begin(start)

    def _record(self) -> None:
        while self._lead_in:
            self._buffer.add(self._lead_in.popleft())

    def _judge_pause(self, now: float, quiet: float) -> list[EarEvent]:
        endpoint = self._pauses.follow(self._speech_end, quiet) if self._pauses else None
        if not endpoint and (self._pauses or quiet < frames_in(BREATH)):
            return []
        if self._pauses and endpoint:
            endpoint = allowing_for_talk(endpoint, self._pauses.utterance, self._near_voice, self._asked)
        self._talk_goes_on = bool(self._pauses and self._pauses.utterance.near)
        self._pauses, self._is_speaking = None, False
        return [*self._heard(endpoint, now), SpeechEnded(now)]

    def _heard(self, endpoint: Endpoint | None, now: float) -> list[EarEvent]:
        if endpoint is None or isinstance(endpoint.heard.meaning, Talk):
            return []
        heard, meaning = endpoint.heard, endpoint.heard.meaning
        if isinstance(meaning, Chose) and self._interpreter and self._interpreter.policy.may_be_a_call(heard.text):
            meaning = Tentative(meaning)
        return [Heard(self._listen_id, meaning, heard.text, endpoint.began, now, heard.sure)]

    def _warm_up(self, now: float) -> None:
        """Load in a lull what would delay the launch, or the first answer."""
        if self._loaded_at == -math.inf:
            self._is_loading, self._loaded_at = True, now
        lexicon()
        _ = self._recognisers.second
        if self._interpreter:
            self._interpreter.prepare()
        self._is_warm = True
