"""Gives a computer something to answer, where a line to it is of the game but of no sure kind."""

from collections.abc import Mapping, Sequence

from bot.intake.reader.clauses import ASIDES, DEEDS, Clause, has
from bot.intake.reader.heard import Question, Scene
from bot.intake.reader.lexicon import Token
from bot.intake.reader.talk import PLAIN_REASONS, QUESTIONS, read_talk, split_call

_THINGS = ("role", "named_mark", "card", "center", "meet", "story")
_OF_THE_GAME = (*_THINGS, *DEEDS, *ASIDES, *PLAIN_REASONS)
_JUDGING = ("blame", "trust", "intend")
# How likely a kind of question must be, with a word of the game and without one.
_LIKELY_ON_TOPIC = 0.08
_LIKELY_OFF_TOPIC = 0.25
_SURELY_BANTER = 0.7


def nearest_question(
    tokens: Sequence[Token], odds: Mapping[str, float], scene: Scene
) -> Question | None:
    """Only ever a question, since a wrong one puts no words in the speaker's mouth."""
    of_a_player = has(tokens, "player") and (has(tokens, "now") or odds["idle"] < _SURELY_BANTER)
    on_topic = of_a_player or has(tokens, *_OF_THE_GAME)
    least = _LIKELY_ON_TOPIC if on_topic else _LIKELY_OFF_TOPIC
    for kind in sorted(QUESTIONS, key=odds.__getitem__, reverse=True):
        if odds[kind] >= least and has(tokens, "ask", "asked", "you"):
            asked = read_talk(kind, tokens, scene)
            if isinstance(asked, Question):
                return asked
    if not on_topic or any(token.rival for token in tokens):
        return None
    called, rest = split_call(tokens)
    return _on_its_topic(Clause(rest), scene._replace(you=called or scene.you))


def _on_its_topic(said: Clause, scene: Scene) -> Question | None:
    to, me = scene.you, scene.speaker
    named = [player for player in said.values("player") if player != me]
    roles = said.values("role")
    monstrous = any(scene.lineup.rules.roles[role].monster for role in roles)
    judges = monstrous or said.has(*_JUDGING)
    if said.has("swap", "rob", "shift") and said.has("me") and not judges:
        return Question("moved", to, me)
    if named:
        # "Ben says that Cy is a wolf" is about Cy, and "Ben says he robbed Cy" about Ben.
        return Question("opinion", to, named[-1] if judges else named[0])
    if (said.has("me") and (judges or said.has("backing"))) or (said.has("i") and monstrous):
        return Question("opinion", to, me)
    if said.has("you") and (roles or said.has("story", *DEEDS, *PLAIN_REASONS)):
        return Question("opinion", to, of_their="self", says_you=True)
    if roles and not said.has("i", "me"):
        return Question("who_is", to, role=roles[0])
    return Question("opinion", to) if said.has("story", *_JUDGING) else None
