"""Checking any record, and for an adventure its deal too."""

from pigpig.engine import BadInput
from pigpig.messages import _, paragraph
from pigpig.record.format import AdventureClaim, AnyClaim
from pigpig.record.verify import Verdict, verify
from pigpig.table.adventure import dealing


def verify_dealt(claim: AnyClaim, seen: str | None = None) -> Verdict:
    """As `verify`; and a run's monsters and offers must be those that its secret fixed."""
    verdict = verify(claim, seen)
    if not verdict.ok or not isinstance(claim, AdventureClaim):
        return verdict
    try:
        checked = dealing.check(claim.replay())
    except BadInput as error:
        return Verdict(False, error.message)
    dealt = _("The monsters' dice and the offers are those promised.")
    unknown = _("Not all of the monsters' dice and the offers can be checked.")
    return verdict._replace(message=paragraph(verdict.message, dealt if checked else unknown))
