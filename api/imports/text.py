"""From a file's bytes to text that the ledger takes."""

import re

from ledger.refusals import Unreadable

ACCEPTED = (
    "We accept a token spreadsheet (CSV, TSV or xlsx), "
    "and characters as JSON from Fari or from Foundry's Fate Core Official."
)
# A short file in a one-byte encoding fits dozens of them, so only those that spreadsheets are saved in may compete.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u2060\ufeff\ud800-\udfff\ufffe\uffff]")


def decoded(file: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(file, cp_isolation=ENCODINGS, threshold=1.0).best()
    if match is None:
        raise Unreadable("unreadable", f"This file is not text that we can read. Save it as UTF-8. {ACCEPTED}")
    return str(match)


def one_line(text: str) -> str:
    return " ".join(UNSEEN.sub("", text).split())
