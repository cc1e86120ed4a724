"""A move as the last field of a button's id: as a record writes it or, if that is too long, packed."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import lru_cache

import msgspec

from bot.engine.moves import Move
from bot.engine.notation import read_move, write_move

_LONGEST = 70  # an id has 100 characters, of which the route and its numbers take the rest
_PACKED = "~"
_DECODER: msgspec.msgpack.Decoder[Move] = msgspec.msgpack.Decoder(Move)


@lru_cache(maxsize=1024)
def encode(move: Move) -> str:
    if len(written := write_move(move)) <= _LONGEST:
        return written
    return _PACKED + urlsafe_b64encode(msgspec.msgpack.encode(move)).decode()


@lru_cache(maxsize=1024)
def decode(code: str) -> Move:
    return _DECODER.decode(urlsafe_b64decode(code[1:])) if code.startswith(_PACKED) else read_move(code)
