"""Firefox and WebKit, through Selenium: Playwright drives only its own builds of them."""

import contextlib
import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import visibility_of_element_located
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks.processes import free_port


def program(name):
    return shutil.which(name) or pytest.skip(f"No {name}: see docs/development.md.")


@contextlib.contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or program("firefox-esr")
    options.add_argument("--headless")
    service = webdriver.FirefoxService(program("geckodriver"), free_port())
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextlib.contextmanager
def webkit():
    driver_path = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1440x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(driver_path, free_port(), env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_round_and_its_shuffle_check(local_site, start):
    with start() as driver:

        def find(selector):
            """Once it can be seen."""
            wait = WebDriverWait(driver, 30, poll_frequency=0.1)
            return wait.until(visibility_of_element_located((By.CSS_SELECTOR, selector)))

        def ready(ids):
            return find(f"#felt:not(.dealing, [data-old]) :is({ids}):not([aria-disabled])")

        def press(button):
            driver.execute_script("document.getElementById('felt').dataset.old = ''")
            button.click()

        driver.set_window_size(1280, 900)
        for table in ("classic", "casino"):
            driver.get(f"{local_site.url}/table/{table}/")
            find("#felt[data-step='0'] #fair")
            press(ready("#deal"))
            while (button := ready("#deal, #stay, #decline")).get_attribute("id") != "deal":
                press(button)
            assert find("#reason").text
            assert not driver.find_element(By.ID, "fairness").is_displayed()
            ready("#fair").click()
            if table == "casino":
                press(find("#fairness:not([data-early]) [formaction$='/new-shoe/']"))
                ready("#fair").click()
            find("#fair .mark.pass")
            find("#fairness:not([data-early]) #see-check").click()
            assert find("#verdict[class]").text == "This round was dealt fairly"
