"""Run by `test_isolation.py` in its network namespace: the commands that read pictures, each under strace."""

import fcntl
import json
import os
import re
import signal
import socket
import struct
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

SET_INTERFACE_FLAGS, UP = 0x8914, 1


def main(data, photo, trace):
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "this is not a namespace without a network"
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", UP))
    calls = "trace=%file,connect,sendto,sendmsg,sendmmsg"
    companion = ["strace", "--seccomp-bpf", "-fyA", "-o", trace, "-e", calls, sys.executable, "-m", "companion.cli"]

    serve = [*companion, "serve", "--host", "127.0.0.1", "--port", "0", "--data", data]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, process_group=0) as server:
        try:
            port, key = next(
                found for line in server.stdout if (found := re.search(r":(\d+)/\?key=(\w+)", line))
            ).groups()
            picture, game = Path(photo).read_bytes(), {"game": "race", "players": ["Ann", "Bo"]}
            for path, body in [
                ("/api/games", json.dumps(game)),
                ("/seats/0/photo", picture),
                ("/gallery/import?name=old-earth.jpg", picture),
                ("/", None),
            ]:
                connection = HTTPConnection("127.0.0.1", int(port))
                connection.request("POST" if body else "GET", path, body, {"Authorization": f"Bearer {key}"})
                response = connection.getresponse()
                assert response.status < 400, (path, response.read())
                connection.close()
        finally:
            os.killpg(server.pid, signal.SIGTERM)
    subprocess.run([*companion, "recognise", "--data", data, photo], check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
