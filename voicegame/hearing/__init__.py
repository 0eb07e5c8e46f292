"""Sound, and what is expected -> a meaning, and how sure.

A recogniser that listens only for the right answer finds it in almost anything. So whatever seems to have been said
is a claim, to be tested against its rivals, and there are three results: accept, reject, and ask again.

    ear           denoises each frame, marks speech, and keeps it in a `buffer`
    near_voice    tells the voice that is near the microphone from the talk behind it
    pauses        finds where that voice pauses, or else the room does
    spotter       streams the speech past a lean grammar, for the wake word, a cue, a commitment or a guess
    utterance     at each pause, cuts out the segment that may be meant for the host
    vocabulary    builds the grammar to decode that with: what is wanted, its sound-alikes, and everyday words
    rescoring     gives each of the recogniser's hypotheses a meaning and a prior
    nbest         measures how far the hypotheses that bear out a claim lead the rest
    confidence    turns that into a decision, `consulting` the second opinion on a close call
    cues          asks more of a doubtful cue, before it may cost a team its card
    interpreter   turns decisions into a meaning
    own_words     has its turn when no exact phrase covers the whole utterance, and sets two `readings` side by side
    endpointing   says how long a silence must follow, before the ear posts it as `Heard`

`policy` holds all that depends on the kind of question. `recogniser` and `second_opinion` are the two interfaces
that speech models stand behind; only the `vosk_*`, `sphinx_*` and `whisper*` modules know a vendor. `carried` lets
the second opinion find the words for a weak recogniser, and `child_voice` lowers a high voice for a second try.

The weights and thresholds of a verdict are fitted, and stored in models/hearing.json. The numbers in this package
decide what is listened to and for how long, and each says where it came from.

Scores are natural log likelihoods. Lengths are in frames of 32 ms, unless they are said to be seconds.
"""
