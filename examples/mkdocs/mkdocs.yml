site_name: Example Ferries
site_url: https://gazette.example/

theme:
  name: material

nav:
  - index.md
  - press/index.md

plugins:
  - search
  - blog:
      blog_dir: press
      post_url_format: "{file}" # so that a corrected headline or date keeps its address
      draft_if_future_date: true # a release that is dated ahead gets no page until then
  - newssitemap:
      include: press/posts/
      defaults:
        "press/posts/**": {genres: PressRelease}
      # Each release's page tells Google its headline, date and picture, or that it is retracted.
      structured_data: true
      robots_meta: true
      # If a page would still come out before its date, --strict stops the build.
      early_minutes: 0
      finding_levels: {future-date: warning}
