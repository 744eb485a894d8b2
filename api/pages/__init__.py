"""Pages for the table."""

from flask import Flask


def mount(app: Flask) -> None:
    """Add the pages to the app."""
