"""Decodes a text file however an editor saved it."""

import re

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
# Byte-order marks and pasted zero-width characters mean nothing to us, and would mislead the library.
_INVISIBLE = re.compile("\ufeff|\u200b|\u200c|\u200e|\u200f|\u202a|\u202c|\u2060".encode())


def decode(data: bytes) -> str:
    return str(from_bytes(_INVISIBLE.sub(b"", data), cp_isolation=_ENCODINGS, threshold=1.0).best() or "")
