"""Sealing, and the tickets' keys, which all come from one secret that never leaves the bot."""

import hashlib
from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import xor

import msgspec
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives import hashes, hmac
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

KEY_SIZE = 32
_NONCE = 12


def derived(secret: bytes, *purpose: object) -> bytes:
    mac = _keyed(secret).copy()
    mac.update(msgspec.msgpack.encode(purpose))
    return mac.finalize()


@lru_cache(maxsize=4)
def bot_id(secret: bytes) -> bytes:
    return derived(secret, "bot")[:4]


def share_hash(share: bytes) -> bytes:
    return hashlib.sha256(share).digest()[:10]


def joined(shares: Iterable[bytes]) -> bytes:
    return reduce(xor, map(int.from_bytes, shares), 0).to_bytes(KEY_SIZE)


def seal(key: bytes, plain: bytes, clear: bytes) -> bytes:
    """The nonce comes from the contents, so none serves two texts, even after a restore from a backup."""
    nonce = derived(key, "nonce", plain, clear)[:_NONCE]
    return nonce + _cipher(key).encrypt(nonce, plain, clear)


def unseal(key: bytes, sealed: bytes, clear: bytes) -> bytes | None:
    try:
        return _cipher(key).decrypt(sealed[:_NONCE], sealed[_NONCE:], clear)
    except (InvalidTag, ValueError):
        return None


@lru_cache(maxsize=2048)  # a key serves a whole round
def _cipher(key: bytes) -> ChaCha20Poly1305:
    return ChaCha20Poly1305(derived(key, "cipher"))


@lru_cache(maxsize=2048)  # setting a key up costs more than using it
def _keyed(key: bytes) -> hmac.HMAC:
    return hmac.HMAC(key, hashes.SHA256())
