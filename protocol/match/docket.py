"""The proofs that a peer holds: one for each culprit."""

from contextlib import suppress
from typing import Generic

from protocol.errors import Invalid
from protocol.events import Caught
from protocol.game import G
from protocol.log.evidence import judge, rooted
from protocol.match.desk import Desk
from protocol.views import Finding
from protocol.wire.codec import AnyMessage, Message, decode, encode
from protocol.wire.crypto import digest
from protocol.wire.frames import TAG
from protocol.wire.play import Proof


class Docket(Generic[G]):
    def __init__(self, desk: Desk[G]) -> None:
        self._desk = desk
        self.findings: list[Finding] = []
        self.tagged: dict[bytes, Message[Proof]] = {}  # by culprit, as any proof is as good

    def accuse(self, *messages: AnyMessage) -> None:
        """Keep and spread these messages if they prove an offence."""
        self.consider(Proof(messages, ()))

    def consider(self, proof: Proof) -> None:
        desk = self._desk
        tag = digest("culprit", proof.messages[0].signer)[:TAG]
        if tag in self.tagged:
            return
        with suppress(Invalid):
            finding = judge(desk.log, proof)
            message = decode(encode(rooted(desk.log, proof)).raw)  # it must still fit the limits
            self.tagged[tag] = message
            self.findings.append(finding)
            desk.out.store(message)
            desk.out.spread(message)
            desk.out.show(Caught(finding))
