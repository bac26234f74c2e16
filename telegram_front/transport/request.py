"""python-telegram-bot's HTTP, on aiohttp.

Its own client, httpx, takes several times the CPU, and logs each URL, which holds the token.
"""

import ssl
from typing import Any

import aiohttp
import certifi
import msgspec
from aiohttp_socks import ProxyConnectionError, ProxyConnector, ProxyError, ProxyTimeoutError
from msgspec import Raw, Struct
from telegram.error import NetworkError
from telegram.request import BaseRequest, RequestData

from telegram_front.transport import metrics

CONNECT_WITHIN = 5.0
ANSWER_WITHIN = 12.0  # Telegram may hold a request for 8 s instead of answering 429
UPLOAD_WITHIN = 30.0
# Nobody reads the edited message, and making objects of it is a quarter of an edit's cost.
_EDITED = b'{"ok": true, "result": true}'
_FAILURES = (aiohttp.ClientError, OSError, EOFError, ProxyError, ProxyConnectionError, ProxyTimeoutError)


class _Answer(Struct):
    ok: bool
    result: Raw = Raw(b"null")
    error_code: int = 0


class _Me(Struct):
    id: int
    is_bot: bool
    first_name: str
    username: str


class _Sent(Struct):
    message_id: int
    date: int
    chat: dict[str, Any]


_RESULTS: dict[str, Any] = {
    "getMe": _Me,
    "getUpdates": list[Raw],
    "getChatAdministrators": list[dict[str, Any]],
    **dict.fromkeys(("getChatMember", "getFile", "getWebhookInfo"), dict),
}


class Request(BaseRequest):
    def __init__(self, token: str, proxy: str | None) -> None:
        self._token, self._proxy = token.encode(), proxy
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return ANSWER_WITHIN

    async def initialize(self) -> None:
        """The session opens with the first request."""

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()
            self._session = None

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        self._session = self._session or _open(url, self._proxy)
        download = request_data is None and method == "GET"
        name = "download" if download else url.rpartition("/")[2]
        usual = UPLOAD_WITHIN if request_data and request_data.contains_files else ANSWER_WITHIN
        total = read_timeout if isinstance(read_timeout, int | float) else usual
        timeout = aiohttp.ClientTimeout(total, sock_connect=CONNECT_WITHIN)
        status = 0
        try:
            async with self._session.request(
                method, url, data=_form(request_data), timeout=timeout, allow_redirects=False
            ) as response:
                status, body = response.status, await response.read()
        except _FAILURES as error:
            # The error's own text can hold the URL.
            raise NetworkError(getattr(error, "strerror", None) or type(error).__name__) from None
        finally:
            metrics.REQUESTS.labels(name, status).inc()
        if status >= 500:
            raise NetworkError(f"HTTP {status}")
        if not (download and status == 200) and not _is_telegrams(name, status, body):
            raise NetworkError(f"HTTP {status}, with an answer that is not Telegram's")
        if name == "editMessageText" and status == 200:
            return status, _EDITED
        return status, body if status == 200 else body.replace(self._token, b"<token>")


def _is_telegrams(method: str, status: int, body: bytes) -> bool:
    """A proxy, a gateway or a hotel's Wi-Fi can answer in its place, and the library trusts any answer."""
    expected = _Sent if method.startswith("send") else _RESULTS.get(method, dict | list | bool)
    try:
        answer = msgspec.json.decode(body, type=_Answer)
        if status != 200:
            return not answer.ok and answer.error_code == status
        msgspec.json.decode(answer.result, type=expected)
    except (ValueError, RecursionError):
        return False
    return answer.ok


def _open(url: str, proxy: str | None) -> aiohttp.ClientSession:
    options: dict[str, Any] = {"limit": 256, "keepalive_timeout": 50}
    options["ssl"] = _trust() if url.startswith("https") else True
    if proxy and proxy.startswith("socks"):
        # The proxy looks the name up, since where Telegram is blocked its name often is too.
        return aiohttp.ClientSession(connector=ProxyConnector.from_url(proxy, rdns=True, **options))
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(**options), proxy=proxy)


def _trust() -> ssl.SSLContext:
    """The system's authorities, and certifi's for a Python that finds none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _form(data: RequestData | None) -> aiohttp.FormData | dict[str, str] | None:
    if data is None or not data.contains_files:
        return data.json_parameters if data else None
    form = aiohttp.FormData(data.json_parameters, quote_fields=False)
    for name, (filename, content, kind) in data.multipart_data.items():
        form.add_field(name, content, filename=filename, content_type=kind)
    return form
