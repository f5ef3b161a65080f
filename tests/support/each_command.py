"""A script: run each command of the `newssitemap` on PATH once, in an empty working folder."""

import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

from server import serving

KEY = "0123-4567-89ab"


def run(line):
    subprocess.run(["newssitemap", *line.split()], check=True)


with serving() as live:
    site = Path("site")
    site.mkdir()
    (site / "merger.html").write_text(
        '<html lang="en"><title>Ferry lines agree to merge</title>'
        f'<meta name="news_date" content="{(datetime.now(UTC) - timedelta(hours=1)).isoformat()}">'
    )
    Path("newssitemap.toml").write_text(f'indexnow_key = "{KEY}"\nstructured_data = true\n')
    run(f"build site --strict --site-url {live.url} --publication-name Gazette")
    run(f"check site --markup --against {live.url}/news-sitemap.xml")
    run("explain --html report.html")
    run("refresh site")
    live.routes = {f"/{file.name}": file.read_text() for file in site.iterdir()}
    run(f"notify {live.url}/news-sitemap.xml --key {KEY} --endpoint {live.url}/in")
    assert live.posted == [["/merger.html"]]
