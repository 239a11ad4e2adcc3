"""Uses the web page as a person would. `.ci/run page` installs what this needs, and runs it."""

import re
import tempfile
import unittest
from pathlib import Path

from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from browser import (DESKTOP, PHONE, Browser, write_made_up_pages, write_page_of_all_devices,
                     write_real_page)

BETA = '[id="defect/zero-beta"]'
browser = None


def setUpModule():
    global browser
    scratch = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(scratch.cleanup)
    write_made_up_pages(Path(scratch.name))
    browser = Browser(Path(scratch.name))
    unittest.addModuleCleanup(browser.driver.quit)


def matching():
    return int(browser.find("#count").text.split()[0])


def choose(name, value):
    Select(browser.find(f"select[name={name}]")).select_by_value(value)


def cells(label):
    return [" ".join(cell.text.split())
            for cell in browser.find_all(f'.grid a[aria-label^="{label}."]')]


class PageTest(unittest.TestCase):
    def tearDown(self):
        self.assertEqual(browser.complaints(), [])

    def assert_seen(self, element):
        self.assertTrue(browser.sees(element), f"out of view or covered: {element.text[:80]}")


class Keyboard(PageTest):
    def test_tab_selects_a_command_and_control_c_copies_it(self):
        browser.open("run")
        browser.tab_to(".command pre")
        browser.press("c", holding=Keys.CONTROL)
        self.assertEqual(
            browser.pasted().strip(),
            "clblast-conform replay 'sgemm m=65 n=65 k=3' --binding direct --device 0:1")

    def test_the_button_copies_the_command_of_a_listed_test(self):
        for without_tls in False, True:
            browser.open("run", f"#tests?state=failed&binding={'jni' if without_tls else ''}")
            if without_tls:
                browser.script("delete Navigator.prototype.clipboard")
            browser.tab_to("#list summary")
            browser.press(Keys.ENTER)
            browser.script("document.activeElement.nextSibling.firstChild.append(arguments[0])",
                           f" # {without_tls}")
            button = browser.tab_to(".command button")
            browser.press(Keys.ENTER)
            browser.wait_for(lambda: button.text == "Copied")
            self.assertEqual(browser.pasted().strip(),
                             "clblast-conform replay 'daxpy n=9 x_offset=3' --binding direct "
                             f"--device 0:0 # {without_tls}")

    def test_the_bar_never_hides_the_focus(self):
        for size in DESKTOP, PHONE:
            browser.open("run", "#accuracy", size)
            for _ in range(30):
                browser.press(Keys.TAB, holding=Keys.SHIFT)
                self.assert_seen(browser.focused)
            self.assertEqual(browser.find("#filters").rect["y"], browser.script("return scrollY"))

    def test_focus_that_the_browser_leaves_under_the_bar_is_brought_out(self):
        browser.open("run", "#tests")
        entry = browser.tab_to("#list summary")
        browser.press(Keys.TAB)
        browser.script("scrollBy(0, arguments[0].getBoundingClientRect().top - 10)", entry)
        self.assertFalse(browser.sees(entry))
        browser.script("arguments[0].focus({ preventScroll: true })", entry)
        self.assert_seen(entry)

    def test_arrows_move_in_the_grid_and_enter_lists_a_cell(self):
        for grid, label, count, first in (
                ("#binding-grid", "amin jni. Passed: 13, Skipped: 2", 15, "api.jni.icamin"),
                ("#precision-grid", "amin D. Passed: 6", 6, "api.direct.idamin")):
            browser.open("run", "#routines", PHONE)
            self.assertEqual(len(browser.find_all(f'{grid} a[tabindex="0"]')), 1)
            browser.tab_to(f"{grid} a")
            browser.press(Keys.RIGHT, *[Keys.DOWN] * 31)
            for _ in range(30):
                browser.press(Keys.UP)
                self.assert_seen(browser.focused)
            self.assertEqual(browser.focused.get_attribute("aria-label"), label)
            browser.press(Keys.ENTER, Keys.TAB)
            self.assertEqual(matching(), count)
            self.assertIn(first, browser.focused.text)
            self.assert_seen(browser.focused)


class Links(PageTest):
    def test_the_link_of_a_finding_opens_it_even_in_a_folded_part(self):
        for anchor, title in (("#defect/zero-beta", "With beta 0"),
                              ("#defect/offset-wraps", "An offset that wraps")):
            browser.open("run", anchor)
            self.assertIn(title, browser.focused.text)
            self.assert_seen(browser.focused)
            self.assert_seen(browser.find(f'[id="{anchor[1:]}"] .command pre'))

    def test_a_regression_offers_a_link_that_opens_it(self):
        browser.open("changes")
        finding = browser.find_all(".finding")[2]
        finding.click()
        browser.link("Link to this finding", finding).click()
        browser.open("changes", browser.fragment)
        self.assertIn("A crash in gemm", browser.focused.text)
        self.assertIn("sgemm m=65", browser.tab_to(".command pre").text)

    def test_a_finding_leads_to_its_test_on_the_right_device(self):
        browser.open("run", "#defect/zero-beta")
        browser.find(f"{BETA} .members summary").click()
        browser.find(f'{BETA} a[href$=".direct.sgemv.aspect0@2"]').click()
        for reloaded in False, True:
            if reloaded:
                browser.open("run", browser.fragment)
            self.assertRegex(browser.focused.text, "numeric.direct.sgemv.aspect0.*Second Card")
            self.assert_seen(browser.focused)
        commands = [each.text for each in browser.find_all(".test[open] .failures .command pre")]
        self.assertEqual([re.search(r"\w+=0", each)[0] for each in commands], ["alpha=0", "beta=0"])
        browser.link("With beta 0", browser.find(".test[open]")).click()
        self.assert_seen(browser.find(f"{BETA} .title"))

    def test_a_link_opens_a_test_that_the_filters_leave_out(self):
        browser.open("run", "#test/numeric.jni.ztrsv.aspect1?routine=gemv")
        self.assertIn("numeric.jni.ztrsv.aspect1", browser.focused.text)
        self.assert_seen(browser.link("Link to this test", browser.find(".test[open]")))

    def test_a_link_to_what_is_not_there_says_so(self):
        browser.open("run", "#defect/none%such")
        self.assertIn("defect/none%such, which this report does not have", browser.focused.text)
        browser.open("run", "#?routine=nonesuch")
        self.assertEqual(matching(), 0)

    def test_section_links_keep_the_filters(self):
        browser.open("run", "#?routine=gemv&precision=S")
        for section in "Findings", "Routines", "Tests", "Accuracy", "Environment":
            link = browser.link(section, browser.find("nav"))
            href = link.get_dom_attribute("href")
            link.send_keys(Keys.ENTER)
            self.assertEqual(browser.fragment, href)
            self.assert_seen(browser.find(f"#{section.lower()} h2"))
        browser.open("run", browser.fragment)
        self.assertEqual(matching(), 12)

    def test_back_undoes_a_link(self):
        browser.open("run", "#routines?routine=gemv")
        browser.find("#precision-grid a").click()
        self.assertEqual(matching(), 6)
        browser.driver.back()
        browser.wait_for(lambda: matching() == 60)

    def test_a_finding_can_be_the_filter(self):
        browser.open("run", "#defect/zero-beta")
        browser.link("Show only its tests", browser.find(BETA)).click()
        self.assertEqual(matching(), 32)
        self.assertEqual({row.text for row in browser.find_all(".grid tbody th")}, {"gemv", "had"})

    def test_the_header_leads_to_the_skipped_tests(self):
        browser.open("run")
        browser.link("Skipped").click()
        browser.find("#list summary").click()
        self.assertIn("no half precision", browser.find(".test[open]").text)


class Narrowing(PageTest):
    def test_the_result_of_a_search_is_in_view(self):
        for size in DESKTOP, PHONE:
            for start in "#routines", "#tests", "#test/numeric.jni.zhad.aspect0@2":
                browser.open("run", start, size)
                browser.find("input[name=search]").click()
                browser.press("JNI xaxpy")
                self.assertEqual(matching(), 2)
                for entry in browser.find_all("#list summary"):
                    self.assert_seen(entry)

    def test_the_part_being_read_stays_in_view(self):
        for section, result in (("routines", ".grid a"), ("tests", "#list summary"),
                                ("accuracy", "#plot svg")):
            browser.open("run", f"#{section}")
            choose("routine", "gemm")
            self.assert_seen(browser.find(result))
            browser.find("#clear").click()
            self.assert_seen(browser.find(result))

    def test_a_large_report_is_listed_in_parts(self):
        browser.open("large", "#tests")
        self.assertGreater(matching(), 20000)
        self.assertEqual(len(browser.find_all(".test")), 50)
        browser.find("#more").click()
        self.assertEqual(len(browser.find_all(".test")), 550)
        choose("state", "error")
        self.assertEqual(matching(), 1)
        self.assert_seen(browser.find("#list summary"))


class Bindings(PageTest):
    def test_a_cell_has_the_gravest_result_and_its_share(self):
        browser.open("run")
        self.assertEqual(cells("gemm direct"), ["✓ 13/15", "! 1/15"])
        self.assertEqual(cells("gemm jni"), ["✓ 13/15", "✓ 13/15"])
        self.assertIn("jni: JOCLBlast", browser.find("#binding-key").text)
        browser.open("changes")
        self.assertEqual(cells("axpy jni"), ["✗ 1/15", "✗ 1/15"])

    def test_no_test_differs_from_skipped_and_from_filtered_out(self):
        def row_of_had():
            return [" ".join(cell.text.split()) for cell in
                    browser.find_all("#binding-grid table:last-child tbody td")]
        browser.open("bindings")
        self.assertEqual(row_of_had(), ["✓ 3", "– 3", "·", "✓ 3", "✓ 3"])
        choose("state", "skipped")
        self.assertEqual(len(browser.find_all("#binding-grid tbody tr")), 3)
        self.assertEqual(row_of_had(), ["", "– 3", "·", "", ""])

    def test_the_filter_offers_each_binding_and_narrows_both_grids(self):
        browser.open("bindings", "#routines")
        self.assertEqual([each.text for each in browser.find_all("[name=binding] option")],
                         ["All", "direct", "jni", "extra1", "extra2", "extra3"])
        self.assertEqual(cells("axpy D"), ["✗"])
        choose("binding", "extra1")
        self.assertEqual(matching(), 122)
        self.assertEqual(cells("axpy D") + cells("axpy direct"), [])
        self.assertEqual(cells("axpy S") + cells("axpy extra1"), ["✓", "✓ 2"])

    def test_the_header_leads_to_the_tests_of_an_absent_binding(self):
        browser.open("bindings")
        browser.link("through JOCLBlast").click()
        self.assertEqual(matching(), 125)


class Appearance(PageTest):
    def test_only_a_routine_that_computed_right_gets_a_tick(self):
        browser.open("run")
        self.assertEqual(cells("copy S"), ["✓", "✓"])
        self.assertEqual(cells("rotg S"), ["○", "○"])
        self.assertEqual(cells("copy H"), ["–", "–"])
        self.assertEqual(cells("gemm S"), ["✓", "!"])
        browser.open("changes")
        self.assertEqual(cells("rotg S"), ["○", "○"])
        self.assertEqual(cells("copy H"), ["–", "–"])
        self.assertEqual(cells("gemm S"), ["=", "✗"])

    def test_the_legend_explains_every_sign(self):
        for page in "run", "changes":
            browser.open(page)
            used = browser.script(
                "return [...document.querySelectorAll('.grid a')].map((a) => a.firstChild.data)")
            self.assertEqual({each.text for each in browser.find_all("#legend .mark")},
                             {*used, "·"})
        self.assertIn("Z: complex double", browser.find("#routines").text)

    def test_the_plot_has_a_letter_for_each_precision_with_an_error(self):
        browser.open("run", "#accuracy")
        self.assertEqual(sorted(each.text for each in browser.find_all("#plot .point")),
                         list("CDSZ"))

    def test_nothing_is_cut_on_a_phone(self):
        for page in "run", "changes", "bindings", "markup":
            browser.open(page, size=PHONE)
            for unfold in False, True:
                cut = browser.script("""
                    for (const fold of document.querySelectorAll("details"))
                      fold.open ||= arguments[0];
                    const boxes = "html, header, summary, pre, .tables, .grid a";
                    return [...document.querySelectorAll(boxes)]
                      .filter((node) => node.scrollWidth > node.clientWidth)
                      .map((node) => node.textContent.slice(0, 80));""", unfold)
                self.assertEqual(cut, [])

    def test_a_phone_has_the_filters_behind_a_button(self):
        browser.open("run", "#tests", PHONE)
        self.assertLess(browser.find("#filters").rect["height"], PHONE[1] / 5)
        browser.find("#toggle").click()
        choose("state", "error")
        self.assert_seen(browser.find("#list summary"))

    def test_text_has_contrast_in_light_and_dark(self):
        for scheme in "light", "dark":
            browser.open("run", scheme=scheme)
            self.assertGreaterEqual(browser.least_contrast(), 4.5)
            paper = browser.find("body").value_of_css_property("background-color")
            self.assertEqual(paper.startswith("rgba(255"), scheme == "light")

    def test_outside_text_stays_text_and_its_links_work(self):
        browser.open("markup")
        browser.find(".members summary").click()
        browser.find(".members a").click()
        browser.open("markup", browser.fragment)
        self.assertIn("saxpy.fails</script><img src=x", browser.focused.text)
        browser.find('.test[open] a[href^="#defect/"]').click()
        self.assertIn("Workaround: text</script>", browser.focused.text)
        self.assertEqual(browser.find_all("img"), [])
        self.assertEqual(browser.script("return performance.getEntriesByType('resource')"), [])


class RealRun(PageTest):
    def test_a_regression_and_a_crash_on_two_devices(self):
        write_real_page(browser.folder)
        browser.open("real")
        self.assertIn("REGRESSED: 4 tests", browser.find("h1").text)
        self.assertEqual(cells("scal S") + cells("scal D"), ["✗"] * 4)
        titles = [each.text for each in browser.find_all(".finding[id^=finding] > summary")]
        for wanted in (r"(?s)crash.*dscal · on 0:0", r"(?s)crash.*dscal · on 0:1",
                       r"(?s)Xscal.*sscal · on 0:0", r"(?s)Xscal.*sscal · on 0:1"):
            self.assertTrue(any(re.search(wanted, title) for title in titles), titles)
        browser.tab_to(".command pre")
        browser.press("c", holding=Keys.CONTROL)
        self.assertRegex(browser.pasted(), r"replay 'dscal .*x_offset=.*faulty_clblast")

    def test_the_table_of_all_devices_is_searched_and_leads_to_a_command(self):
        write_page_of_all_devices(browser.folder)
        for size in DESKTOP, PHONE:
            browser.open("devices", size=size)
            browser.tab_to("#device-search input")
            browser.press("SSYRK")
            self.assertEqual(browser.find("#device-search output").text, "1 of 2 devices")
            rows = [row.text for row in browser.find_all("#matrix tbody tr") if row.is_displayed()]
            self.assertEqual(rows, ["Acme Anvil <b> S"])
            browser.link("Anvil", browser.find("#matrix")).click()
            browser.wait_for(lambda: browser.find_all("#devices > [open]"))
            browser.tab_to(".command pre")
            browser.press("c", holding=Keys.CONTROL)
            self.assertIn("--as-device 'Acme Anvil <b>'", browser.pasted())
            self.assertGreaterEqual(browser.least_contrast(), 4.5)


if __name__ == "__main__":
    unittest.main(verbosity=2)
