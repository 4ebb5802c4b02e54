"""An event loop that skips waits: when nothing is left to do, time jumps to the next timer.

Time stands still while code runs and while any answer is on its way, so a slow machine changes
no outcome. The loop knows what is on its way by counting, never by waiting a little to see.
"""

import asyncio
import selectors
import socket
import time
from contextlib import contextmanager
from unittest.mock import patch

from redis.asyncio.connection import AbstractConnection

STUCK_SECONDS = 120
# Each pass of the loop takes this long, so that a wait for a rounding error comes to an end.
TICK = 1e-6


class VirtualTimeLoop(asyncio.SelectorEventLoop):
    """An ordinary loop, except inside `with loop.skipping_waits()`."""

    def __init__(self):
        self._skipping = False
        self._now = self._real_now = time.monotonic()
        self._awaited = 0
        self._servers = []
        self._sockets = []
        super().__init__(_Selector(self._wait))

    def time(self):
        return self._now if self._skipping else self._now + time.monotonic() - self._real_now

    @contextmanager
    def skipping_waits(self, skipping=True):
        before = self._skipping
        read_response = AbstractConnection.read_response

        async def counted_read(*args, **options):
            with self.standing_still():
                return await read_response(*args, **options)

        self._skip(skipping)
        try:
            with patch.object(AbstractConnection, "read_response", counted_read):
                yield
        finally:
            self._skip(before)

    @contextmanager
    def standing_still(self):
        """For a wait on something outside the loop that it cannot count by itself."""
        self._awaited += 1
        try:
            yield
        finally:
            self._awaited -= 1

    def run_in_executor(self, executor, func, *args):
        def done(_):
            self._awaited -= 1

        future = super().run_in_executor(executor, func, *args)
        self._awaited += 1
        future.add_done_callback(done)
        return future

    async def sock_connect(self, sock, address):
        with self.standing_still():
            return await super().sock_connect(sock, address)

    async def create_server(self, *args, **options):
        server = await super().create_server(*args, **options)
        self._servers.append(server)
        return server

    def _make_socket_transport(self, sock, *args, **options):
        counted = _CountedSocket(sock.family, sock.type, sock.proto, sock.detach())
        counted.setblocking(False)
        transport = super()._make_socket_transport(counted, *args, **options)
        counted.transport = transport
        counted.ends = transport.get_extra_info("sockname"), transport.get_extra_info("peername")
        for other in self._sockets:
            if other.peer is None and other.ends == counted.ends[::-1]:
                counted.peer, other.peer = other, counted
        self._sockets = [each for each in self._sockets if not each.is_done] + [counted]
        return transport

    def _skip(self, skipping):
        self._now, self._real_now, self._skipping = self.time(), time.monotonic(), skipping

    def _wait(self, select, seconds):
        if not self._skipping:
            return select(seconds)
        self._now += TICK
        if (events := select(0)) or seconds == 0:
            return events
        if seconds is None or self._awaited or self._bytes_in_flight():
            if events := select(STUCK_SECONDS):
                return events
            raise TimeoutError(f"nothing has happened for {STUCK_SECONDS} real seconds")
        self._now += seconds
        return []

    def _bytes_in_flight(self):
        listening = {each.getsockname() for server in self._servers for each in server.sockets}
        return any(
            each.has_unread if each.peer else each.ends[1] in listening
            for each in self._sockets
            if each.transport.is_reading()
        )


class _Selector(selectors.DefaultSelector):
    def __init__(self, wait):
        super().__init__()
        self._wait = wait

    def select(self, timeout=None):
        return self._wait(super().select, timeout)


class _CountedSocket(socket.socket):
    """One end of a connection. `peer` is the other end, if that is in this loop too."""

    peer = None
    sent = received = 0
    saw_end = False

    @property
    def has_unread(self):
        return not self.saw_end and (self.peer.sent > self.received or self.peer.fileno() < 0)

    @property
    def is_done(self):
        """One that closed before it was accepted stays, for its other end to find."""
        return self.fileno() < 0 and self.peer is not None

    def send(self, *args):
        self.sent += (count := super().send(*args))
        return count

    def sendmsg(self, *args):
        self.sent += (count := super().sendmsg(*args))
        return count

    def recv(self, *args):
        data = super().recv(*args)
        self._count_received(len(data))
        return data

    def recv_into(self, *args):
        self._count_received(count := super().recv_into(*args))
        return count

    def _count_received(self, count):
        self.received += count
        self.saw_end = not count
