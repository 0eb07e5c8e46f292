"""Whether words say "go on" or "not yet". A sentence model finds the two much alike, and a secret may hang on it."""

from voicegame.language.phrasebook import listed
from voicegame.language.words import Found, Words

REACH_OF_UNTIL = 5  # words: "until the little ones are ready"
REACH_OF_NOBODY = 4  # words: "none of them can hear"


def last_ready(words: Words) -> Found[str] | None:
    return next(reversed(listed("readiness.ready").within(words)), None)


def is_put_off(words: Words) -> bool:
    """As in "nearly ready", or "until we're ready"."""
    if not (ready := last_ready(words)):
        return False
    lead = listed("readiness.degrees").removed_from(words[: ready.start])
    is_not_yet = any(match.end == len(lead) for match in listed("readiness.not_yet").within(lead))
    return is_not_yet or bool(listed("readiness.until").within(lead[-REACH_OF_UNTIL:]))


def is_too_soon(words: Words) -> bool:
    """As in "she's listening", "he hasn't gone", or "tell me when they've left"."""
    words = listed("readiness.eager").removed_from(words)

    def is_turned_round(match: Found[str]) -> bool:
        before = words[: match.start][-REACH_OF_NOBODY:]
        return bool(listed("negations", "readiness.denials", "readiness.despite").within(before))

    warnings, comforts = (listed(f"readiness.{name}").within(words) for name in ("too_soon", "out_of_earshot"))
    return not all(map(is_turned_round, warnings)) or any(map(is_turned_round, comforts))


def urges_on(words: Words) -> bool:
    is_held_back = is_put_off(words) or is_too_soon(words) or listed("hang_on", "negations").within(words)
    return not is_held_back and bool(listed("readiness.ready", "readiness.go_on").within(words))
