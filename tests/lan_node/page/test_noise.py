"""The page's own cryptography, against published vectors and against `cryptography`."""

import hashlib
import hmac
from random import Random

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from lan_node.protocol.noise import Handshake, encrypted_size
from tests.lan_node.noise_vector import CLIENT_SECRET, MESSAGES, PAYLOADS, PROLOGUE
from tests.lan_node.page.phone import chromium
from tests.lan_node.page.scene import staged

pytestmark = pytest.mark.real_time

h = bytes.fromhex
LOAD = """async () => {
  for (const name of ["primitives", "noise", "credentials"])
    Object.assign(window, await import(`./net/${name}.js`));
}"""
SUNSCREEN = (
    b"Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the future, "
    b"sunscreen would be it."
)
AEAD = bytes(range(0x80, 0xA0)), h("070000004041424344454647"), SUNSCREEN, h("50515253c0c1c2c3c4c5c6c7")
ALICE = h("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a")
BOBS = h("de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f")
# Each is a function, its arguments, and how its result ends.
PUBLISHED = [
    ("sha256", [b"abc"], "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"),  # FIPS 180
    ("sha256", [b"a" * 10**6], "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0"),
    (
        "hmac",  # RFC 4231, 4.3
        [b"Jefe", b"what do ya want for nothing?"],
        "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843",
    ),
    ("x25519", [ALICE], "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a"),  # RFC 7748, 6.1
    ("x25519", [ALICE, BOBS], "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742"),
    ("encrypt", AEAD, "61161ae10b594f09e26a7e902ecbd0600691"),  # RFC 8439, 2.8.2, with the tag
]


async def call(page, function, *arguments):
    """None if it throws a RangeError."""
    script = f"""(given) => {{
      try {{ return toHex(({function})(...given.map(fromHex))); }}
      catch (error) {{ if (!(error instanceof RangeError)) throw error; }}
    }}"""
    result = await page.evaluate(script, [it.hex() for it in arguments])
    return None if result is None else h(result)


async def test_the_primitives_and_the_handshake():
    """One test, since the browser takes longer to start than all of this does."""
    async with chromium() as browser, staged(browser) as scene:
        page = await browser.new_page()
        await page.goto(scene.url)
        await page.evaluate(LOAD)
        for function, arguments, end in PUBLISHED:
            assert (await call(page, function, *arguments)).endswith(h(end)), function
        await agree_with_cryptography(page, Random(1).randbytes)
        await follow_the_published_handshake(page)
        await talk_to_a_host(page, Random(2).randbytes)


async def agree_with_cryptography(page, random):
    for size in (0, 1, 15, 16, 17, 55, 56, 63, 64, 65, 119, 120, 1024, 65519):
        key, nonce, bound = random(32), random(12), random(size % 37)
        plain = random(size) if size % 2 else b"\xff" * size
        assert await call(page, "sha256", plain) == hashlib.sha256(plain).digest()
        assert await call(page, "hmac", key, plain) == hmac.digest(key, plain, "sha256")
        message = ChaCha20Poly1305(key).encrypt(nonce, plain, bound)
        assert await call(page, "encrypt", key, nonce, plain, bound) == message
        assert await call(page, "decrypt", key, nonce, message, bound) == plain
        for wrong in (bytes([message[0] ^ 1]) + message[1:], message[:-1], b""):
            assert await call(page, "decrypt", key, nonce, wrong, bound) is None
    for point in (b"\xff" * 32, (2**255 - 10).to_bytes(32, "little"), *(random(32) for _ in range(12))):
        secret = random(32)
        shared = X25519PrivateKey.from_private_bytes(secret).exchange(
            X25519PublicKey.from_public_bytes(point)
        )
        assert await call(page, "x25519", secret, point) == shared


async def follow_the_published_handshake(page):
    begin = "(...given) => (window.shaking = handshake(...given)).first"
    assert await call(page, begin, CLIENT_SECRET, PROLOGUE, PAYLOADS[0]) == MESSAGES[0]
    assert (
        await call(page, "(it) => (window.channel = shaking.finish(it)).payload", MESSAGES[1]) == PAYLOADS[1]
    )
    assert await call(page, "channel.sending", PAYLOADS[2]) == MESSAGES[2]
    assert await call(page, "channel.receiving", MESSAGES[3]) == PAYLOADS[3]


async def talk_to_a_host(page, random):
    firsts = [await call(page, "() => (window.shaking = handshake()).first") for _ in range(2)]
    assert firsts[0] != firsts[1]
    second, host = Handshake().answer(firsts[1])
    assert await call(page, "(it) => (window.channel = shaking.finish(it)).payload", second) == b""
    for size in (1, 1020, 1021, 64_509, 140_000):
        frame = random(size)
        message = await call(page, "(it) => encryptFrame(channel, it)", frame)
        assert len(message) == encrypted_size(size) and host.decrypt(message) == frame
        message = host.encrypt(frame, 70_000)
        assert await call(page, "(it) => decryptFrame(channel, it)", message) == frame
    assert await call(page, "(it) => decryptFrame(channel, it)", message) is None
