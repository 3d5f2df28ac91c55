"""Times the HTML report of one document in Chromium: python benchmarks/report.py REPORT.html

Times are the processor's, on the page's own thread, so other programs move them little.
"""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import sync_playwright

_NEXT_FRAME = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def main(report: Path) -> None:
    print(f"{'file':<24}{report.stat().st_size / 1e6:>7.1f} MB")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(offline=True)
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})

        def busy_seconds() -> float:
            page.evaluate(_NEXT_FRAME)
            metrics = session.send("Performance.getMetrics")["metrics"]
            return float(next(each["value"] for each in metrics if each["name"] == "ThreadTime"))

        search = page.get_by_label("Search sentences")
        steps: dict[str, Callable[[], object]] = {
            "open": lambda: page.goto(report.resolve().as_uri()),
            "choose a field": page.locator("button.box").first.click,
            "show the sentences": page.get_by_role("tab", name="Sentences").click,
            'search for "e"': lambda: search.fill("e"),
            'search for "integrity"': lambda: search.fill("integrity"),
            "clear the search": search.clear,
        }
        before = 0.0
        for name, step in steps.items():
            step()
            after = busy_seconds()
            print(f"{name:<24}{(after - before) * 1000:>7.0f} ms")
            before = after


if __name__ == "__main__":
    main(Path(sys.argv[1]))
