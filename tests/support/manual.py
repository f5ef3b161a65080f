"""The manual's code blocks and tables. Run as a script, it prints a page's shell commands."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def text(page, heading=None):
    whole = (ROOT / page).read_text("utf-8")
    return whole.split(f"\n## {heading}\n")[1].split("\n## ")[0] if heading else whole


def blocks(language, page, heading=None):
    return re.findall(rf"^```{language}\n(.*?)^```", text(page, heading), re.M | re.S)


def table(page, heading=None):
    """Each name in the first column, with the other cells of its row."""
    rows = (line.split("|")[1:-1] for line in text(page, heading).splitlines() if line[:3] == "| `")
    return {name: [cell.strip() for cell in rest] for first, *rest in rows for name in names(first)}


def names(cell):
    return re.findall("`(.+?)`", cell)


if __name__ == "__main__":
    print(*blocks("sh", sys.argv[1]))
