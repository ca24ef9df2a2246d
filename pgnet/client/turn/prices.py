"""Saying what moves cost or earn, before they stand."""

from collections import Counter
from collections.abc import Sequence

from engine import PASS, Move, Position
from pgnet.client.turn.draft import Draft


def spelled(moves: Sequence[Move]) -> str:
    """The moves as one would type them, with like ones joined: `buy coal 3; done`."""
    parts: list[str] = []
    for move, times in Counter(moves).items():
        if move.verb == "build" and parts and parts[-1].startswith("build "):
            parts[-1] += f", {move.name}"
        elif move == PASS and parts:
            parts.append("done")
        elif times > 1 and not move.price:
            parts.append(f"{move} {times}")
        else:
            parts += [str(move)] * times
    return "; ".join(parts)


def price(position: Position, moves: Sequence[Move]) -> str:
    """What `moves` would cost or earn. Raises `IllegalMove` if they cannot be played."""
    draft, first = Draft.on(position).extended(moves), moves[0]
    money = position.players[position.seat].money
    if first.verb in ("auction", "bid"):
        cost = draft.spent or first.amount
        return f"{'costs' if draft.spent else 'if you win, costs'} {cost}, leaves {money - cost}"
    if first.verb in ("buy", "build"):
        return f"costs {draft.spent}, leaves {money - draft.spent}"
    if first.verb == "run":
        return earnings(draft.position) if PASS not in moves else f"earns {-draft.spent}"
    if first.verb == "scrap":
        return _scrapping(draft)
    return ""


def earnings(position: Position) -> str:
    """What the plants fired so far bring in."""
    player, output = position.players[position.seat], sum(p.output for p in position.fired)
    income = f"earns {position.income(position.seat, output)}"
    if not position.houses:
        return income
    return f"powers {min(output, len(player.cities))} of {len(player.cities)}, {income}"


def summary(draft: Draft) -> str:
    """The draft in a line, with the money that it leaves."""
    if draft.start.asking == "run":
        return f"{spelled(draft.moves)}: {earnings(draft.position)}"
    left = draft.position.players[draft.seat].money
    return spelled(draft.moves) + (f": costs {draft.spent}, leaves {left}" * (draft.spent > 0))


def _scrapping(draft: Draft) -> str:
    before, after = draft.start.players[draft.seat], draft.position.players[draft.seat]
    parts = [f"capacity becomes {after.capacity}"]
    parts += [
        f"{units - after.fuel[fuel]} {fuel} is lost"
        for fuel, units in before.fuel.items()
        if units > after.fuel[fuel]
    ]
    return ", ".join(parts + [f"pays {-draft.spent}"] * bool(draft.spent))
