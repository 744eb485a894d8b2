"""An arc's audit as a page, where every figure leads to the lines behind it."""

from collections import Counter
from typing import Annotated

from flask import Response
from msgspec import Meta

from api.pages.chart import chart
from api.pages.page import asked, blueprint, render
from api.pages.sitting import Sitting
from ledger.fields import Seq
from ledger.record import Record
from projections.audit import Line
from projections.audit import audit as audited

ROWS_A_PAGE = 100


class Focus(Record):
    """Which lines to list, and which page of them and of the findings."""

    arc: Seq | None = None
    player: str | None = None
    session: Annotated[int, Meta(ge=0)] | None = None  # 0: outside any session
    kind: str | None = None
    lines: Seq = 1
    findings: Seq = 1

    def takes(self, line: Line) -> bool:
        kinds = (None, line.kind, "overflow" if line.overflow else None)
        return self.player in (None, line.player) and self.session in (None, line.session or 0) and self.kind in kinds


@blueprint.get("/c/<campaign>/audit")
def audit(campaign: str) -> Response:
    here, focus = Sitting(campaign), asked(Focus)
    report = audited(here.book, focus.arc or here.table["arc"]["number"])
    grid: dict[int, Counter[str]] = {}
    for line in report.lines:
        grid.setdefault(line.session or 0, Counter())[line.player] += line.change
    return render(
        "audit",
        here=here,
        audit=report,
        focus=focus,
        chart=chart(report),
        grid=sorted(grid.items()),
        lines=[line for line in reversed(report.lines) if focus.takes(line)],
        rows=ROWS_A_PAGE,
    )
