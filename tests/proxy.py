"""An HTTP and SOCKS5 proxy on loopback. Whatever it is asked for, it leads to one address."""

import asyncio
import base64
import re
import socket
from contextlib import suppress
from urllib.parse import urlsplit


class Proxy:
    def __init__(self, leads_to, login="me:p@ss"):
        self._upstream, self._login = urlsplit(leads_to), login.encode()
        self._connections = set()
        self.asked_for = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1")
        self.address = f"127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *error):
        self._server.close()
        await asyncio.gather(*self._connections)

    async def _serve(self, reader, writer):
        self._connections.add(asyncio.current_task())
        first = await reader.readexactly(1)
        start = await (self._socks if first == b"\5" else self._http)(first, reader, writer)
        if start is not None:
            back, on = await asyncio.open_connection(self._upstream.hostname, self._upstream.port)
            on.write(start)
            await asyncio.gather(_pipe(reader, on), _pipe(back, writer))
        writer.close()

    async def _http(self, first, reader, writer):
        """Gives the bytes to pass on, or None after a refusal."""
        head = first + await reader.readuntil(b"\r\n\r\n")
        self.asked_for.add(re.match(r"\w+ (?:http://)?([^/ ]+)", head.decode())[1])
        if base64.b64encode(self._login) not in head:
            writer.write(b"HTTP/1.1 407 Who?\r\nContent-Length: %d\r\n\r\n%b" % (len(head), head))
            return None
        if head.startswith(b"CONNECT"):
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            return b""
        return head

    async def _socks(self, first, reader, writer):
        async def field():
            return await reader.readexactly(ord(await reader.readexactly(1)))

        await field()
        writer.write(b"\5\2")
        await reader.readexactly(1)
        if await field() + b":" + await field() != self._login:
            writer.write(b"\1\1")
            return None
        writer.write(b"\1\0")
        by_name = (await reader.readexactly(4))[3] == 3
        host = (
            (await field()).decode() if by_name else socket.inet_ntoa(await reader.readexactly(4))
        )
        self.asked_for.add(f"{host}:{int.from_bytes(await reader.readexactly(2))}")
        writer.write(b"\5\0\0\1" + bytes(6))
        return b""


async def _pipe(reader, writer):
    with suppress(ConnectionError):
        while data := await reader.read(2**16):
            writer.write(data)
    writer.close()
