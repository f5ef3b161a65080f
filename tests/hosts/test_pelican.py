"""How the plugin takes part in a Pelican run, beside other plugins."""

import re

import pytest

pytestmark = pytest.mark.pelican


@pytest.mark.parametrize("plugins", [..., ["newssitemap"], ["newssitemap", "pelican_newssitemap"]])
def test_it_is_found_by_discovery_and_by_its_short_name_and_runs_once(pelican, plugins):
    pelican.config["PLUGINS"] = plugins
    pelican.articles({"a": "tickers: X"})
    assert pelican.build().codes == ["bad-ticker"]
    assert list(pelican.entries()) == ["a/"]


def test_pelican_sitemap_does_not_list_our_file(pelican):
    pelican.config["PLUGINS"] = ["pelican_newssitemap", "sitemap"]
    pelican.articles({"a": ""})
    pelican.build()
    assert list(pelican.entries()) == ["a/"]
    assert "news-sitemap" not in (pelican.output / "sitemap.xml").read_text()


def test_a_wrapped_warning_starts_no_line_with_a_ci_command(pelican):
    pelican.environment["COLUMNS"] = "60"
    pelican.articles({"a": f"news_language: {'::error::x ' * 10}"})
    log = pelican.build().log
    assert "error" in log
    assert not re.search(r"(?m)^\s*::", log)


def test_a_linked_robots_txt_is_replaced_and_its_source_left_alone(pelican):
    pelican.config |= {"STATIC_CREATE_LINKS": True, "STATIC_CHECK_IF_MODIFIED": True}
    pelican.write({"content/robots.txt": "Allow: /"})
    pelican.articles({"a": ""})
    pelican.build()
    pelican.build()
    assert (pelican.output / "robots.txt").read_text().count("Sitemap:") == 1
    assert (pelican.folder / "content/robots.txt").read_text() == "Allow: /"


def test_another_plugins_article_generator_adds_its_articles_and_repeats_none(pelican):
    plugin = """
from pelican import signals
from pelican.generators import ArticlesGenerator

class Notes(ArticlesGenerator):
    def get_files(self, *args, extensions=None, **kwargs):
        return {"a.md", "notes/n.md"} if extensions is None else set()
    def _update_context(self, items): pass
    def generate_feeds(self, writer): pass
    def generate_pages(self, writer):
        self.articles = [each for each in self.articles if each.slug == "n"]
        self.generate_articles(writer.write_file)

def generators(site): return Notes
def register(): signals.get_generators.connect(generators)
"""
    pelican.write({"plugins/notes.py": plugin})
    pelican.config |= {"PLUGIN_PATHS": ["plugins"], "PLUGINS": ["pelican_newssitemap", "notes"]}
    pelican.config["ARTICLE_EXCLUDES"] = ["notes"]
    pelican.articles({"a": "", "notes/n": ""})
    built = pelican.build()
    assert built.status == 0
    assert built.codes == []
    assert list(pelican.entries()) == ["a/", "n/"]


def test_a_run_after_one_that_failed_is_no_subsite_and_the_settings_stay_the_users(pelican):
    program = """
import pelican
site = pelican.Pelican(pelican.read_settings("pelicanconf.py"))
names = set(site.settings)
def fail(_): raise KeyError
with pelican.signals.get_writer.connected_to(fail):
    try: site.run()
    except KeyError: assert set(site.settings) == names
site.run()
"""
    pelican.config["I18N_SUBSITES"] = {"en": {}}
    pelican.articles({"a": ""})
    process = pelican.start("-c", program)
    process.communicate(timeout=120)
    assert process.returncode == 0
    assert list(pelican.entries()) == ["a/"]


def test_a_pattern_for_file_names_may_be_compiled(pelican):
    plugin = (
        "import re\nfrom pelican import signals\n"
        "def compile_it(site):\n"
        "    site.settings['FILENAME_METADATA'] = re.compile(site.settings['FILENAME_METADATA'])\n"
        "def register():\n    signals.initialized.connect(compile_it)"
    )
    pelican.write({"compiled.py": plugin, "content/2026-03-10-a.md": "Title: Pier opens\n\nText."})
    pelican.config |= {"PLUGIN_PATHS": ["."], "PLUGINS": ["compiled", "pelican_newssitemap"]}
    assert pelican.build().codes == []
    assert [each["title"] for each in pelican.entries().values()] == ["Pier opens"]


def test_a_generator_that_a_plugin_makes_for_itself_is_not_taken_for_pelicans(pelican):
    plugin = (
        "from pelican import signals\nfrom pelican.generators import ArticlesGenerator\n"
        "def make(site):\n"
        "    context = {'generated_content': {}, 'static_content': {}}\n"
        "    ArticlesGenerator(context, site.settings, site.path, site.theme, 'elsewhere')\n"
        "def register():\n    signals.get_generators.connect(make)"
    )
    pelican.write({"own.py": plugin})
    pelican.config |= {"PLUGIN_PATHS": ["."], "PLUGINS": ["pelican_newssitemap", "own"]}
    pelican.articles({"a": ""})
    assert "1 article listed" in pelican.build().log
    assert list(pelican.entries()) == ["a/"]
