import os
from pathlib import Path

import pytest

from voicegame.hearing.ear import open_ear


@pytest.fixture(scope="session")
def ear(vosk_model):
    return open_ear(vosk_model)


@pytest.fixture(scope="session")
def whisper_model():
    folder = os.environ.get("VOICEGAME_WHISPER", "off")
    if folder == "off":
        pytest.skip("VOICEGAME_WHISPER names no model: run scripts/test, or export what scripts/test-models prints")
    return Path(folder)


@pytest.fixture(scope="module")
def ear_with_whisper(vosk_model, whisper_model):
    return open_ear(vosk_model, whisper_model)
