import pytest


@pytest.fixture
def traces():
    """Where a word stands in a build's output or log."""

    def traces(host, built, word="takeover"):
        paths = list(host.output.rglob("*"))
        in_names = [path for path in paths if word in path.name.lower()]
        files = filter(lambda path: path.is_file(), paths)
        in_bytes = [path for path in files if word.encode() in path.read_bytes().lower()]
        in_log = [line for line in built.log.splitlines() if word in line.lower()]
        return [str(path.relative_to(host.output)) for path in in_names + in_bytes] + in_log

    return traces
