package org.permbench.advise;

import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.permbench.input.SetupException;
import org.permbench.report.AdviceReport;
import org.permbench.result.AtomicFile;
import org.permbench.run.OutputFolder;
import org.permbench.verdict.Advice;

/** The files that {@code advise} leaves. */
final class AdviceFiles {
    static final String MIGRATION = "advice.sql";

    private static final String REPORT = "advice.md";
    private static final String RESULT = "advice.json";

    private final OutputFolder folder;

    /** Creates the folder and proves that it can be written. */
    AdviceFiles(Optional<Path> out) {
        this.folder = new OutputFolder(out);
    }

    /** The console comes first, and gets the migration too if the folder fails. Incomplete advice has no migration. */
    void write(Advice advice, PrintStream out) {
        boolean complete = advice.failure().isEmpty();
        out.println();
        out.println(AdviceReport.console(advice));
        try {
            folder.setAside(List.of(MIGRATION, REPORT, RESULT));
            if (complete) {
                out.println("Migration: " + write(MIGRATION, AdviceReport.sql(advice.kept())));
            }
            out.println("Report:    " + write(REPORT, AdviceReport.markdown(advice)));
            write(RESULT, AdviceReport.json(advice));
        } catch (SetupException e) {
            if (complete && !advice.kept().isEmpty()) {
                out.println(
                        "Not all files could be written. This is the migration:\n\n" + AdviceReport.sql(advice.kept()));
            }
            throw e;
        }
    }

    private Path write(String name, String text) {
        Path file = folder.path().resolve(name);
        AtomicFile.write(file, text);
        return file;
    }
}
