"""Uses the web page as a person would. `.ci/run page` installs what this needs, and runs it."""

import hashlib
import re
import tempfile
import unittest
from pathlib import Path

from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from browser import (CLBLAST, DESKTOP, FAULTY, NAMED_BLAS, PHONE, STORED, WIDE, Browser, conform,
                     pocl_twice, shell, write_made_up_pages, write_page_of_all_devices,
                     write_real_page, write_watched_page)

BETA = '[id="defect/zero-beta"]'
KINDS = "run", "changes", "update", "sweep", "sweeps", "speed", "misuses"
browser = None


def setUpModule():
    global browser
    scratch = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(scratch.cleanup)
    write_made_up_pages(Path(scratch.name))
    write_watched_page(Path(scratch.name), "misuses", 1)
    browser = Browser(Path(scratch.name))
    unittest.addModuleCleanup(browser.driver.quit)


def matching():
    return int(browser.find("#count").text.split()[0])


def choose(name, value):
    Select(browser.find(f"select[name={name}]")).select_by_value(value)


def cells(label):
    return [" ".join(cell.text.split())
            for cell in browser.find_all(f'.grid a[aria-label^="{label}."]')]


def search(words):
    browser.find("input[name=search]").click()
    browser.press(words)


def titles():
    return browser.texts(".finding .title")


def copied():
    browser.tab_to(".command pre")
    browser.press("c", holding=Keys.CONTROL)
    return browser.pasted().strip()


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
                (".by-binding", "amin jni. Passed: 13, Skipped: 2", 15, "api.jni.icamin"),
                (".by-precision", "amin D. Passed: 6", 6, "api.direct.idamin")):
            browser.open("run", "#routines", PHONE)
            self.assertEqual(len(browser.find_all(f'{grid} a[tabindex="0"]')), 2)  # 2 devices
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
        self.assertIn("a crash in gemm", browser.focused.text)
        self.assertIn("sgemm m=65", browser.tab_to(".command pre").text)

    def test_a_finding_leads_to_its_test_on_the_right_device(self):
        browser.open("run", "#defect/zero-beta")
        browser.link("Show its", browser.find(BETA)).click()
        search("direct.sgemv second")
        browser.find("#list summary").click()
        browser.link("Link to this test").click()
        self.assertIn("direct.sgemv.aspect0@2", browser.fragment)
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
        browser.find(".by-precision a").click()
        self.assertEqual(matching(), 6)
        browser.driver.back()
        browser.wait_for(lambda: matching() == 60)

    def test_a_finding_can_be_the_filter(self):
        browser.open("run", "#defect/zero-beta")
        browser.link("Show its 32 tests", browser.find(BETA)).click()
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
        self.assertIn("jni: JOCLBlast", browser.find("#routines").text)
        browser.open("changes")
        self.assertEqual(cells("axpy jni"), ["✗ 1/15", "✗ 1/15"])

    def test_no_test_differs_from_skipped_and_from_filtered_out(self):
        def row_of_had():
            return [" ".join(cell.text.split()) for cell in
                    browser.find_all(".by-binding tbody tr:last-child td")]
        browser.open("bindings")
        self.assertEqual(row_of_had(), ["✓ 3", "– 3", "·", "✓ 3", "✓ 3"])
        choose("state", "skipped")
        self.assertEqual(len(browser.find_all(".by-binding tbody tr")), 3)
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
            self.assertEqual({each.text for each in browser.find_all("#routines .legend .mark")},
                             {*used, "·"})
        self.assertIn("Z: complex double", browser.find("#routines").text)

    def test_the_plot_has_a_letter_for_each_precision_with_an_error(self):
        browser.open("run", "#accuracy")
        self.assertEqual(sorted(each.text for each in browser.find_all("#plot .point")),
                         list("CDSZ"))

    def test_nothing_is_cut_on_a_phone(self):
        for page in *KINDS, "bindings", "markup":
            browser.open(page, size=PHONE)
            for unfold in False, True:
                cut = browser.script("""
                    for (const fold of document.querySelectorAll("details"))
                      fold.open ||= arguments[0];
                    const boxes = "html, header, main summary, pre, .grid a, " +
                                  ".by-binding, .by-precision, .by-device";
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
        browser.link("Show its").click()
        browser.find("#list summary").click()
        browser.link("Link to this test").click()
        browser.open("markup", browser.fragment)
        self.assertIn("saxpy.fails</script><img src=x", browser.focused.text)
        browser.find('.test[open] a[href^="#defect/"]').click()
        self.assertIn("Workaround: text</script>", browser.focused.text)
        self.assertEqual(browser.find_all("img"), [])
        self.assertEqual(browser.script("return performance.getEntriesByType('resource')"), [])


class EveryKind(PageTest):
    def view(self):
        return (browser.script("return [...new FormData(document.forms[0]).values()]"),
                browser.texts("#count, .finding .title, .grid tr, figcaption, #list summary"))

    def test_each_filtered_view_survives_a_reload_a_link_and_back(self):
        for page in KINDS:
            browser.open(page)
            names = [each.get_attribute("name") for each in browser.find_all("#filters select")
                     if each.is_displayed()]
            self.assertIn("state", names)
            for name in "search", *names:
                with self.subTest(page=page, filter=name):
                    browser.find("#clear").click()
                    if name == "search":
                        search("wrong")
                    else:
                        Select(browser.find(f"select[name={name}]")).select_by_index(1)
                    seen, fragment = self.view(), browser.fragment
                    self.assertIn(f"{name}=", fragment)
                    browser.reload()
                    self.assertEqual(self.view(), seen)
                    browser.open(page, fragment)
                    self.assertEqual(self.view(), seen)
                    browser.script("location.hash = 'tests?search=nonesuch'")
                    browser.wait_for(lambda: matching() == 0)
                    browser.driver.back()
                    browser.wait_for(lambda: self.view() == seen)

    def test_the_answer_is_on_the_first_screen(self):
        for page, answer in (("run", ".finding .title"), ("update", ".finding .title"),
                             ("sweep", ".by-device td a"), ("sweeps", ".by-device td a"),
                             ("speed", ".finding .about b"), ("misuses", ".finding .about")):
            for size in WIDE, PHONE:
                with self.subTest(page=page, size=size):
                    browser.open(page, size=size)
                    self.assert_seen(browser.find("h1"))
                    self.assert_seen(browser.find(answer))

    def test_every_promised_place_is_there(self):
        for page in KINDS:
            for place in "findings", "routines", "tests", "accuracy", "environment":
                browser.open(page, f"#{place}")
                self.assert_seen(browser.find(f"#{place} h2"))
            self.assertGreaterEqual(browser.least_contrast(), 4.5)

    def test_a_count_in_the_header_is_what_its_link_shows(self):
        for page in KINDS:
            browser.open(page)
            for link in browser.find_all(".counts a"):
                browser.script("arguments[0].click()", link)
                self.assertEqual(matching(), int(link.text.split()[-1]), f"{page}: {link.text}")

    def test_without_scripts_the_findings_and_the_consoles_table_show(self):
        browser.driver.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
        self.addCleanup(browser.driver.execute_cdp_cmd, "Emulation.setScriptExecutionDisabled",
                        {"value": False})
        for page, row in (("sweep", r"RTX 4090 +S"), ("speed", r"ssyrk.size128 .* SLOWER"),
                          ("misuses", r"MISUSED +scopy n=64")):
            browser.driver.get((browser.folder / f"{page}.html").as_uri())
            self.assertTrue(browser.find(".finding").is_displayed())
            self.assertFalse(browser.find("#filters").is_displayed())
            self.assertRegex(browser.find("#plain").text, row)

    def test_the_reports_of_earlier_releases_give_pages(self):
        stored = sorted(STORED.glob("release-*/*.xml"))
        self.assertGreaterEqual(len(stored), 6)
        for path in stored:
            conform(browser.folder, int(path.stem == "watch"), "compare", path, path,
                    "--html", "stored.html")
            browser.open("stored")
            self.assertEqual(matching(), path.read_text().count("<testcase "), path)


class Devices(PageTest):
    def test_only_the_wrong_ones(self):
        browser.open("sweep")
        self.assertEqual(len(browser.texts(".by-device tbody tr")), 236)
        search("wrong")
        searched = browser.texts(".by-device tbody tr")
        browser.link("Wrong: 34").click()
        self.assertEqual(browser.texts(".by-device tbody tr"), searched)
        self.assertEqual(len(searched), 34)
        self.assertEqual(searched[0], "Acme Card 0 wrong, by a known defect △ S")

    def test_a_wrong_device_has_its_defect_its_case_and_its_workaround(self):
        browser.open("sweep", size=WIDE)
        search("rtx4090")
        self.assertEqual(browser.texts(".by-device tbody a:not(.mark)"),
                         ["NVIDIA GeForce RTX 4090"])
        self.assertEqual(titles(), ["The fast GEMV mixes rows."])
        self.assert_seen(browser.find(".advice"))
        self.assertEqual(
            copied(), "clblast-conform workaround --as-device 'NVIDIA GeForce RTX 4090' --emit c")
        browser.find(".finding summary").click()
        self.assertIn("sgemv m=204 n=64", copied())

    def test_a_right_device_says_in_which_precisions(self):
        browser.open("sweep", "#device/Acme%20Card%201")
        self.assertEqual(browser.texts(".by-device tbody tr"), ["Acme Card 1 right ✓ S"])
        self.assertEqual(titles() + browser.texts("#findings .command"), [])
        self.assertIn("sgemv.device_tiles Passed", browser.texts("#list summary")[0])

    def test_a_comparison_has_one_finding_for_all_devices_with_a_cause(self):
        browser.open("sweeps")
        self.assertEqual(browser.texts(".kind h3"), ["Regressions", "Fixed"])
        self.assertEqual(browser.texts(".about"), ["34 tests of sgemv · on 34 of 236 devices"] * 2)
        browser.link("Repaired").click()
        self.assertEqual(browser.texts(".by-device tbody tr")[0], "Acme Card 1 right ↑ S")


class Comparison(PageTest):
    def test_a_regression_a_vanished_test_and_a_fix(self):
        browser.open("update")
        self.assertEqual(browser.texts(".kind h3")[:3], ["Regressions", "Vanished", "Fixed"])
        for count, title in (("Regressed: 1", "wrong values in Xaxpy"),
                             ("Vanished: 1", "Vanished: numeric.direct.sscal.sizes"),
                             ("Fixed: 1", "AMAX counts the offset.")):
            browser.link(count).click()
            self.assertEqual(titles(), [title])

    def test_the_baselines_crash_is_folded_and_labelled(self):
        browser.open("update", "#defect/race")
        text = browser.find('[id="defect/race"]').text
        self.assertIn("Only the baseline showed it here", text)
        self.assertNotRegex(text, "Workaround|replay|a crash in")
        browser.find('[id="defect/race"] .past summary').click()
        self.assertIn("saxpy n=1", copied())

    def test_what_was_the_same_is_neither_passed_nor_plainly_skipped(self):
        browser.open("update")
        browser.link("Same work: 1").click()
        self.assertRegex(browser.texts("#list summary")[0], "scopy.* 12 cases left out as the same")


class Speed(PageTest):
    def test_findings_have_one_cause_each_and_the_worst_comes_first(self):
        browser.open("speed")
        self.assertEqual(titles(), ["other kernels", "other parameters of Xgemm",
                                    "At the threshold", "fewer launches"])
        self.assertEqual([each.split()[0] for each in browser.texts(".about b")],
                         ["3.03", "1.63", "1.20", "0.50"])
        self.assertNotIn("wrong", browser.find("main").text.lower())

    def test_a_link_leads_to_one_plot_with_its_legend_and_figures(self):
        for size in WIDE, PHONE:
            browser.open("speed", "#speed", size)
            browser.link("sgemm", browser.find("#speed .links")).click()
            self.assert_seen(browser.find("figure svg"))
            self.assertEqual(browser.texts("figcaption"),
                             ["↓ sgemm ● OpenBLAS ● baseline ● CLBlast ┄ ceiling"])
            self.assertEqual(len(browser.find_all("figure circle")), 12)
            self.assertRegex(browser.texts("#list summary")[0],
                             r"n=1024 Slower .* times as long 1.63 .* speed 30.0 GFLOPS$")

    def test_the_addresses_of_earlier_pages_still_lead_to_slower_calls(self):
        digest = hashlib.sha256(b"failed 0 sgemm is slower").hexdigest()[:12]
        browser.open("speed", f"#finding/{digest}?state=failed")
        self.assertIn("other parameters of Xgemm", browser.focused.text)
        self.assertEqual(matching(), 12)


class Watch(PageTest):
    def test_a_program_at_fault_has_its_calls_named(self):
        browser.open("misuses")
        self.assertIn("the program called CLBlast wrongly", browser.find("h1").text)
        self.assertEqual(browser.texts(".kind h3"), ["The program's faults"])
        self.assertIn("y_buffer is null scopy n=64", " ".join(browser.texts(".finding > summary")))
        self.assertNotIn("shape_", browser.find("main").text)

    def test_a_listed_defect_stands_once_and_is_blamed_on_clblast(self):
        write_watched_page(browser.folder, "stale_output", 1)
        browser.open("stale_output", "#defect/zero-beta-reads-output")
        self.assertIn("shad n=64", browser.focused.text)
        self.assertEqual(browser.find("#findings").text.count("still read their output"), 1)
        self.assertNotIn("driver", browser.find("h1").text)

    def test_a_right_program_leads_with_its_calls_and_their_times(self):
        write_watched_page(browser.folder, "axpy", 0, "20")
        browser.open("axpy", size=PHONE)
        self.assert_seen(browser.find(".figures"))
        self.assertRegex(browser.texts("#list summary")[0], r"saxpy n=64 .* time of all [\d.]+ .?s")


class Run(PageTest):
    def test_a_routine_keeps_its_untried_defects_and_no_others(self):
        browser.open("new", "#findings?routine=gemv&precision=S")
        self.assertEqual(titles(), ["Beta 0 reads y.", "First calls can crash.",
                                    "The fast GEMV is wrong."])

    def test_a_binding_that_skipped_the_revealing_test_gets_no_tick(self):
        browser.open("new")
        self.assertEqual(cells("gemv direct") + cells("gemv jni") + cells("gemv netlib"),
                         ["△ 1/2", "✓ 2", "? 2"])

    def test_the_example_is_of_the_chosen_routine_with_its_own_numbers(self):
        for name, routine, element in ("zhad", "had", 2), ("dgemv", "gemv", 1):
            browser.open("run", f"#defect/zero-beta?routine={routine}&precision={name[0].upper()}")
            command, numbers = browser.texts(f"{BETA} .example pre")
            self.assertIn(f"'{name} n=7 beta=0'", command)
            self.assertIn(f"y[{element}] should be", numbers)


class RealRun(PageTest):
    def test_the_copied_commands_of_a_regression_and_a_crash_repeat_them(self):
        write_real_page(browser.folder)
        browser.open("real")
        self.assertIn("REGRESSED: 4 tests", browser.find("h1").text)
        self.assertEqual(cells("scal S") + cells("scal D"), ["✗"] * 4)
        summaries = browser.texts(".finding[id^=finding] > summary")
        for wanted in (r"crash.*dscal · on 0:0", r"crash.*dscal · on 0:1",
                       r"Xscal.*sscal · on 0:0", r"Xscal.*sscal · on 0:1"):
            self.assertTrue(any(re.search(wanted, each) for each in summaries), summaries)
        for position, fault in (0, "SIGABRT"), (-1, r"\d+ of \d+ elements of x \w+ wrong"):
            browser.open("real")
            finding = browser.find_all(".finding[id^=finding]")[position].get_attribute("id")
            browser.open("real", f"#{finding}")
            shown = re.search(fault, browser.find(f'[id="{finding}"] .example > pre').text)[0]
            done = shell(browser.folder, copied(), **pocl_twice(browser.folder))
            self.assertEqual(done.returncode, 1, done.stderr)
            self.assertIn(shown, done.stdout)

    def test_a_wrong_device_leads_to_its_failure_and_to_a_file_that_cures_it(self):
        write_page_of_all_devices(browser.folder)
        browser.open("devices")
        browser.link("Anvil", browser.find(".by-device")).click()
        self.assertEqual(browser.texts(".by-device tbody tr"),
                         ["Acme Anvil <b> wrong, by a known defect △ S"])
        done = shell(browser.folder, copied().replace(" --emit", " --jobs 1 --emit"))
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("Anvil <b>", (browser.folder / "workarounds.c").read_text())
        browser.open("devices", "#defect/rank-k-skips-wrong-triangle?search=hammer")
        self.assertEqual(browser.texts("#findings > div .command"), [])

    def test_a_wrong_kernel_set_of_a_host_library_leads_to_its_failure(self):
        conform(browser.folder, 1, "run", "--library", NAMED_BLAS, "--as-device", "all",
                "--routine", "daxpy", "--html", "sets.html", FAULT="in_first_set")
        browser.open("sets")
        self.assertIn("2 kernel sets", browser.find(".counts").text)
        self.assertNotRegex(browser.find("body").text.lower(), r"(?<!as[-_])device ")
        browser.link("Wrong: 1").click()
        self.assertEqual(browser.texts(".by-device tbody a:not(.mark)"), ["Prescott"])
        done = shell(browser.folder, copied(), FAULT="in_first_set")
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn("cblas_daxpy", done.stdout)

    def test_the_test_of_kernels_fills_the_holes_that_another_leaves(self):
        for aspect, verdict in ("offsets", r"0 of \d kernels? met"), ("kernels", "leaves 0 holes"):
            conform(browser.folder, 0, "run", "--tier", "standard", "--jobs", "1", "--fast-compile",
                    "--test", f"numeric.direct.sscal.{aspect}", "--html", "kernels.html")
            browser.open("kernels", "#kernels")
            self.assertRegex(browser.find("#kernels b").text, verdict)
            cell = browser.find('.by-kernel [title^="Xscal, infinity"]')
            self.assertEqual(cell.text, "●" if aspect == "kernels" else "○")
            self.assertEqual(browser.find_all('.by-kernel [title*="beta"]'), [])

    def test_changed_shows_what_was_the_same(self):
        conform(browser.folder, 1, "run", "--tier", "standard", "--jobs", "1", "--fast-compile",
                "--test", "numeric.direct.sscal.offsets,numeric.direct.sswap.offsets", "--changed",
                "--clblast", FAULTY, "--baseline", CLBLAST, "--html", "changed.html")
        browser.open("changed")
        self.assertEqual(cells("scal S") + cells("swap S"), ["✗", "≡"])


if __name__ == "__main__":
    unittest.main(verbosity=2)
