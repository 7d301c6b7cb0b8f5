"""A stand-in Android phone on 127.0.0.1, for the real adb client to talk to.

It speaks adb's wire protocol, keeps files in memory, and lists one only once it has been scanned.
"""

import hashlib
import re
import socket
import struct
import subprocess
import threading
from contextlib import suppress
from urllib.parse import unquote

HEADER = struct.Struct("<4s5I")


class FakePhone:
    def __init__(self, sdk=34, mood="fine"):
        self.sdk, self.mood = sdk, mood
        self.files, self.indexed, self.pushes = {}, set(), 0
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.serial = f"127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._serve, daemon=True).start()

    def close(self):
        self._listener.close()

    def _serve(self):
        with suppress(OSError, struct.error):
            self._link, _ = self._listener.accept()
            with self._link, self._link.makefile("rb") as stream:
                self._uploads = {}
                while True:
                    command, first, _, length, _, _ = HEADER.unpack(stream.read(HEADER.size))
                    self._answer(command, first, stream.read(length))

    def _send(self, command, first, second, data=b""):
        magic = int.from_bytes(command, "little") ^ 0xFFFFFFFF
        self._link.sendall(HEADER.pack(command, first, second, len(data), sum(data), magic) + data)

    def _answer(self, command, stream, data):
        if self.mood == "offline":
            return
        if self.mood == "unauthorized":
            if command == b"CNXN" or stream == 2:  # a signature is met with a new challenge
                self._send(b"AUTH", 1, 0, bytes(20))
        elif command == b"CNXN":
            self._send(b"CNXN", 0x01000000, 65536, b"device::features=shell_v2,cmd")
        elif command == b"OPEN":
            self._send(b"OKAY", stream, stream)
            service, _, line = data.rstrip(b"\0").decode().partition(":")
            if service == "sync":
                self._uploads[stream] = {"buffer": b""}
            elif self.mood != "hung":
                status, said = self._shell(line)
                packets = struct.pack("<BI", 2 if status else 1, len(said.encode())) + said.encode()
                self._send(b"WRTE", stream, stream, packets + struct.pack("<BIB", 3, 1, status))
                self._send(b"CLSE", stream, stream)
        elif command == b"WRTE" and stream in self._uploads:
            self._send(b"OKAY", stream, stream)
            self._sync(stream, self._uploads[stream], data)

    def _sync(self, stream, upload, data):
        upload["buffer"] += data
        while len(buffer := upload["buffer"]) >= 8:
            kind, length = struct.unpack("<4sI", buffer[:8])
            end = 8 + (0 if kind in (b"DONE", b"QUIT") else length)
            if len(buffer) < end:
                return
            body, upload["buffer"] = buffer[8:end], buffer[end:]
            if kind == b"STAT":
                self._send(b"WRTE", stream, stream, b"STAT" + bytes(12))
            elif kind == b"SEND":
                upload.update(path=body.decode().rpartition(",")[0], data=b"")
            elif kind == b"DATA":
                upload["data"] += body
            elif kind == b"DONE" and self.mood == "full":
                why = b"write failed: No space left on device"
                self._send(b"WRTE", stream, stream, b"FAIL" + struct.pack("<I", len(why)) + why)
            elif kind == b"DONE":
                self.files[upload["path"]] = upload["data"]
                self.pushes += 1
                self._send(b"WRTE", stream, stream, b"OKAY" + bytes(4))
            elif kind == b"QUIT":
                self._send(b"CLSE", stream, stream)

    def _shell(self, line):
        # A real shell splits the words, so bad quoting would show.
        split = subprocess.run(
            ["sh", "-c", f"printf '%s\\0' {line}"], capture_output=True, check=True
        )
        match split.stdout.decode().split("\0")[:-1]:
            case ["getprop", "ro.build.version.sdk"]:
                return 0, f"{self.sdk}\n"
            case ["wm", "size"]:
                return 0, "Physical size: 1440x3120\nOverride size: 360x780\n"
            case ["md5sum", path] if path in self.files:
                return 0, f"{hashlib.md5(self.files[path]).hexdigest()}  {path}\n"
            case ["md5sum", path]:
                return 1, f"md5sum: {path}: No such file or directory\n"
            case ["am", "broadcast", "-a", _, "-d", uri]:
                path = unquote(re.split("[#?]", uri.removeprefix("file://"))[0])
                threading.Timer(0.3, self._scan, [path]).start()
                return 0, "Broadcast completed: result=0\n"
            case ["content", "call", *_, "scan_file", "--arg", path] if (
                self.sdk >= 30 and self.mood != "fussy"
            ):
                self._scan(path)
                return 0, "Result: Bundle[{}]\n"
            case ["content", "call", *_]:
                return 0, "Error while accessing provider:media\n"
            case ["content", "query", "--uri", uri, "--projection", _, "--where", where]:
                path = re.fullmatch(r"_data='((?:[^']|'')*)'", where)[1].replace("''", "'")
                if path in self.indexed and ("video" in uri) == path.endswith(".mp4"):
                    return 0, f"Row: 0 _id=1, _size={len(self.files[path])}\n"
                return 0, "No result found.\n"
        return 127, "not found\n"

    def _scan(self, path):
        if path in self.files and self.mood != "blind":
            self.indexed.add(path)
