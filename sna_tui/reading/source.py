"""The bytes of one input: found, unpacked, decoded and cut at line ends."""

import codecs
import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np

from sna_tui.errors import DataError, UsageError
from sna_tui.reading import limits
from sna_tui.reading.errors import NeedsAnswer

BLOCK_BYTES = 6 << 20
BLOCK_LINES = 300_000
HEAD_BYTES = 1 << 17

_GZIP, _ZSTD = b"\x1f\x8b", b"\x28\xb5\x2f\xfd"


class Block(NamedTuple):
    """Whole lines as UTF-8, each ending in LF or CRLF."""

    data: bytes
    first_line: int
    line_count: int
    share_read: float


class Source:
    """A file or the bytes that stand in for it. It can be read any number of times."""

    def __init__(self, path: str, data: bytes | None = None, encoding: str | None = None) -> None:
        self.path = Path(path)
        self.name = "standard input" if path == "-" else self.path.name or path
        self._codec = _codec(encoding)
        self._data = data
        if data is None:
            with self._reporting():
                self._stamp = self._current_stamp()
                if not (self.path.is_file() or self.path.is_dir()):  # a pipe gives its bytes once
                    self._data = self.path.read_bytes()

    @property
    def on_disk(self) -> bool:
        return self._data is None

    @property
    def packed(self) -> bool:
        with self._opened() as stream:
            return stream.read(4).startswith((_GZIP, _ZSTD))

    def check_unchanged(self) -> None:
        with self._reporting():
            if self.on_disk and self._stamp != self._current_stamp():
                raise DataError(f"{self.name} has changed since it was read. Open it again.")

    def head(self) -> bytes:
        """The first bytes, unpacked."""
        return next((piece for piece, _ in self.pieces(1 << 14)), b"")

    def whole(self) -> bytes:
        """All bytes, unpacked."""
        whole = io.BytesIO()
        for piece, _ in self.pieces():
            whole.write(piece)
            limits.check_whole(self.name, whole.tell())
        return whole.getvalue()

    def text(self) -> str:
        whole = io.BytesIO()
        for block in self.blocks():
            whole.write(block.data)
            limits.check_whole(self.name, whole.tell())
        return whole.getvalue().decode()

    def blocks(self, size: int | None = None) -> Iterator[Block]:
        line, rest = 1, b""
        try:
            for piece, share in self._utf8(size or BLOCK_BYTES):
                # A CR in the last place may be half of a CRLF.
                cut = piece.rfind(b"\n") + 1 or piece.rfind(b"\r", 0, -1) + 1
                if len(rest) + (piece.find(b"\n") if cut else len(piece)) > limits.LINE_BYTES:
                    raise DataError(
                        f"{self.name}, line {line:,} is longer than the limit of "
                        f"{limits.size(limits.LINE_BYTES)}. Give a table with one row a line."
                    )
                if not cut:
                    rest += piece
                    continue
                block = _block(b"".join((rest, memoryview(piece)[:cut])), line, share)
                line, rest = line + block.line_count, piece[cut:]
                yield from _in_parts(block)
        except UnicodeDecodeError as error:
            before = error.object[: error.start].decode(error.encoding, "replace")
            raise self._undecodable(line + _line_ends(before), error) from error
        except UnicodeError as error:
            raise self._undecodable(line, error) from error
        if rest:
            yield _block(rest + b"\n", line, 1.0)

    def _utf8(self, size: int) -> Iterator[tuple[bytes, float]]:
        decoder = codecs.getincrementaldecoder(self._codec)()
        for piece, share in self.pieces(size):
            if self._codec != "utf-8":
                piece = decoder.decode(piece).encode()
            elif not piece.isascii() or decoder.getstate()[0]:
                decoder.decode(piece)
            yield piece, share
        yield decoder.decode(b"", final=True).encode(), 1.0

    def _undecodable(self, line: int, error: UnicodeError) -> NeedsAnswer:
        byte = error.object[error.start] if isinstance(error, UnicodeDecodeError) else None
        return NeedsAnswer(
            f"{self.name}, line {line:,} is not {self._codec.upper()} text"
            + (f" (byte 0x{byte:02X})" if byte is not None else "")
            + ". Name its encoding with --encoding: cp1252 for Western Windows, cp1251 for "
            "Cyrillic, utf-16 for Excel's Unicode text."
        )

    def pieces(self, size: int = BLOCK_BYTES) -> Iterator[tuple[bytes, float]]:
        """The unpacked bytes in pieces, each with the share of the file that has been read."""
        packed = self.packed
        with self._opened() as stream:
            total = max(stream.seek(0, io.SEEK_END), 1)
            stream.seek(0)
            pieces = self._unpacked(stream, size) if packed else _read(stream.read, size)
            unpacked = 0
            for piece in pieces:
                unpacked += len(piece)
                limits.check_unpacked(self.name, stream.tell(), unpacked)
                yield piece, stream.tell() / total

    def _unpacked(self, stream: BinaryIO, size: int) -> Iterator[bytes]:
        import gzip

        import zstandard

        is_gzip = stream.read(2) == _GZIP
        stream.seek(0)
        try:
            if is_gzip:
                with gzip.GzipFile(fileobj=stream) as archive:
                    yield from _read(archive.read, size)
            else:
                yield from _unpacked_zstd(stream, size)
        except (EOFError, zlib.error, gzip.BadGzipFile, zstandard.ZstdError) as error:
            raise DataError(
                f"{self.name} is a damaged or cut-off archive. Copy or export it again."
            ) from error

    @contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        self.check_unchanged()
        with self._reporting():
            stream = self.path.open("rb") if self._data is None else io.BytesIO(self._data)
            with stream:
                yield stream

    def _current_stamp(self) -> tuple[int, int]:
        status = self.path.stat()
        return status.st_size, status.st_mtime_ns

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except FileNotFoundError as error:
            raise DataError(f"No such file: {self.path}. Check the name and folder.") from error
        except OSError as error:
            raise DataError(f"Cannot read {self.path}: {error.strerror or error}.") from error


def count_of(character: str, data: bytes) -> int:
    """As `bytes.count`, at several times its speed and without holding up other threads."""
    codes, step = np.frombuffer(data, np.uint8), 1 << 20
    parts = (codes[start : start + step] for start in range(0, len(codes), step))
    return sum(int(np.count_nonzero(part == ord(character))) for part in parts)


def _codec(encoding: str | None) -> str:
    try:
        "a".encode(encoding or "utf-8", "replace")  # refuses "hex" and others not for text
        return codecs.lookup(encoding or "utf-8").name
    except (LookupError, ValueError) as error:
        raise UsageError(
            f"Unknown encoding {encoding}. Use a name such as utf-8, utf-16, cp1252 or cp1251."
        ) from error


def _read(read: Callable[[int], bytes], size: int) -> Iterator[bytes]:
    """The first piece is small, because many a reader wants only a sample."""
    piece = read(min(size, HEAD_BYTES))
    while piece:
        yield piece
        piece = read(size)


def _unpacked_zstd(stream: BinaryIO, size: int) -> Iterator[bytes]:
    # The library's file reader takes a cut-off archive for a whole one.
    import zstandard

    unpacker = zstandard.ZstdDecompressor(max_window_size=2**31)
    frame, ready = unpacker.decompressobj(), io.BytesIO()
    # Small bites, since one byte can unpack to 32 kB.
    while bite := stream.read(2048):
        while bite:
            if frame.eof:
                frame = unpacker.decompressobj()
            ready.write(frame.decompress(bite))
            bite = frame.unused_data if frame.eof else b""
        if ready.tell() >= size:
            ready.seek(0)
            yield from _read(ready.read, size)
            ready = io.BytesIO()
    if not frame.eof:
        raise EOFError
    if ready.tell():
        yield ready.getvalue()


def _block(data: bytes, first_line: int, share: float) -> Block:
    if first_line == 1:
        data = data.removeprefix(codecs.BOM_UTF8)
    if b"\r" in data:
        codes = np.frombuffer(data, np.uint8)
        if data.endswith(b"\r") or ((codes[:-1] == 13) & (codes[1:] != 10)).any():
            data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return Block(data, first_line, count_of("\n", data), share)


def _in_parts(block: Block) -> Iterator[Block]:
    """Short lines take many times their own size once they are cells."""
    if block.line_count <= BLOCK_LINES:
        yield block
        return
    data = block.data
    cut = data.rfind(b"\n", 0, len(data) // 2) + 1 or data.find(b"\n") + 1
    count = count_of("\n", data[:cut])
    yield from _in_parts(block._replace(data=data[:cut], line_count=count))
    rest = Block(data[cut:], block.first_line + count, block.line_count - count, block.share_read)
    yield from _in_parts(rest)


def _line_ends(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n")
