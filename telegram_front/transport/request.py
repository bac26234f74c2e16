"""python-telegram-bot's HTTP, on aiohttp.

Its own client, httpx, takes several times the CPU, and logs each URL, which holds the token.
"""

import ssl
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import certifi
from telegram.error import NetworkError
from telegram.request import BaseRequest, RequestData

from . import metrics

CONNECT_WITHIN = 5.0
ANSWER_WITHIN = 10.0
UPLOAD_WITHIN = 30.0


class Request(BaseRequest):
    def __init__(self, token: str) -> None:
        self._token = token.encode()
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
        self._session = self._session or _open(url)
        usual = UPLOAD_WITHIN if request_data and request_data.contains_files else ANSWER_WITHIN
        total = read_timeout if isinstance(read_timeout, int | float) else usual
        timeout = aiohttp.ClientTimeout(total, sock_connect=CONNECT_WITHIN)
        status = 0
        try:
            async with self._session.request(
                method, url, data=_form(request_data), timeout=timeout, allow_redirects=False
            ) as response:
                status, body = response.status, await response.read()
        except (aiohttp.ClientError, OSError) as error:
            # The error's own text can hold the URL.
            raise NetworkError(getattr(error, "strerror", None) or type(error).__name__) from None
        finally:
            metrics.REQUESTS.labels(url.rpartition("/")[2], status).inc()
        if status >= 500 or not body.startswith(b"{"):  # A gateway's or a hotel Wi-Fi's page.
            raise NetworkError(f"HTTP {status}")
        return status, body if status == 200 else body.replace(self._token, b"<token>")


def _open(url: str) -> aiohttp.ClientSession:
    connector = aiohttp.TCPConnector(
        limit=256, keepalive_timeout=50, ssl=_trust() if url.startswith("https") else True
    )
    return aiohttp.ClientSession(connector=connector, proxy=_proxy(url))


def _trust() -> ssl.SSLContext:
    """The system's authorities, and certifi's for a Python that finds none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _proxy(url: str) -> str | None:
    """HTTPS_PROXY, looked up once: aiohttp's `trust_env` starts a thread for every request."""
    address = urlsplit(url)
    return None if proxy_bypass(address.hostname or "") else getproxies().get(address.scheme)


def _form(data: RequestData | None) -> aiohttp.FormData | dict[str, str] | None:
    if data is None or not data.contains_files:
        return data.json_parameters if data else None
    form = aiohttp.FormData(data.json_parameters, quote_fields=False)
    for name, (filename, content, kind) in data.multipart_data.items():
        form.add_field(name, content, filename=filename, content_type=kind)
    return form
