"""The floor under a move's latency: six processes that do only its unavoidable work.

The author signs, syncs and sends. Each other peer checks that signature, then signs, syncs and
sends an acknowledgement. Each peer checks the acknowledgements. Nothing else happens: there are no
rules, no encoding, no SQLite, no second seal and no event loop.
"""

import os
import time
from multiprocessing.queues import Queue
from pathlib import Path
from typing import Any

import zmq
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

PEERS = 6
MOVES = 180
#: Before each move, so that it meets a table at rest.
PAUSE = 0.06
BODY = 150


def peer(me: int, folder: Path, _: "Queue[Any]", results: "Queue[Any]") -> None:
    keys = [Ed25519PrivateKey.from_private_bytes(bytes([n]) * 32) for n in range(PEERS)]
    public = [key.public_key() for key in keys]
    context = zmq.Context()
    inbox, outboxes = _connect(context, me, folder)
    disk = os.open(folder / f"bare-{me}", os.O_WRONLY | os.O_CREAT)
    os.write(disk, bytes(MOVES * 1024))  # syncing a file that grows would cost more
    os.fsync(disk)

    def sign_sync_send(seq: int) -> None:
        body = bytes([me, seq]).ljust(BODY)
        message = body + keys[me].sign(body)
        os.pwrite(disk, message, seq * 1024)
        os.fdatasync(disk)
        for outbox in outboxes:
            outbox.send(message)

    played, final = {}, {}
    for seq in range(MOVES):
        author, held = seq % PEERS, []
        if me == author:
            time.sleep(PAUSE)
            played[seq] = time.monotonic()
            sign_sync_send(seq)
        while len(held) < PEERS - 1:
            message = inbox.recv_multipart()[1]
            public[message[0]].verify(message[BODY:], message[:BODY])
            held.append(message)
            if len(held) == 1 and me != author:
                sign_sync_send(seq)
        final[seq] = time.monotonic()
    results.put((played, final))
    context.destroy(linger=1000)


def _connect(context: Any, me: int, folder: Path) -> tuple[Any, list[Any]]:
    public, secret = zmq.curve_keypair()
    inbox = context.socket(zmq.ROUTER)
    inbox.curve_server, inbox.curve_secretkey = True, secret
    port = inbox.bind_to_random_port("tcp://127.0.0.1")
    draft = folder / f"draft-{me}"
    draft.write_bytes(b"%d %s" % (port, public))
    draft.rename(folder / f"address-{me}")
    outboxes = []
    for other in set(range(PEERS)) - {me}:
        while not (address := folder / f"address-{other}").exists():
            time.sleep(0.01)
        their_port, their_key = address.read_bytes().split()
        outbox = context.socket(zmq.DEALER)
        outbox.curve_publickey, outbox.curve_secretkey = public, secret
        outbox.curve_serverkey = their_key
        outbox.connect(f"tcp://127.0.0.1:{int(their_port)}")
        outboxes.append(outbox)
    return inbox, outboxes
