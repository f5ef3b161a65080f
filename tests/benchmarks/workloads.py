"""The sites that the benchmark builds. All text is generated."""

import shutil
import subprocess
from datetime import UTC, datetime, timedelta

NOW = datetime(2026, 3, 10, 12, tzinfo=UTC)
URL = "https://news.example"
BODY = "\n\n".join(["The harbour board met again, and agreed to meet once more. " * 8] * 6)


def front_matter(number, fresh):
    age = timedelta(minutes=number % 2800) if number < fresh else timedelta(days=3, hours=number)
    return {
        "title": f"Harbour board meets for time number {number}",
        "date": f"{NOW - age:%Y-%m-%d %H:%M:%S}",
        # A build reads each spelling once, so they must not all be alike.
        "keywords": f"harbour, board {number % 101}, meeting {number % 103}",
        "tickers": f"NYSE:AAA, NASDAQ:B{number % 100}",
        "geo_locations": f"Pier {number % 100}, Kent, United Kingdom",
    }


def write_articles(folder, count, fresh):
    folder.mkdir(parents=True)
    for number in range(count):
        header = "".join(f"{key}: {value}\n" for key, value in front_matter(number, fresh).items())
        (folder / f"story-{number}.md").write_text(f"---\n{header}---\n\n{BODY}\n")


def pelican_site(folder, count, fresh, more=""):
    write_articles(folder / "content", count, fresh)
    (folder / "pelicanconf.py").write_text(
        f"SITEURL = {URL!r}\nTIMEZONE = 'Europe/Paris'\nPATH = 'content'\nAUTHOR = 'Desk'\n"
        "PLUGINS = ['pelican_newssitemap', 'sitemap']\nFEED_ALL_ATOM = CATEGORY_FEED_ATOM = None\n"
        "AUTHOR_FEED_ATOM = AUTHOR_FEED_RSS = TRANSLATION_FEED_ATOM = None\n" + more
    )


def mkdocs_site(folder, count, fresh):
    write_articles(folder / "docs/blog/posts", count, fresh)
    (folder / "docs/index.md").write_text("# Home\n")
    (folder / "mkdocs.yml").write_text(
        f"site_name: News\nsite_url: {URL}\ntheme: material\nplugins:\n  - blog\n  - newssitemap\n"
        "  - rss:\n      use_git: false\n      match_path: blog/posts/.*\n"
        "      date_from_meta: {as_creation: date}\n"
    )


def plain_articles(output, count, fresh, kilobytes=0):
    """Records for the core alone, with a page for each fresh one."""
    from newssitemap import Article

    output.mkdir(exist_ok=True)
    articles = []
    for number in range(count):
        page = f"story-{number}.html"
        if number < fresh and not (output / page).exists():
            (output / page).write_text(
                '<!doctype html><html><head><meta charset="utf-8"><title>Story</title>'
                f'<link rel="canonical" href="{URL}/{page}"></head>'
                f"<body>{'x' * 1024 * kilobytes}</body></html>"
            )
        meta = front_matter(number, fresh)
        articles.append(Article(source=f"story-{number}.md", url=page, page=page, meta=meta))
    return articles


def hugo_feeds(site, count, fresh):
    """One of all posts, and one for each of a tenth as many tags. A post has three tags."""

    def write(path, numbers):
        items = "".join(
            f"<item><title>{meta['title']}</title><link>{link}</link>"
            f"<pubDate>{datetime.fromisoformat(meta['date']):%a, %d %b %Y %T} +0000</pubDate>"
            f"<guid>{link}</guid><description>{BODY[:400]}</description></item>\n"
            for number in numbers
            for meta, link in [(front_matter(number, fresh), f"{URL}/blog/story-{number}/")]
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        channel = f"<channel><title>News</title><link>{URL}/</link>{items}</channel>"
        path.write_text(f'<?xml version="1.0"?><rss version="2.0">{channel}</rss>')

    write(site / "index.xml", range(count))
    tags = count // 10
    for tag in range(tags):
        numbers = (each for first in range(3) for each in range((tag + first) % tags, count, tags))
        write(site / f"tags/tag-{tag}/index.xml", numbers)


def zensical_pages(folder, count, fresh):
    """Copies of a post that the real Zensical built, each with its own address, title and date."""
    source = folder / "source"
    write_articles(source / "docs/blog/posts", 1, 1)
    (source / "docs/index.md").write_text("# Home\n")
    (source / "mkdocs.yml").write_text(
        f"site_name: News\nsite_url: {URL}\nplugins: [{{blog: {{post_url_format: '{{file}}'}}}}]\n"
    )
    subprocess.run(["zensical", "build"], cwd=source, check=True, capture_output=True)
    post, first = (source / "site/blog/story-0/index.html").read_text(), front_matter(0, 1)
    site = folder / f"site-{count}"
    for number in range(count):
        page, own = post.replace("story-0", f"story-{number}"), front_matter(number, fresh)
        for key in ("title", "date"):
            page = page.replace(first[key], own[key])
        (site / f"blog/story-{number}").mkdir(parents=True)
        (site / f"blog/story-{number}/index.html").write_text(page)
    shutil.copy(source / "site/index.html", site)
    hugo_feeds(site, count, fresh)
    return len(post)


def stories_with_covers(folder, host, count):
    """Each story has a folder of its own with a cover.jpg. All covers are of one size."""
    more = (
        "import os\nNEWS_SITEMAP_EMBARGO = os.environ['EMBARGO']\nUSE_FOLDER_AS_CATEGORY = False\n"
        "PLUGINS, STATIC_PATHS = ['pelican_newssitemap'], ['.']\n"
    )
    pelican_site(folder, 0, 0, more)
    config = f"site_name: News\nsite_url: {URL}\ndocs_dir: content\nsite_dir: output\n"
    config += "theme: material\nplugins: [search, blog, newssitemap: {embargo: !ENV EMBARGO}]\n"
    (folder / "mkdocs.yml").write_text(config)
    if host == "mkdocs":  # else two builds at once would both make it
        (folder / "content/blog").mkdir()
        (folder / "content/blog/index.md").write_text("# Blog\n")
    for number in range(count):
        write_story_with_cover(folder, host, number, front_matter(number, 50)["date"])


def write_story_with_cover(folder, host, number, date):
    story = folder / f"content/blog/posts/story-{number}"
    story.mkdir(parents=True, exist_ok=True)
    meta = front_matter(number, 50) | {"date": date}
    header = "".join(f"{key}: {value}\n" for key, value in meta.items())
    cover = f"![Cover]({'{attach}' if host == 'pelican' else ''}cover.jpg)"
    (story / "index.md").write_text(f"---\n{header}---\n\n{cover} Meeting {number}. {BODY}\n")
    (story / "cover.jpg").write_bytes(b"\xff\xd8\xff\xe0\0" + b"%020d" % number * 1000)
