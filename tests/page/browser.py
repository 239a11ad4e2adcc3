"""The pages under test, and a headless Chromium that is driven by real key presses and clicks."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

BUILD = Path(os.environ.get("CONFORM_BUILD", Path(__file__).parents[2] / "build")).resolve()
CLBLAST = re.search(r"(?m)^CONFORM_CLBLAST_LIBRARY:\w+=(.*)$",
                    (BUILD / "CMakeCache.txt").read_text())[1]
FAULTY = BUILD / "tests/page/libpage_faulty_clblast.so"
NAMED_BLAS = BUILD / "tests/host/libnamed_blas.so"
STORED = Path(__file__).parents[1] / "reports"
DESKTOP = (1280, 720)
WIDE = (1920, 1080)
PHONE = (375, 667)
MOST_TABS = 80
PATIENCE_SECONDS = 60


def conform(folder, status, *arguments, **environment):
    done = subprocess.run([BUILD / "clblast-conform", *arguments], cwd=folder, text=True,
                          capture_output=True, env=os.environ | environment)
    assert done.returncode == status, done.stdout + done.stderr


def write_made_up_pages(folder):
    subprocess.run([BUILD / "tests/page/write_made_up"], cwd=folder, check=True)
    for name, status in (("run", 1), ("large", 1), ("bindings", 1), ("markup", 1), ("new", 1),
                         ("speed", 1), ("sweep", 0)):
        conform(folder, status, "merge", f"{name}.xml", "--junit", "/dev/null",
                "--html", f"{name}.html")
    for old, new, page in (("baseline", "run", "changes"), ("old", "new", "update"),
                           ("old-sweep", "sweep", "sweeps")):
        conform(folder, 1, "compare", f"{old}.xml", f"{new}.xml", "--html", f"{page}.html")


def write_watched_page(folder, task, status, *arguments):
    conform(folder, status, "watch", "--html", f"{task}.html", "--",
            BUILD / "tests/watch/application", task, *arguments)


def pocl_twice(folder):
    """The variables with which the machine has two devices, both PoCL's."""
    vendors = folder / "vendors"
    vendors.mkdir(exist_ok=True)
    for driver in Path("/etc/OpenCL/vendors").glob("pocl*.icd"):
        shutil.copy(driver, vendors)
    return {"POCL_DEVICES": "pthread pthread", "OCL_ICD_VENDORS": str(vendors)}


def shell(folder, command, **environment):
    return subprocess.run(command, shell=True, cwd=folder, text=True, capture_output=True,
                          env=os.environ | environment)


def write_real_page(folder):
    """A run of a faulty library on two of PoCL's devices, compared with one of the real library."""
    run = ["run", "--device", "all", "--binding", "direct", "--jobs", "1", "--fast-compile",
           "--tier", "standard",
           "--test", "numeric.direct.sscal.offsets,numeric.direct.dscal.offsets"]
    devices = pocl_twice(folder)
    conform(folder, 0, *run, "--junit", "good.xml", **devices)
    conform(folder, 1, *run, "--clblast", FAULTY,
            "--baseline", "good.xml", "--html", "real.html", **devices)


def write_page_of_all_devices(folder):
    """Of a made-up database, in which only the Anvil's parameters make SSYRK wrong."""
    names = "GEMMK KREG KWG KWI MDIMA MDIMC MWG NDIMB NDIMC NWG SA SB STRM STRN VWM VWN".split()
    header = folder / "tree/src/database/kernels/xgemm/xgemm_32.hpp"
    header.parent.mkdir(parents=True)
    header.write_text('"Xgemm", Precision::kSingle, {' + ", ".join(names) + """}, {
        kDeviceTypeGPU, "Acme", { "default", {
        Name{"Anvil <b>"}, Params{1, 2, 1, 1, 4, 4, 8, 4, 4, 8, 0, 0, 0, 0, 1, 1},
        Name{"Hammer"}, Params{0, 1, 16, 2, 8, 8, 16, 8, 8, 16, 0, 0, 0, 0, 1, 1}""")
    conform(folder, 0, "run", "--as-device", "all", "--tuning", "tree", "--routine", "ssyrk",
            "--jobs", "1", "--html", "devices.html")


def luminance(colour):
    channels = [int(each) / 255 for each in re.findall(r"\d+", colour)]
    linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4
              for each in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


class Browser:
    def __init__(self, folder):
        options = webdriver.ChromeOptions()
        for flag in ("--headless", "--disable-gpu", "--disable-smooth-scrolling",
                     "--disable-dev-shm-usage", "--disable-background-networking",
                     "--disable-component-update", f"--user-data-dir={folder}/profile"):
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.folder = folder
        self.driver = webdriver.Chrome(options=options,
                                       service=Service(shutil.which("chromedriver")))

    def open(self, page, fragment="", size=DESKTOP, scheme="light"):
        """Loads the page afresh, as a link from elsewhere does."""
        self.driver.get("about:blank")
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False})
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-color-scheme", "value": scheme}]})
        self.driver.get((self.folder / f"{page}.html").as_uri() + fragment)
        self.driver.execute_async_script("requestAnimationFrame(arguments[0])")

    def reload(self):
        self.driver.refresh()
        self.driver.execute_async_script("requestAnimationFrame(arguments[0])")

    def texts(self, selector):
        """Of the elements that are shown, with single spaces."""
        return self.script("""
            return [...document.querySelectorAll(arguments[0])]
              .filter((node) => node.checkVisibility())
              .map((node) => node.innerText.replace(/\\s+/g, " ").trim());""", selector)

    def script(self, code, *arguments):
        return self.driver.execute_script(code, *arguments)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def find_all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def link(self, text, within=None):
        return (within or self.driver).find_element(By.PARTIAL_LINK_TEXT, text)

    def press(self, *keys, holding=None):
        actions = ActionChains(self.driver, duration=0)
        if holding:
            actions.key_down(holding).send_keys(*keys).key_up(holding).perform()
        else:
            actions.send_keys(*keys).perform()

    @property
    def focused(self):
        return self.driver.switch_to.active_element

    @property
    def fragment(self):
        return self.script("return location.hash")

    def tab_to(self, selector, holding=None):
        for _ in range(MOST_TABS):
            self.press(Keys.TAB, holding=holding)
            if self.script("return document.activeElement.matches(arguments[0])", selector):
                return self.focused
        raise AssertionError(f"Tab does not reach {selector}")

    def sees(self, element):
        """Whether the top of the element is in the window, with nothing lying over it."""
        return self.script("""
            const box = arguments[0].getClientRects()[0];
            return arguments[0].contains(document.elementFromPoint(box.left + 4, box.top + 4));
            """, element)

    def pasted(self):
        """What Ctrl+V puts into a text field."""
        field = self.script("""
            const field = document.body.appendChild(document.createElement("textarea"));
            field.focus();
            return field;""")
        self.press("v", holding=Keys.CONTROL)
        return field.get_property("value")

    def complaints(self):
        """Errors of the script, and whatever the page's policy has blocked."""
        return [entry["message"] for entry in self.driver.get_log("browser")]

    def wait_for(self, condition):
        WebDriverWait(self.driver, PATIENCE_SECONDS, 0.05).until(lambda _: condition())

    def least_contrast(self):
        """Between any text outside the form's fields and what lies behind it, as WCAG 2 has it."""
        pairs = self.script("""
            const behind = (node) => {
              const colour = getComputedStyle(node).backgroundColor;
              return colour === "rgba(0, 0, 0, 0)" ? behind(node.parentNode) : colour;
            };
            const nodes = document.querySelectorAll("body :not(select *, svg *)");
            return [...new Set([...nodes].map(
              (node) => `${getComputedStyle(node).color};${behind(node)}`))];""")
        shades = [sorted(map(luminance, pair.split(";"))) for pair in pairs]
        return min((light + 0.05) / (dark + 0.05) for dark, light in shades)
