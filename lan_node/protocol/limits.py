"""The protocol's version, its timings and what it refuses. docs/protocol.md states each of these."""

VERSION = 1
DEFAULT_PORT = 8424
TOKEN_SIZE = 16

HEARTBEAT = 1.0  # seconds between pings
SILENCE = 4.0  # seconds without a frame, after which either side gives a connection up

FRAME_SIZE = 4096  # bytes, from a client
VOTE_SIZE = 2**18  # bytes, of a vote that was called for
HOST_FRAME_SIZE = 2**22
DEPTH = 8  # of maps and arrays in a client's frame
ITEMS = 64  # in one map or array of a client's frame
BURST = 100  # frames at once
RATE = 50  # frames a second after that; a move that is accepted costs nothing
BACKLOG = 2**21  # bytes that a client may leave unread
POLLED_BACKLOG = 8  # frames that a client which polls may send ahead of the host's reading
PING_BURST = 20  # WebSocket pings and pongs at once, which are not the protocol's own
PING_RATE = 2
UNREAD = 2**18  # bytes that a WebSocket may send ahead of the host's reading, beside its largest frame

FIRST_REQUEST = 10.0  # seconds in which a new connection must have sent a whole HTTP request
NEXT_REQUEST = 130.0  # and then another; longer than a proxy keeps an idle connection

CONNECTIONS = 512
WATCHERS = 256  # at one table
FREE_GUESSES = 5  # wrong codes from one address, after which it gets one more in each `GUESS_GAP`
GUESS_GAP = 10.0

# At a bot's public address. A client is one address, which a whole club on one Wi-Fi may share.
PUBLIC_HEARTBEAT = 10.0
PUBLIC_SILENCE = 25.0
PUBLIC_CONNECTIONS = 8192
CLIENT_CONNECTIONS = 64  # open at once, and opened at once
CLIENT_OPENING_RATE = 2  # sockets a second after that
CLIENT_BURST = 400  # frames over all its sockets but those of players
CLIENT_RATE = 100
CLIENT_REQUEST_BURST = 2000  # HTTP requests; the page takes about 50
CLIENT_REQUEST_RATE = 100
PAGE_BURST = 30  # pages and actions of the home that one person asks for at once, over all their sockets
PAGE_RATE = 2
