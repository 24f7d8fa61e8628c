package org.permbench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.ColorScheme;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.permbench.result.ResultFiles;
import org.permbench.result.RunResult;

/** Opens reports offline in the Chromium on PATH, and is skipped without one. */
@Execution(ExecutionMode.SAME_THREAD)
@Tag("slow")
class BrowserTest {
    private static Playwright playwright;
    private static Browser browser;

    @TempDir
    Path out;

    private final List<String> complaints = new ArrayList<>();
    private Page page;

    @BeforeAll
    static void startBrowser() {
        Optional<Path> chromium = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(dir -> Stream.of("chromium", "chromium-browser", "google-chrome")
                        .map(name -> Path.of(dir, name)))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(chromium.isPresent(), "Install Chromium to test the HTML report in a browser.");
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        browser = playwright.chromium().launch(new BrowserType.LaunchOptions().setExecutablePath(chromium.get()));
    }

    @AfterAll
    static void stopBrowser() {
        if (playwright != null) {
            playwright.close();
        }
    }

    @BeforeEach
    void openPage() {
        page = browser.newPage(new Browser.NewPageOptions().setOffline(true).setLocale("de-DE"));
        page.setDefaultTimeout(120_000);
        page.onConsoleMessage(message -> complaints.add(message.text()));
        page.onPageError(complaints::add);
        page.onRequest(request -> {
            if (!request.isNavigationRequest()) {
                complaints.add("request for " + request.url());
            }
        });
    }

    @AfterEach
    void hadNoErrorAndNoRequest() {
        page.close();
        assertThat(complaints).isEmpty();
    }

    @Test
    void drawsEveryKindOfChartAfterTheVerdict() {
        open(Studies.everything());

        assertThat(page.locator("#verdict").innerText()).startsWith("Failed");
        assertThat(page.locator("h2").allInnerTexts())
                .containsExactly(
                        "Comparisons",
                        "Conditions",
                        "Latency",
                        "Load",
                        "Steps",
                        "Seeds and storage",
                        "Checksums",
                        "Plans",
                        "Files");
        assertThat(page.locator("figure:visible").count()).isEqualTo(11);
        assertChartsDrawn();
        assertThat(page.locator("#load svg text").allTextContents()).contains("knee", "p95 budget 1 ms");
        assertThat(page.locator("#steps svg text").allTextContents()).contains("99.9%", "0.1");
        assertThat(page.locator("#files a").first().getAttribute("href")).isEqualTo("./gatling/index.html");
    }

    @Test
    void oneSizeAtATimeFitsANarrowDarkScreen() {
        page.setViewportSize(360, 740);
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        open(Studies.matrix(List.of("a", "b", "c"), List.of("small", "large"), 1));

        page.locator("#latency button:text-is('large')").click();
        page.locator("#steps select:visible").selectOption("nest_check, 4 clients");

        assertThat(page.locator("#seeds").innerText()).contains("at large").doesNotContain("at small");
        assertThat(page.locator("#steps h3:visible").first().innerText()).isEqualTo("nest_check, 4 clients");
        assertChartsDrawn();
        assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(360);
    }

    @Test
    void longSweepShowsOneWorkloadAtATime() {
        open(Studies.sweep());

        page.locator("#load select").selectOption("write_nest_team");

        assertThat(page.locator("#load figcaption:visible").allInnerTexts())
                .containsExactly("write_nest_team: throughput", "write_nest_team: p95", "write_nest_team: wait events");
        assertChartsDrawn();
    }

    @Test
    void markupInNamesStaysTextInThePageItsChartsAndTheirTooltips() {
        open(Studies.named(Studies.HOSTILE));
        Locator waits = page.locator("#steps figure[data-kind=stacks]:visible");
        waits.locator("svg").hover(new Locator.HoverOptions().setPosition(300, 30));
        waits.getByText("CPU: 79%").waitFor();

        assertThat(page.title()).contains(Studies.HOSTILE);
        assertThat(waits.locator("svg text").allTextContents()).contains(Studies.HOSTILE + "0");
        assertThat(waits.locator("div:text-is('" + Studies.HOSTILE + "0')").count())
                .isEqualTo(1);
        assertThat(page.locator("b").count()).isZero();
        assertThat(page.locator("#files a").first().getAttribute("href")).startsWith("./javascript%3A");
        assertChartsDrawn();
    }

    private void open(List<RunResult> results) {
        results.forEach(result -> ResultFiles.write(out, result));
        Reports.write(out, results, List.of());
        page.navigate(out.resolve("index.html").toUri().toString());
    }

    /** Each chart on show has a mark in a colour of its legend, so axes alone do not count. */
    private void assertChartsDrawn() {
        Object blank = page.locator("figure:visible").evaluateAll("""
                figures => figures.length === 0 ? ['none'] : figures.filter(figure => {
                  const colour = getComputedStyle(figure.querySelector('.legend i')).backgroundColor;
                  return figure.innerHTML.includes('NaN') || ![...figure.querySelectorAll('svg path')].some(path =>
                    path.getBBox().width > 0 && [getComputedStyle(path).fill, getComputedStyle(path).stroke].includes(colour));
                }).map(figure => figure.firstChild.textContent)""");
        assertThat(blank).isEqualTo(List.of());
    }
}
