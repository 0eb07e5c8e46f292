"""Whether a cue such as "final answer" was really said. A false one can cost a team its card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from voicegame.hearing.confidence import Consultation
from voicegame.hearing.interpretation import TALK, Interpretation
from voicegame.hearing.nbest import Parse
from voicegame.hearing.second_opinion import SecondOpinion
from voicegame.protocol import Answered

# Log likelihoods. Each lies between the false cues and the true ones of the fitting half's talk and cued answers.
_PLAIN_GAP = -3.0
_LEAST_CHANCE = -9.0


@dataclass(frozen=True)
class CueEvidence:
    """For one that is likely enough to have the words after it heard."""

    gap: float
    consult: Consultation

    def applied_to(self, heard: Interpretation, second: SecondOpinion | None) -> Interpretation:
        """What followed it. After a doubtful cue, only the second opinion's word lets an answer be ruled wrong."""
        if self.gap > _PLAIN_GAP or heard is TALK:
            return heard
        if second:
            return heard if self.consult(second).chance > _LEAST_CHANCE else TALK
        return replace(heard, sure=False) if heard.meaning == Answered(False) else heard


def bear_out(parses: Sequence[Parse], cue: str) -> bool:
    """A reply's grammar leans so hard towards the cue that, if it was said, the best parses have two words of it."""
    pairs = set(pairwise(cue.split()))
    return any(pairs.intersection(pairwise(one.words)) for one in parses)
