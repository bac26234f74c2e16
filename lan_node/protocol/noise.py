"""The handshake Noise_NN_25519_ChaChaPoly_SHA256, and the padded messages that follow it. It does no I/O.

Neither side proves who it is, so this keeps out a listener, and not someone who can alter the traffic.
"""

import hashlib
from dataclasses import dataclass

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

PROLOGUE = b"tichu"
BLOCK = 1024  # bytes; every frame is padded to a multiple of it

_NAME = b"Noise_NN_25519_ChaChaPoly_SHA256"  # as long as a hash, so it is the first hash and chaining key
_KEY = 32
_TAG = 16
_LENGTH = 4
_LONGEST = 65535  # bytes of one Noise message


class NoiseError(ConnectionError):
    """The other end sent something that is not the handshake's next message, or not under its key."""


class Cipher:
    """One direction of a connection. Each message has the next nonce, so none can be repeated or moved."""

    def __init__(self, key: bytes) -> None:
        self._aead = ChaCha20Poly1305(key)
        self._count = 0

    def encrypt(self, plain: bytes, bound: bytes = b"") -> bytes:
        return self._aead.encrypt(self._nonce(), plain, bound)

    def decrypt(self, message: bytes, bound: bytes = b"") -> bytes:
        try:
            return self._aead.decrypt(self._nonce(), message, bound)
        except InvalidTag:
            raise NoiseError from None

    def _nonce(self) -> bytes:
        self._count += 1
        return bytes(4) + (self._count - 1).to_bytes(8, "little")


@dataclass(frozen=True)
class Channel:
    """One end of a connection whose handshake is done."""

    sending: Cipher
    receiving: Cipher

    def encrypt(self, frame: bytes, size: int = 0) -> bytes:
        """The message shows only `size`, or the frame's length if that is more, rounded up to a block."""
        blocks = -(-(_LENGTH + max(size, len(frame))) // BLOCK)
        plain = (len(frame).to_bytes(_LENGTH) + frame).ljust(blocks * BLOCK, b"\0")
        return b"".join(map(self.sending.encrypt, _pieces(plain, _LONGEST - _TAG)))

    def decrypt(self, message: bytes) -> bytes:
        """Raises `NoiseError`."""
        plain = b"".join(map(self.receiving.decrypt, _pieces(message, _LONGEST)))
        end = _LENGTH + int.from_bytes(plain[:_LENGTH])
        if end > len(plain):
            raise NoiseError
        return plain[_LENGTH:end]


class Handshake:
    """For one connection. A client sends `public` and calls `finish`; a host calls `answer`."""

    def __init__(self, key: X25519PrivateKey | None = None, prologue: bytes = PROLOGUE) -> None:
        self._key = key or X25519PrivateKey.generate()
        self._prologue = prologue
        self.public = self._key.public_key().public_bytes_raw()

    def answer(self, first: bytes, payload: bytes = b"") -> tuple[bytes, Channel]:
        """The second message, in which `payload` is encrypted, and the host's end. Raises `NoiseError`."""
        cipher, to_host, to_client = self._ciphers(first[:_KEY])
        second = self.public + cipher.encrypt(payload, self._transcript(first, self.public))
        return second, Channel(to_client, to_host)

    def finish(self, second: bytes, first: bytes = b"") -> tuple[bytes, Channel]:
        """The host's payload, and the client's end. Raises `NoiseError`.

        `first` is the message that was sent, if it had a payload after `public`.
        """
        cipher, to_host, to_client = self._ciphers(second[:_KEY])
        payload = cipher.decrypt(second[_KEY:], self._transcript(first or self.public, second[:_KEY]))
        return payload, Channel(to_host, to_client)

    def _ciphers(self, theirs: bytes) -> tuple[Cipher, Cipher, Cipher]:
        try:
            shared = self._key.exchange(X25519PublicKey.from_public_bytes(theirs))
        except ValueError:
            raise NoiseError from None
        chaining, key = _two_keys(_NAME, shared)
        to_host, to_client = _two_keys(chaining, b"")
        return Cipher(key), Cipher(to_host), Cipher(to_client)

    def _transcript(self, first: bytes, hosts: bytes) -> bytes:
        digest = _NAME
        for part in (self._prologue, first[:_KEY], first[_KEY:], hosts):
            digest = hashlib.sha256(digest + part).digest()
        return digest


def encrypted_size(frame: int) -> int:
    """The length of the message for a frame of so many bytes."""
    plain = -(-(_LENGTH + frame) // BLOCK) * BLOCK
    return plain + _TAG * -(-plain // (_LONGEST - _TAG))


def _two_keys(chaining: bytes, material: bytes) -> tuple[bytes, bytes]:
    keys = HKDF(SHA256(), 2 * _KEY, salt=chaining, info=b"").derive(material)
    return keys[:_KEY], keys[_KEY:]


def _pieces(data: bytes, size: int) -> list[bytes]:
    return [data[at : at + size] for at in range(0, len(data), size)]
