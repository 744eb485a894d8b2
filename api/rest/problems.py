"""Errors as RFC 9457 problem documents."""

from http import HTTPStatus

from flask import Flask, Response
from werkzeug.exceptions import HTTPException

from api.rest.route import json_reply
from ledger import refusals
from ledger.record import Record

STATUS: dict[type[refusals.Refusal], int] = {
    refusals.Unreadable: 400,
    refusals.NoKey: 401,
    refusals.Forbidden: 403,
    refusals.Missing: 404,
    refusals.Refused: 409,
    refusals.Damaged: 409,
    refusals.Stale: 412,
    refusals.TooLarge: 413,
    refusals.Invalid: 422,
    refusals.StoreAway: 503,
}
HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "2"}}


class Problem(Record, omit_defaults=True):
    type: str
    title: str
    status: int
    code: str
    detail: str
    errors: dict[str, list[str]] | None = None
    choices: list[str] | None = None
    act: int | None = None  # its place in a batch, from 1


def _reply(problem: Problem) -> Response:
    response = json_reply(problem, problem.status, "application/problem+json")
    response.headers.update(HEADERS.get(problem.status, {}))
    return response


def refused(refusal: refusals.Refusal) -> Response:
    status = STATUS[type(refusal)]
    detail = f"Act {refusal.act}: {refusal.detail}" if refusal.act else refusal.detail
    more = refusal.errors or None, refusal.choices or None, refusal.act
    return _reply(Problem("about:blank", HTTPStatus(status).phrase, status, refusal.code, detail, *more))


def failed(error: HTTPException) -> Response:
    status = HTTPStatus(error.code or 500)
    code = status.phrase.lower().replace(" ", "_")
    response = _reply(
        Problem("about:blank", status.phrase, status.value, code, error.description or status.description)
    )
    response.headers.update([header for header in error.get_headers() if header[0] == "Allow"])
    return response


def answer_errors(app: Flask) -> None:
    app.register_error_handler(refusals.Refusal, refused)
    app.register_error_handler(HTTPException, failed)
