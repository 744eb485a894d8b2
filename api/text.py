"""A user's file as text, however it was saved."""

from charset_normalizer import from_bytes

from ledger.refusals import Unreadable


def decoded(file: bytes) -> str:
    match = from_bytes(file).best()
    if match is None:
        raise Unreadable("not_text", "The file is not text.")
    return str(match)
