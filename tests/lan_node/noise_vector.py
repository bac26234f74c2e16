"""The published vector for Noise_NN_25519_ChaChaPoly_SHA256, from the tests of the snow library."""

PROLOGUE = b"There is no right and wrong. There's only fun and boring."
CLIENT_SECRET = bytes.fromhex("ba743ce40b65ad7ec0700dc2e57de4791022a8f42cd46517c6689c5c812b3b36")
HOST_SECRET = bytes.fromhex("d5cb9c3d9df2b6263f292f59099680ab2b523cf02b43a4c534b1fa94f9a80ed8")
# The client's and the host's, in turn.
PAYLOADS = [
    bytes.fromhex("d369dc8436b80ad2936b4179ef262a0d174c06e3d452de5f22a7ca0326baaac7"),
    bytes.fromhex("87f4ce9acdcfe73e88f0d2b7e8b6009f07c5a42b3412909c1b7ce407a763ebd1"),
    bytes.fromhex("bdc326451b8af9b6b82a2054643878d9eeaea4845c6b1e9ba616b2723c2ef272"),
    bytes.fromhex("a783aa12cefa403d1dff9d6ac924f860a15d1ba21c2c4976f8fa88d76e590fef"),
]
MESSAGES = [
    bytes.fromhex("479a148ee78e18278f7716338574086a12bf8d90cc54c6c88ae6a4275dbd1478") + PAYLOADS[0],
    bytes.fromhex(
        "5f1bc611a449717c2fc7c33a0f3976beae914c336d2a761c2f6e1ee2ab721f7c166608582f25b34b"
        "f5ebe478049971b64e5982d8b546b1cfa58fae828b7c8137562fdec5808f41fadeeee43013019277"
    ),
    bytes.fromhex(
        "15f337bd32ddb96a17765a9499a4eb24b757d59c78d5366fdd56a2eab7eed11a0b6d4ed2947c0bf83d9d625ab90ee60b"
    ),
    bytes.fromhex(
        "6b676682c308c230a602d1997ff9e94b815dbc497346a4144fc4290021a2dbfcbee618798a8eb5042562a637927d4e98"
    ),
]
