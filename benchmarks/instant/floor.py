"""The least that a step can cost: on the same server, a bare application commits one row and pushes one event."""

import sqlite3
import sys
import threading

from companion.web.serving import server

# About the size of a page's event.
EVENT_BYTES = 10_000
PAGE = b"""<!doctype html><meta name="viewport" content="width=device-width">
<button onclick="fetch('/', { method: 'POST', body: '{}' })">Next</button><p id="main"></p>
<script>
new EventSource("/").onmessage = (event) => {
  main.textContent = event.data;
  main.dispatchEvent(new Event("updated"));
};
</script>"""


class Bare:
    def __init__(self, path):
        self.database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self.database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE steps (body)")
        self.changed, self.revision = threading.Condition(), 0

    def __call__(self, environ, start_response):
        if environ["PATH_INFO"] != "/":
            start_response("200 OK", [("Content-Type", "text/html")])
            return [PAGE]
        if environ["REQUEST_METHOD"] == "GET":
            start_response("200 OK", [("Content-Type", "text/event-stream")])
            return self.events()
        with self.changed:
            self.database.execute("INSERT INTO steps VALUES (?)", (environ["wsgi.input"].read(),))
            self.revision += 1
            self.changed.notify_all()
        start_response("200 OK", [("Content-Length", "0")])
        return []

    def events(self):
        seen = None
        while True:
            with self.changed:
                while self.revision == seen:
                    self.changed.wait()
                seen = self.revision
            yield b"data: %*d\n\n" % (EVENT_BYTES, seen)


if __name__ == "__main__":
    listener = server.listen("127.0.0.1", 0)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/?key=none")
    server.serve(Bare(sys.argv[1]), listener)
