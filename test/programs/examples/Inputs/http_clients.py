"""Starts the example's HTTP server, and prints how it treats clients that behave and others."""
import contextlib
import random
import resource
import select
import socket
import struct
import subprocess
import sys
import time
from typing import Iterator

GET = b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"
# A server that is right never makes the test wait this long.
PATIENCE = 120


def post(body: bytes) -> bytes:
    return b"POST /echo HTTP/1.1\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)


class Client:
    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.input = self.socket.makefile("rb")

    def ask(self, request: bytes) -> str:
        """Gives the next answer's status and body."""
        self.socket.sendall(request)
        status = self.input.readline().split()[1]
        lines = iter(self.input.readline, b"\r\n")
        headers = dict(line.decode().strip().split(": ") for line in lines)
        answer = (status + b" " + self.input.read(int(headers["Content-Length"]))).decode().strip()
        if headers.get("Connection") == "close" and self.input.read() == b"":
            self.close()
            return answer + ", closed"
        return answer

    def close(self) -> None:
        self.input.close()
        self.socket.close()

    def reset(self) -> None:
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.close()


@contextlib.contextmanager
def server(seconds: int, connections: int) -> Iterator[int]:
    command = [sys.argv[1], "0", str(seconds), str(connections)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        assert process.stdout
        try:
            yield int(process.stdout.readline().split(b":")[-1].strip(b"/\n"))
            assert process.poll() is None
        finally:
            process.kill()
        complaints = process.stdout.read()
        assert not complaints, complaints


def show(label: str, *answers: str) -> None:
    print(f"{label}: {' | '.join(answers)}", flush=True)


def await_count(watcher: Client, count: int) -> None:
    """Until the server has so many connections beside this one."""
    deadline = time.monotonic() + PATIENCE
    while watcher.ask(b"GET /connections HTTP/1.1\r\n\r\n") != f"200 {count + 1}":
        assert time.monotonic() < deadline
        time.sleep(0.02)


def try_requests(port: int) -> None:
    def alone(*requests: bytes) -> list[str]:
        return [Client(port).ask(request) for request in requests]

    client = Client(port)
    show("keep-alive", *map(client.ask, [GET, post("déjà vu".encode()), b"GET /x HTTP/1.1\n\n"]))
    both = post(b"one") + post(b"two")
    show("pipelined, in pieces", client.ask(both[:-20]), client.ask(both[-20:]))
    client.close()
    show("asked to close",
         *alone(b"GET / HTTP/1.0\r\n\r\n", b"GET / HTTP/1.1\r\nConnection: Close\r\n\r\n"))

    start = b"POST /echo HTTP/1.1\r\n"
    show("refused", *alone(b"hello\r\n", start + b"no colon\r\n\r\n",
                           start + b"Content-Length: -1\r\n\r\n",
                           start + b"Content-Length: 1\r\nContent-Length: 2\r\n\r\n"))
    show("past the limits", *alone(b"G" * 10**6, post(bytes(10**6)),
                                   start + b"Transfer-Encoding: chunked\r\n\r\n"))
    source = random.Random(1)
    answers = alone(*(source.choice([b"", start]) + source.randbytes(9000) for _ in range(200)))
    refused = sum(answer.startswith(("400", "431")) for answer in answers)
    show("rubbish", f"{refused} of {len(answers)} refused")


def try_a_crowd(port: int) -> None:
    watcher = Client(port)
    await_count(watcher, 0)
    crowd = [Client(port) for _ in range(1000)]
    await_count(watcher, len(crowd))
    answered = sum(client.ask(GET) == client.ask(GET) == "200 Hello, world!" for client in crowd)
    show("held", f"{len(crowd)} open, {answered} answered twice")

    last_words = [b"", GET[:9], post(bytes(60000))[:-1], GET * 20]
    for k, client in enumerate(crowd):
        client.socket.sendall(last_words[k % 4])
        if k % 3 == 0:
            client.close()
        else:
            client.reset()
    await_count(watcher, 0)
    show("vanished", watcher.ask(GET))


def send_until_dropped(port: int, piece: bytes, pause: float) -> str:
    client = Client(port)
    deadline = time.monotonic() + PATIENCE
    try:
        while time.monotonic() < deadline:
            client.socket.sendall(piece)
            time.sleep(pause)
    except ConnectionError:
        return "dropped"
    return "kept"


def try_stalling(port: int) -> None:
    show("silent", "dropped" if Client(port).input.read() == b"" else "answered")
    show("dripping", send_until_dropped(port, b"G", 0.1))
    show("not reading", send_until_dropped(port, post(bytes(60000)), 0))


def try_one_too_many(port: int) -> None:
    first, second = Client(port), Client(port)
    first.ask(GET)
    second.socket.sendall(GET)
    waits = not select.select([second.socket], [], [], 0.3)[0]
    first.close()
    show("one too many", f"{'waits' if waits else 'is served'}, then {second.ask(b'')}")


def main() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with server(PATIENCE * 2, 2000) as port:
        try_requests(port)
        try_a_crowd(port)
    with server(1, 2000) as port:
        try_stalling(port)
    with server(PATIENCE * 2, 1) as port:
        try_one_too_many(port)


if __name__ == "__main__":
    main()
