"""Voice activity: whether someone is speaking, frame by frame."""

from collections import deque
from dataclasses import dataclass

from voicegame.audio.silero import FRAME, Floats, Silero

RATE = 16_000
FRAME_SECONDS = FRAME / RATE

# The first is Silero's own threshold. The others are set by judgement.
_CERTAIN = 0.5  # a chance of speech that counts at once
_LIKELY = 0.3  # one that counts if the frame before was likely too
_UNLIKELY = 0.15
_FADED = 7e-3  # sound with this share of the loudest speech's power is only the room ringing
_PEAK_DECAY = 0.9
_RISEN = 2.5  # times the noise's power
_LONGEST_ONSET = 6  # frames by which the network may lag a soft start
_FORGET_AFTER = 150  # quiet frames: the network grows deaf in a long hush
# Frames without speech. After one voice it misses a short word in another, so it starts afresh, at the price of taking
# more clatter for speech. Chosen on the fitting half of the speakers.
_FORGET_A_VOICE_AFTER = 30


@dataclass(frozen=True)
class FrameActivity:
    is_speech: bool
    is_noise: bool  # safe to learn the room from; a doubtful frame is neither
    noise: float  # the room's power
    sounding: float  # for how many seconds there has been more than noise, up to the end of this frame


class VoiceActivity:
    def __init__(self) -> None:
        self._network = Silero()
        self._last_chance = 0.0
        self._peak = 0.0
        self._noise_powers = deque([0.0], maxlen=31)
        self._risen = 0
        self._quiet = 0
        self._speechless = _FORGET_A_VOICE_AFTER  # there is no voice to forget yet

    def classify(self, frame: Floats, cleaned: Floats) -> FrameActivity:
        """For the next `FRAME` samples, scaled to ±1. The network misses fewer words once the noise is taken out."""
        power, cleaned_power = _power(frame), _power(cleaned)
        chance = self._network.chance_of_speech(cleaned) if power else 0.0
        is_speech = chance > _CERTAIN or min(chance, self._last_chance) > _LIKELY
        self._last_chance = chance
        self._peak = max(self._peak * _PEAK_DECAY, cleaned_power if is_speech else 0.0)
        is_speech = is_speech and cleaned_power > self._peak * _FADED

        noise = sorted(self._noise_powers)[len(self._noise_powers) // 2]
        self._risen = min(self._risen + 1, _LONGEST_ONSET) if power > noise * _RISEN else 0
        is_noise = chance < _UNLIKELY
        if is_noise:
            self._noise_powers.append(power)
        self._quiet = self._quiet + 1 if is_noise and not self._risen else 0
        self._speechless = self._speechless + 1 if is_noise else 0
        if self._speechless == _FORGET_A_VOICE_AFTER or (self._quiet and self._quiet % _FORGET_AFTER == 0):
            self._network.forget()
        return FrameActivity(is_speech, is_noise, noise, self._risen * FRAME_SECONDS)


def _power(frame: Floats) -> float:
    """Its variance. `var` takes several times as long, which counts in a quiet room."""
    centred = frame - frame.sum() / len(frame)
    return float(centred @ centred) / len(frame)
