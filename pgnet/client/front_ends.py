"""Choosing the front end that fits the terminal."""

from pgnet.client import status
from pgnet.client.look import Look, has_terminal, is_typed
from pgnet.client.plain import feeding
from pgnet.client.plain.printer import Printer
from pgnet.session.live import Session


async def run(session: Session, look: Look) -> None:
    """Play, or watch, until the player is done."""
    if look.full_screen:
        from pgnet.client.screen.app import run_screen

        desk = await run_screen(session, look)
        # The full screen leaves nothing behind, and the path is needed afterwards.
        for line in status.record_notes(desk):
            print(look.theme.text(line))
    elif has_terminal():
        from pgnet.client.plain.prompt import run_prompt

        await run_prompt(session, look)
    elif is_typed():
        await feeding.from_keyboard(Printer(session, look))
    else:
        await feeding.from_script(Printer(session, look, scripted=True))
