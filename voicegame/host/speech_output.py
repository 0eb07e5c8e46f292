"""The speaking half of the live stage: lines and sounds go to the loudspeaker, a sentence at a time."""

import threading
import time
from collections.abc import Callable, Sequence

from voicegame.audio.playback import Playback, PlaybackBuffer
from voicegame.audio.samples import resampled, silence
from voicegame.protocol import Audible, Played, VoiceSettings
from voicegame.voice.recital import recital
from voicegame.voice.render_cache import RenderCache
from voicegame.voice.script import SENTENCE_PAUSE, Part, parts_of
from voicegame.voice.sounds import render_sound
from voicegame.voice.voices import Voice


class SpeechOutput:
    def __init__(self, voice: Voice, playback: Playback, post: Callable[[Played], None]) -> None:
        self.settings = VoiceSettings()
        self._voice_rate = voice.rate
        self._renderings = RenderCache(voice)
        self._playback = playback
        self._post = post
        self._next_line_at = 0.0  # no sooner, so that there is a breath between lines

    def play(self, play_id: int, what: str | Audible, *, whispered: bool) -> None:
        def ended() -> None:
            now = time.monotonic()
            self._next_line_at = now if isinstance(what, Audible) else now + SENTENCE_PAUSE / self.settings.speed
            self._post(Played(play_id, now))

        buffer = PlaybackBuffer(ended)
        gain = self.settings.volume * (self.settings.whisper if whispered else 1)
        self._playback.play(buffer)
        if isinstance(what, Audible):
            buffer.add(render_sound(what, self._playback.rate) * gain)
            buffer.complete = True
        else:
            breath = self._next_line_at - time.monotonic() - self._playback.latency
            buffer.add(silence(max(breath, 0), self._playback.rate))
            line = (buffer, parts_of(what), self.settings.speed, gain)
            threading.Thread(target=self._speak, args=line, name="line", daemon=True).start()

    def prepare(self, texts: Sequence[str]) -> None:
        self._renderings.prepare([part.text for text in texts for part in parts_of(text)], self.settings.speed)

    def recite(self, text: str) -> bytes:
        return recital(self._renderings, self._voice_rate, text, self.settings.speed)

    def hush(self) -> None:
        self._playback.play(None)

    def close(self) -> None:
        self.hush()
        self._renderings.close()

    def _speak(self, buffer: PlaybackBuffer, parts: Sequence[Part], speed: float, gain: float) -> None:
        rate = self._playback.rate
        try:
            for part in parts:
                if buffer.dropped:
                    break
                buffer.add(silence(part.pause_before / speed, rate))
                buffer.add(resampled(self._renderings.render(part.text, speed), self._voice_rate, rate) * gain)
        finally:
            buffer.complete = True
