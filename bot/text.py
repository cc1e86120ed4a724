"""Decodes a text file however an editor saved it."""

from codecs import BOM_UTF8

import chardet

_ENCODINGS = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
PASTED_MARKS = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200e\u200f\u202a\u202c\u2060"))  # of no width


def decode(data: bytes) -> str:
    data = data.removeprefix(BOM_UTF8)
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    return data.decode(found["encoding"] or "utf-8", "replace").translate(PASTED_MARKS)
