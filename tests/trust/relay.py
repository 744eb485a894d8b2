"""Stands between a server and the tests' PostgreSQL, to lose the reply to a commit."""

import select
import socket
import socketserver
import tempfile
import threading
from contextlib import contextmanager, suppress

SOCKET = ".s.PGSQL.5432"
COMMITTED = b"INSERT 0 "


class Relay(socketserver.ThreadingUnixStreamServer):
    daemon_threads = True
    target = None
    lose = None  # what follows the next commit: "hang up" or "silence"


class Line(socketserver.BaseRequestHandler):
    def handle(self):
        with socket.socket(socket.AF_UNIX) as database, suppress(OSError):
            database.connect(self.server.target)
            while True:
                source = select.select([self.request, database], [], [])[0][0]
                if not (sent := source.recv(65536)):
                    return
                if source is database and COMMITTED in sent and (lose := self.server.lose):
                    self.server.lose = None
                    while lose == "silence" and self.request.recv(65536):
                        pass
                    return
                (self.request if source is database else database).sendall(sent)


@contextmanager
def relayed(postgres):
    """The relay, and the URL of a new database by way of it."""
    with tempfile.TemporaryDirectory() as folder, Relay(f"{folder}/{SOCKET}", Line) as relay:
        relay.target = str(postgres.folder / SOCKET)
        threading.Thread(target=relay.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield relay, postgres.new_database().replace(str(postgres.folder), folder)
        finally:
            relay.shutdown()
