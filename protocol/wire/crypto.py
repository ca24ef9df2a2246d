"""Hashes labelled by purpose, and Ed25519 without its weak keys."""

from functools import cache, lru_cache
from hashlib import sha256

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

_PRIME = 2**255 - 19
_ORDER_8 = 0x05FC536D880238B13933C6D305ACDFD5F098EFF289F4C345B027B2C28F95E826
_SMALL_ORDER = frozenset({0, 1, _PRIME - 1, _ORDER_8, _PRIME - _ORDER_8})  # y coordinates


@cache
def label(purpose: str) -> bytes:
    return b"pgnet/1/" + purpose.encode() + b"\0"


def digest(purpose: str, *parts: bytes) -> bytes:
    """SHA-256 of the purpose's label and the parts, of which only the last may vary in size."""
    return sha256(label(purpose) + b"".join(parts)).digest()


def number(value: int) -> bytes:
    return value.to_bytes(8, "big")


def is_weak(key: bytes) -> bool:
    """Under a key of small order one signature fits every message, so it would prove nothing."""
    y = int.from_bytes(key, "little") & (2**255 - 1)
    return y >= _PRIME or y in _SMALL_ORDER


@lru_cache(maxsize=64)
def _public_key(key: bytes) -> Ed25519PublicKey | None:
    return None if is_weak(key) else Ed25519PublicKey.from_public_bytes(key)


def is_signature(key: bytes, signature: bytes, data: bytes) -> bool:
    public = _public_key(key)
    if public is None:
        return False
    try:
        public.verify(signature, data)
    except InvalidSignature:
        return False
    return True


class Identity:
    """A signing key, derived from a secret that also seeds its owner's hash chains."""

    def __init__(self, secret: bytes) -> None:
        self.secret = secret
        self._private = Ed25519PrivateKey.from_private_bytes(digest("key", secret))
        self.key = self._private.public_key().public_bytes_raw()

    def sign(self, data: bytes) -> bytes:
        return self._private.sign(data)
