"""What players read about Alien's roles. At night the Synthetic is called an alien too."""

from bot.locales import N_
from bot.screens.role_words.alien import wins
from bot.screens.role_words.words import Meeting, Naming, RoleWords, Setup
from engine.roles.alien.oracle import NO, NUMBERS, YES
from engine.rulesets import NEWEST

# Translators: in each of these, {choices} is what to tap: "Ana or Ben", "a player", "two players".
_LOOK = N_("Tap {choices} to take a look.")
_LOOK_TOGETHER = N_("Tap {choices}. You all see the card that most of you pick.")
_LOOK_TO_GIVE = N_("Tap {choices} to take a look. You must then give that card to a player.")
_GIVE = N_("Tap {choices} to give them that card, in place of theirs.")
_SWAP = N_("Tap {choices} to swap their cards, unseen.")
_ROB = N_("Tap {choices} to swap that card with yours, and see it.")
# Translators: a ripple is a twist of chance at the very end of the night.
A_RIPPLE = N_("A ripple!")
RIPPLE_PROMPTS = {
    name: [A_RIPPLE, prompt]
    for name, prompt in {
        "ripple_look": _LOOK,
        "ripple_look_two": _LOOK,
        "ripple_together": _LOOK_TOGETHER,
        "ripple_swap": _SWAP,
        "ripple_rob": _ROB,
        "ripple_stumble": N_("You must tap {choices} to swap cards with them, unseen."),
        "ripple_center": _LOOK_TO_GIVE,
        "ripple_give": _GIVE,
        "ripple_reveal": N_("Tap {choices} to see their card. A village card stays face up."),
    }.items()
}

THE_EMPATH_ASKS = N_("The Empath asks:")
_EMPATHS_QUESTIONS = (N_("Whom do you trust least?"), N_("Who will win?"), N_("Who is the Empath?"))
_RIVALS_TIP = N_("Your rival knows who you are.")
_KEEP_THEM_ALIVE = N_("Vouch for them, whatever they are.")
_NEXT_LOOK = N_("Tap another player, or Skip to stay with the village.")
_NO_RIVALS = N_("There are no rivals.")
_THE_TWO = N_("{players} woke as Groob and Zerb.")


def empaths_question(commitment: str) -> str:
    """The game's public fingerprint decides which it is."""
    return _EMPATHS_QUESTIONS[int(commitment, 16) % len(_EMPATHS_QUESTIONS)]


def team_of(side: str) -> str:
    """The id of the team that the Oracle's question or Nostradamus's side names, if it is one."""
    return next((team.id for team in NEWEST.teams if side in (team.id, team.monster[1])), "")


def _invitation(setup: Setup) -> Naming:
    team = team_of(setup.omens["oracle"][0])
    return Naming(N_("Will you join the {team}? Tap Yes or No."), team=team)


def _for_the_empath(setup: Setup) -> list[str]:
    return [THE_EMPATH_ASKS, empaths_question(setup.commitment), N_("Tap a player to answer.")]


def _about_the_leader(setup: Setup) -> str:
    if wins.is_hunt(setup):  # The aliens then gain nothing by voting for the Leader.
        return N_("You learn who the aliens are.")
    return N_("You learn who the aliens are. If they all vote for you, they win.")


def _aliens_tip(setup: Setup) -> str:
    if setup.has("leader"):
        return N_("If all the aliens vote for the Leader, you win whoever dies.")
    if setup.has("synthetic_alien") and setup.company is not False:
        return N_("One of you may be the Synthetic, who wants to die.")
    return N_("Have a cover story ready.")


ROLES = {
    "oracle": RoleWords(
        emoji="🏛",
        name=N_("Oracle"),
        about=N_("You answer one question, and everyone hears what comes of it."),
        win=wins.oracle_win,
        headline=N_("The Oracle wins!"),
        asks={
            "oracle_join": _invitation,
            "oracle_center": N_("Tap a center card to see it, and maybe more. Or tap No."),
            "oracle_trade": N_("Tap a center card to ask for it in place of yours. Or tap No."),
            "oracle_ripple": N_("Shall the night end with a twist? Tap Yes or No."),
            "oracle_number": N_("Guess my number, from 1 to 10. Miss it, and everyone hunts you."),
        },
        extra_answers={YES: N_("Yes"), NO: N_("No")} | {number: number for number in NUMBERS},
    ),
    "alien": RoleWords(
        emoji="👽",
        name=N_("Alien"),
        article="an",
        about=N_("You meet the other aliens, and follow tonight's omen."),
        tip=_aliens_tip,
        asks={"crew_each": _LOOK, "crew_together": _LOOK_TOGETHER},
        shows={
            "crew": Meeting(
                N_("Your fellow alien is {players}."),
                N_("Your fellow aliens are {players}."),
                N_("You see no other alien."),
                N_("{who} lands with {players}."),
                N_("{who} lands alone."),
            ),
            "cows": Meeting(
                N_("The Cow is {players}."),
                N_("The Cows are {players}."),
                N_("No player is the Cow."),
                N_("{who} spots the Cow: {players}."),
                N_("{who} finds no Cow."),
            ),
        },
    ),
    "synthetic_alien": RoleWords(
        emoji="🦾",
        name=N_("Synthetic Alien"),
        about=N_("You wake with the aliens, who take you for one of them."),
        tip=N_("Tell a story with a hole in it."),
        win=N_("You win only if you die."),
        headline=N_("The Synthetic Alien wins!"),
        spoils=N_("The Synthetic must live too."),
    ),
    "cow": RoleWords(
        emoji="🐄",
        name=N_("Cow"),
        about=N_("You learn whether an alien sits next to you."),
        tip=N_("The aliens know who you are."),
    ),
    "groob": RoleWords(
        emoji="👾",
        name=N_("Groob"),
        article="",
        about=N_("You are an alien. But if a player is Zerb, you two are rivals."),
        tip=lambda setup: _RIVALS_TIP if wins.groob_win(setup) else _aliens_tip(setup),
        win=wins.groob_win,
        shows={
            "rivals": Meeting(
                N_("Your rival is {players}."),
                _THE_TWO,
                _NO_RIVALS,
                N_("{who} glares at {players}."),
                N_("{who} finds no rivals."),
            )
        },
    ),
    "zerb": RoleWords(
        emoji="🐙",
        name=N_("Zerb"),
        article="",
        about=N_("You are an alien. But if a player is Groob, you two are rivals."),
        tip=lambda setup: _RIVALS_TIP if wins.zerb_win(setup) else _aliens_tip(setup),
        win=wins.zerb_win,
    ),
    "body_snatcher": RoleWords(
        emoji="🛸",
        name=N_("Body Snatcher"),
        about=N_("You are an alien. You swap your card for another, and both are aliens now."),
        tip=N_("Whoever has your old card is an alien too, and does not know it."),
        asks={
            "body_snatcher": N_("You must tap {choices} to snatch that card. You stay an alien.")
        },
    ),
    "leader": RoleWords(
        emoji="🚩",
        name=N_("Leader"),
        about=_about_the_leader,
        tip=N_("Hide your role: if all the aliens vote for you, they win."),
        win=wins.leader_win,
        headline=N_("The Leader wins!"),
        shows={
            "visitors": Meeting(
                N_("The alien is {players}."),
                N_("The aliens are {players}."),
                N_("No player is an alien."),
                N_("{who} learns who the aliens are: {players}."),
                N_("{who} looks for aliens, and finds none."),
            ),
            "feuding": Meeting(
                _THE_TWO,
                _THE_TWO,
                _NO_RIVALS,
                N_("{who} spots the rivals: {players}."),
                N_("{who} finds no rivals."),
            ),
        },
    ),
    "nostradamus": RoleWords(
        emoji="📜",
        name=N_("Nostradamus"),
        article="",
        about=N_("You may look at up to three cards, and take the side of the last."),
        win=N_("You win if you live and the side that you foresee wins."),
        headline=N_("Nostradamus wins!"),
        asks={
            "nostradamus": N_("Tap a player to see their card and take their side."),
            "nostradamus_again": _NEXT_LOOK,
            "nostradamus_last": _NEXT_LOOK,
        },
    ),
    "psychic": RoleWords(
        emoji="🌀",
        name=N_("Psychic"),
        about=N_("You may look at one card among those that the omen names."),
        tip=N_("Let the others claim first, and catch a lie."),
        asks={"psychic": _LOOK},
    ),
    "rascal": RoleWords(
        emoji="🪀",
        name=N_("Rascal"),
        about=N_("You may move cards in the way that the omen says."),
        tip=N_("Hear their stories before you tell yours."),
        asks={
            "rascal_swap": _SWAP,
            "rascal_rob": _ROB,
            "rascal_look": _LOOK_TO_GIVE,
            "rascal_give": _GIVE,
        },
    ),
    "exposer": RoleWords(
        emoji="📸",
        name=N_("Exposer"),
        about=N_("You may turn center cards face up, as many as the omen says."),
        asks={"exposer": N_("Tap {choices} to turn face up for everyone.")},
    ),
    "empath": RoleWords(
        emoji="💞",
        name=N_("Empath"),
        about=N_("Some players are asked a question, and you learn their answers."),
        tip=N_("Their answers prove who you are."),
        asks={"empath": _for_the_empath},
    ),
    "mortician": RoleWords(
        emoji="⚱️",
        name=N_("Mortician"),
        about=N_("You look at the cards that the omen names."),
        win=wins.mortician_win,
        headline=N_("The Mortician wins!"),
        asks={"mortician": _LOOK},
    ),
    "blob": RoleWords(
        emoji="🫠",
        name=N_("Blob"),
        about=N_("You engulf the seats beside you, as many as the omen says."),
        tip=_KEEP_THEM_ALIVE,
        win=wins.blob_win,
        headline=N_("The Blob wins!"),
    ),
    "family_man": RoleWords(
        emoji="👪",
        name=N_("Family Man"),
        about=N_("Those who sit near you are your family."),
        tip=_KEEP_THEM_ALIVE,
        win=wins.family_win,
        headline=N_("The Family Man wins!"),
    ),
    "ricochet_rhino": RoleWords(
        emoji="🦏",
        name=N_("Ricochet Rhino"),
        about=N_("If the votes would kill you, the player you voted for dies instead."),
        tip=N_("If they turn on you, aim well."),
        spares=N_("The votes for {player} bounce off the Rhino."),
    ),
}
