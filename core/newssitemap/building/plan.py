"""Which entries go into which file."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from newssitemap.building.edition import Edition
from newssitemap.building.entry import Entry, Label
from newssitemap.building.verdicts import Verdict, could_stand_in, label_of_expired

MAX_SLUG_LENGTH = 40


def plan(verdicts: Sequence[Verdict], lead: Edition) -> dict[str, list[Entry]]:
    """The entries of each label, or of the whole site, by that group's part of a file name."""
    by_label = lead.settings.split_by_label or lead.dialect.one_label_a_file
    listed = [verdict.entry for verdict in verdicts if verdict.entry]
    groups: dict[Label | None, list[Entry]] = defaultdict(list)
    for entry in sorted(listed, key=lambda entry: (-entry.instant, entry.loc)):
        groups[entry.label if by_label else None].append(entry)

    if by_label or not listed:
        taken = {entry.loc for entry in listed}
        for label, archive in _archive(verdicts, by_label).items():
            if label not in groups:
                # Search Console reports an empty file as an error.
                url = next((url for url in _stand_ins(archive, lead) if url not in taken), None)
                if url:
                    groups[label].append(Entry(url))
                    taken.add(url)
    named = {_slug(label) if label else "": entries for label, entries in groups.items()}
    return dict(sorted(named.items())) or {"": [Entry(_home_page(lead))]}


def _archive(verdicts: Sequence[Verdict], by_label: bool) -> dict[Label | None, list[Verdict]]:
    """Expired articles, newest first."""
    expired = [each for each in verdicts if each.row.status == "expired" and each.row.date]
    expired.sort(key=lambda each: (-(each.row.instant or 0), each.row.url or ""))
    if not by_label:
        return {None: expired}
    archive: dict[Label | None, list[Verdict]] = defaultdict(list)
    for verdict in expired:
        if label := label_of_expired(verdict):
            archive[label].append(verdict)
    return archive


def _stand_ins(archive: list[Verdict], lead: Edition) -> Iterator[str]:
    yield from (each.row.url for each in archive if each.row.url and could_stand_in(each))
    yield _home_page(lead)


def _home_page(lead: Edition) -> str:
    """That of the sitemap's own directory if it has one, since that is all it may cover."""
    beside_sitemap = (lead.site.output / lead.settings.filename).with_name("index.html")
    return lead.scope if beside_sitemap.is_file() else lead.url


def _slug(label: Label) -> str:
    ascii_name = unicodedata.normalize("NFKD", label.name).encode("ascii", "ignore").decode()
    words = re.findall("[a-z0-9]+", ascii_name.lower()[:MAX_SLUG_LENGTH])
    # Names that differ only outside ASCII still need a file each.
    digest = hashlib.sha256(label.name.encode()).hexdigest()[:8]
    kind = [label.language, label.access.lower(), "press" if label.press_release else ""]
    return "-".join(filter(None, [*words, digest, *kind]))
