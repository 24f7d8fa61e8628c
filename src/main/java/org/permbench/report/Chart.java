package org.permbench.report;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.permbench.stats.Ratio;

/**
 * A chart of the HTML report, which {@code charts.js} draws.
 *
 * @param kind the name of the function that draws it
 * @param data one of the records here, as JSON; empty if there is nothing to draw
 */
record Chart(String kind, String title, String data) implements Block {

    /** An axis: {@code linear}, {@code log}, {@code clients} (powers of two) or {@code nines} (percentiles). */
    record Axis(String name, String scale) {}

    /** A point of a line. A null {@code y} breaks the line. */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record Point(double x, @Nullable Double y) {}

    /** One variant's line, with its knee if it has one. */
    record Line(String name, List<Point> points, @Nullable Point knee) {}

    private record Lines(
            Axis x, Axis y, List<Line> lines, @Nullable Double budget) {}

    /** One colour of a stacked bar chart, with a value for each row. */
    record Part(String name, List<Double> values) {}

    private record Stacks(String unit, List<String> rows, List<Part> parts) {}

    /** One variant's stretch from p50 to p95, in a row. */
    record Range(
            int row,
            String name,
            double p50,
            double p95,
            @Nullable Double budget) {}

    private record Ranges(List<String> rows, List<Range> ranges) {}

    /** A ratio with its interval. */
    record Estimate(String row, Ratio ratio, String verdict, String text) {}

    private record Intervals(double threshold, List<Estimate> estimates) {}

    static Chart lines(String title, Axis x, Axis y, List<Line> lines, @Nullable Double budget) {
        List<Line> drawn = lines.stream()
                .filter(line -> line.points().stream().anyMatch(point -> point.y() != null))
                .toList();
        return of("lines", title, !drawn.isEmpty(), new Lines(x, y, drawn, budget));
    }

    static Chart stacks(String title, String unit, List<String> rows, List<Part> parts) {
        boolean any = parts.stream().flatMap(part -> part.values().stream()).anyMatch(value -> value > 0);
        return of("stacks", title, any, new Stacks(unit, rows, parts));
    }

    static Chart ranges(String title, List<String> rows, List<Range> ranges) {
        return of("ranges", title, !ranges.isEmpty(), new Ranges(rows, ranges));
    }

    static Chart intervals(String title, double threshold, List<Estimate> estimates) {
        return of("intervals", title, !estimates.isEmpty(), new Intervals(threshold, estimates));
    }

    private static Chart of(String kind, String title, boolean any, Object data) {
        return new Chart(kind, title, any ? Templates.json(data) : "");
    }

    @Override
    public boolean blank() {
        return data.isEmpty();
    }
}
