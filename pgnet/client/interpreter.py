"""From a typed line to a move or a command.

A line belongs to the question under which it was begun. If another has taken that one's place, a
line that would send something is refused, so a doubled `pass` cannot forfeit the next turn.
"""

import time
from collections.abc import Callable
from difflib import get_close_matches
from math import inf
from typing import NamedTuple

from engine import Position
from engine.names import listed
from pgnet.client import commands
from pgnet.client.commands.playing import play
from pgnet.client.desk import Desk
from pgnet.client.turn.reading import MOVE_VERBS, lacks_only_verb, verbs_of
from pgnet.client.voice import Query
from pgnet.errors import BadInput
from protocol import Options

MAX_LINE = 1000
#: Nobody reads a new question this fast, so a pass begun sooner after a pass is its echo.
ECHO_SECONDS = 0.25

_PASSES = ("pass", "done")
_BINDING = ("auction", "bid", "max", "scrap", "dump", "place", "ok", *_PASSES)


class Question(NamedTuple):
    """All that the player may have had in mind when beginning a line."""

    #: The table's head and the seat, while a person here is to move.
    turn: tuple[int, int] | None
    #: The round, the phase and the plant under the hammer.
    topic: tuple[object, ...]
    query: Query | None
    #: The open motions, and the words of those who knock.
    calls: tuple[object, ...]
    options: Options | None
    time: float


class Interpreter:
    def __init__(self, desk: Desk, clock: Callable[[], float] = time.monotonic) -> None:
        self._desk, self._clock = desk, clock
        self._passed_at = -inf

    def question(self) -> Question:
        desk, draft, position = self._desk, self._desk.turns.draft, self._desk.session.position
        plant = position and position.auction and position.auction.plant
        return Question(
            (desk.table.head, draft.seat) if draft else None,
            (position.round, position.phase, plant) if position else (),
            desk.voice.query,
            (*(motion.id for motion in desk.table.motions), *(k.words for k in desk.knocks)),
            desk.table.options,
            self._clock(),
        )

    def enter(self, line: str, asked: Question | None = None) -> None:
        """Do what `line` says. `asked` is what was on show when it was begun, if a person typed."""
        desk, asked = self._desk, asked or self.question()
        with desk.attempt():
            if len(line) > MAX_LINE:
                raise BadInput(f"A line has at most {MAX_LINE} characters.")
            if self._answers_query(line.strip().lower(), asked):
                return
            for place, part in enumerate(parts_of(desk, line)):
                if place and desk.voice.query:
                    break
                verb, rest = understand(desk, part)
                self._check_fresh(verb, asked)
                if verb not in _LOOKING:
                    desk.voice.query = None
                self._carry_out(verb, rest)

    def _answers_query(self, word: str, asked: Question) -> bool:
        voice, query = self._desk.voice, self._desk.voice.query
        found = [answer for answer in query.answers if answer.startswith(word)] if query else []
        if query is None or len(found) != 1:
            return False
        if asked.query is not query:
            raise BadInput("That was typed before this question came up. Please answer again.")
        voice.query = None
        query.answers[found[0]]()
        return True

    def _check_fresh(self, verb: str, asked: Question) -> None:
        now = self.question()
        if verb in _PASSES and not self._desk.voice.scripted:
            echo = asked.time - self._passed_at < ECHO_SECONDS
            stale = echo or (asked.turn, asked.query) != (now.turn, now.query)
        elif verb in _BINDING:
            early = asked.turn is None and asked.topic == now.topic
            stale = asked.turn != now.turn and not early
        elif verb in ("agree", "refuse", "admit", "deny"):
            stale = asked.calls != now.calls
        elif verb == "ready":
            stale = asked.options != now.options
        else:
            another_person = asked.turn and now.turn and asked.turn[1] != now.turn[1]
            stale = bool(another_person) and verb in (*MOVE_VERBS, "fuel", "fire")
        if stale:
            raise BadInput(
                f"That '{verb}' came before the question and is dropped; repeat it if you mean it."
            )

    def _carry_out(self, verb: str, rest: str) -> None:
        self._passed_at = self._clock() if verb in _PASSES else -inf
        if verb in MOVE_VERBS:
            play(self._desk, f"{verb} {rest}".strip())
        else:
            commands.COMMANDS[verb].carry_out(self._desk, rest)


_LOOKING = {command.name for command in commands.GROUPS["Looking"]} | {"who", "say"}


def parts_of(desk: Desk, line: str) -> list[str]:
    """Moves may be strung together with semicolons. In the lobby, an empty line means ready."""
    words = line.split()
    if not words:
        lobby = desk.table.lobby
        return ["ready"] if lobby and desk.turns.people and not desk.voice.query else []
    if words[0].lower().rstrip(";") in (*MOVE_VERBS, "fuel", "fire"):
        return [part for part in line.split(";") if part.strip()]
    return [line]


def understand(desk: Desk, text: str) -> tuple[str, str]:
    """The move's verb or the command's name, in full, and the rest of the line."""
    first, *others = text.split(maxsplit=1)
    word, rest = first.lower(), "".join(others).strip()
    if word in MOVE_VERBS:
        return word, rest
    if command := commands.named(word):
        return command.name, rest
    if word in ("yes", "no"):
        raise BadInput("There is no question to answer with that.")
    position = _position(desk)
    verbs = verbs_of(position) if position else desk.turns.plannable()
    begun = [verb for verb in verbs if verb.startswith(word)]
    # "do" could be `done` or Dortmund. Only the city can be undone, so that comes first.
    verb_first = begun and (rest or len(word) == 1)
    if position and not verb_first and lacks_only_verb(position, text.strip()):
        return verbs[0], text.strip()
    if begun:
        return begun[0], rest
    names = [command.name for command in commands.available(desk)]
    begun = [name for name in names if name.startswith(word)]
    if len(begun) == 1:
        return begun[0], rest
    close = begun or get_close_matches(word, [*verbs, *names], n=1, cutoff=0.7)
    advice = f"did you mean {listed(close, 'or')}?" if close else "for what is, type: help."
    if rest and desk.session.networked and not close:
        advice = "to chat, begin with: say."
    raise BadInput(f"{first[:40]!r} is not a move or a command; {advice}")


def _position(desk: Desk) -> Position | None:
    return desk.turns.draft.position if desk.turns.draft else None
