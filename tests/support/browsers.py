"""Real browsers, headless, that make no request of their own."""

import os
import shutil

import pytest

QUIET_CHROMIUM = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage"
)


def _program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        # CI installs them all, so there a skip would hide a fault.
        (pytest.fail if os.environ.get("BROWSERS_REQUIRED") else pytest.skip)(
            f"no {names[0]} on PATH"
        )
    return found


def start(name):
    webdriver = pytest.importorskip("selenium.webdriver")
    if name == "chromium":
        options = webdriver.ChromeOptions()
        options.binary_location = _program("chromium", "chromium-browser")
        for flag in QUIET_CHROMIUM.split() + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        return webdriver.Chrome(options, webdriver.ChromeService(_program("chromedriver")))
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))
