package org.permbench.synthesize;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.permbench.catalog.CatalogColumn;
import org.permbench.script.SqlText;

/** The formulas that a column's value might have, the most natural first. The server says which of them hold. */
final class ValueCandidates {
    static final String PAST = "timestamptz '2025-01-01 00:00+00'";
    static final String FUTURE = "timestamptz '2099-01-01 00:00+00'";

    private static final String LETTERS = "'abcdefghijklmnopqrstuvwxyz'";
    private static final int DIGITS_OF_NUMBER = 7;
    private static final int MOST_CONSTANTS = 12;
    private static final String TIME = "'2025-01-01'::timestamp + {n} * interval '2 seconds'";
    private static final Map<String, String> BY_TYPE = Map.ofEntries(
            Map.entry("bytea", "decode(md5({n}::text), 'hex')"),
            Map.entry("inet", "inet '10.0.0.0' + {n}"),
            Map.entry("cidr", "inet '10.0.0.0' + {n}"),
            Map.entry("macaddr", "lpad(to_hex({n}), 12, '0')"),
            Map.entry("interval", "(1 + {n} % 60) * interval '1 minute'"),
            Map.entry("tsvector", "'word' || {n}"),
            Map.entry("ltree", "'n' || {n}"),
            Map.entry("point", "point({n} % 90, {n} % 80)"),
            Map.entry("geometry", "'POINT(' || {n} % 90 || ' ' || {n} % 80 || ')'"),
            Map.entry("geography", "'POINT(' || {n} % 90 || ' ' || {n} % 80 || ')'"),
            Map.entry("xml", "'<n>' || {n} || '</n>'"),
            Map.entry("int4range", "int4range({n}, {n} + 1)"),
            Map.entry("int8range", "int8range({n}, {n} + 1)"),
            Map.entry("numrange", "numrange({n}, {n} + 1)"),
            Map.entry("daterange", "daterange(date '2025-01-01' + {n}, date '2025-01-02' + {n})"),
            Map.entry("tsrange", "tsrange(" + TIME + ", " + TIME + " + interval '1 second')"),
            Map.entry("tstzrange", "tstzrange(" + TIME + ", " + TIME + " + interval '1 second')"));

    private final ColumnDomain domain;
    private final CatalogColumn column;
    private final boolean unique;
    private final List<String> constants;
    private final List<String> patterns;

    /** {@code hints} are further constants, such as those that the table's triggers compare the column with, and {@code patterns} are their regular expressions. */
    ValueCandidates(ColumnDomain domain, List<String> hints, List<String> patterns) {
        this.patterns = patterns;
        this.domain = domain;
        this.column = domain.column();
        this.unique = domain.isInKey();
        this.constants = Stream.concat(domain.constants().stream(), hints.stream())
                .distinct()
                .limit(MOST_CONSTANTS)
                .toList();
    }

    /** {@code lastKey} is the highest number that the column holds already, and {@code members} are read from its JSON. */
    List<String> all(long lastKey, List<List<String>> members) {
        List<String> all = new ArrayList<>();
        boolean plain = column.isText()
                || column.isNumber()
                || column.isTime()
                || column.isJson()
                || column.isBoolean()
                || column.isEnum()
                || column.base().equals("uuid");
        if (!column.notNull()
                && !column.hasDefault()
                && (!plain || (NameHint.WITHDRAWN.fits(column.name()) && !column.isBoolean()))) {
            all.add(RowFormula.NULL);
        }
        if (!unique
                && members.isEmpty()
                && (!domain.table().insertTriggers().isEmpty() || column.isBoolean() || column.isJson())) {
            domain.fixedDefault().ifPresent(all::add);
        }
        List<String> values = values(lastKey, members);
        values.forEach(
                value -> all.add(column.array() ? RowFormula.cast("array[" + value + "]", column.type()) : value));
        domain.fixedDefault().ifPresent(all::add);
        if (column.array()) {
            values.stream()
                    .limit(1)
                    .forEach(value -> IntStream.of(2, 3, 7)
                            .forEach(size -> all.add(
                                    "array_fill(" + RowFormula.cast(value, column.base()) + ", array[" + size + "])")));
            all.add("'{}'");
        }
        if (!column.notNull()) {
            all.add(RowFormula.NULL);
        }
        return all.stream().distinct().toList();
    }

    private List<String> values(long lastKey, List<List<String>> members) {
        List<String> listed =
                domain.listedValues().stream().map(SqlText::literal).toList();
        if (column.isBoolean()) {
            return NameHint.ENABLED.fits(column.name()) && !NameHint.WITHDRAWN.fits(column.name())
                    ? List.of("true", "false")
                    : List.of("false", "true");
        }
        if (!listed.isEmpty()) {
            return Stream.concat(Stream.of(RowFormula.oneOf(listed, RowFormula.OWN)), listed.stream())
                    .toList();
        }
        if (domain.dividesPartitions() && !domain.namedValues().isEmpty()) {
            return spread(domain.namedValues().stream().map(SqlText::literal).toList());
        }
        if (column.base().equals("uuid")) {
            String hash = "md5(" + SqlText.literal(label()) + " || {n})";
            return List.of(
                    hash + "::uuid", "overlay(overlay(" + hash + " placing '4' from 13) placing '8' from 17)::uuid");
        }
        if (column.isText()) {
            return texts();
        }
        if (column.isNumber()) {
            return numbers(lastKey);
        }
        return column.isTime() ? times() : column.isJson() ? documents(members) : others();
    }

    private String label() {
        boolean isKey =
                column.name().equalsIgnoreCase("id") || domain.table().schema().isEmpty();
        return isKey ? domain.table().bareName() : column.name();
    }

    private List<String> texts() {
        String name = label().toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
        String word = (name.isEmpty() ? "text" : name).substring(0, Math.max(1, Math.min(name.length(), 12)));
        int room = column.maxLength();
        String plain = room > DIGITS_OF_NUMBER
                ? SqlText.literal(word.substring(0, Math.min(word.length(), room - DIGITS_OF_NUMBER))) + " || {n}"
                : letters(room);
        String email = "'user' || {n} || '@example.com'";
        String url = "'https://example.com/' || {n}";
        List<String> texts = new ArrayList<>();
        Stream.of(
                        Map.entry("email", email),
                        Map.entry("url|website|link", url),
                        Map.entry("timezone", "'UTC'"),
                        Map.entry("phone|phonenumber|fone|mobile|whatsapp", "(15550000000 + {n})::text"))
                .filter(hint -> name.matches(".*(" + hint.getKey() + ")"))
                .forEach(hint -> texts.add(hint.getValue()));
        texts.add(plain);
        Stream.concat(domain.patterns("~", "~*").stream(), patterns.stream())
                .forEach(pattern -> texts.add(PatternSample.of(pattern)));
        domain.patterns("~~", "~~*")
                .forEach(pattern -> texts.add(PatternSample.of(pattern.replaceAll("[^\\w%\\\\]", "\\\\$0")
                        .replaceAll("(?<!\\\\)_", "x")
                        .replace("%", "[a-z]+"))));
        numericConstants()
                .map(BigDecimal::intValue)
                .filter(length -> length > 0 && length <= 2000)
                .forEach(length -> {
                    texts.add(length > DIGITS_OF_NUMBER ? "lpad({n}::text, " + length + ", 'x')" : letters(length));
                    texts.add("upper(" + letters(length) + ")");
                    texts.add("lpad({n}::text, " + Math.max(length + 1, DIGITS_OF_NUMBER) + ", 'x')");
                });
        texts.addAll(spread(constants.stream().map(SqlText::literal).toList()));
        texts.addAll(List.of(
                "upper(" + plain + ")",
                letters(Math.min(room, 5)),
                email,
                url,
                "md5({n}::text)",
                "{n}::text",
                "'1.0.' || {n}",
                "'other' || {n}"));
        return texts;
    }

    private static String letters(int width) {
        return "permbench.spell({n}, " + LETTERS + ", " + width + ")";
    }

    private List<String> numbers(long lastKey) {
        List<String> numbers = new ArrayList<>();
        if (unique) {
            numbers.add(lastKey > 0 ? lastKey + " + {n}" : "{n}");
            numericConstants().forEach(start -> numbers.add(start.toPlainString() + " + {n}"));
        }
        numbers.addAll(List.of("1 + {n} % 100", "1 + {n} % 5"));
        numbers.addAll(spread(numericConstants().map(BigDecimal::toPlainString).toList()));
        numbers.addAll(List.of("1", "0", "101 + {n} % 100", "2 * (1 + {n} % 100)", "0.5", "-1"));
        numericConstants()
                .forEach(bound -> Stream.of(BigDecimal.ONE, BigDecimal.ONE.negate())
                        .forEach(step -> numbers.add(bound.add(step).toPlainString())));
        return numbers;
    }

    private List<String> times() {
        if (column.base().matches("time(tz)?")) {
            return List.of("time '09:00'", "time '17:00'", "time '00:00' + {n} * interval '1 second'");
        }
        boolean date = column.base().equals("date");
        String step = date
                ? (unique ? " + {n} * interval '1 day'" : " + {n} % 365 * interval '1 day'")
                : " + {n} * interval '1 second'";
        List<String> times = new ArrayList<>(List.of(PAST + step, FUTURE + step));
        if (NameHint.FUTURE.fits(column.name())) {
            Collections.reverse(times);
        } else if (NameHint.LATER.fits(column.name())) {
            times.add(0, PAST + step + " + interval '30 days'");
        }
        List<String> moments = domain.constants().stream()
                .filter(text -> text.matches("\\d{4}-.*"))
                .sorted()
                .map(SqlText::literal)
                .toList();
        if (moments.size() > 1) {
            // The last is the upper bound of the last partition.
            String start = RowFormula.cast(
                    RowFormula.oneOf(moments.subList(0, moments.size() - 1), RowFormula.OWN), "timestamptz");
            times.add(domain.dividesPartitions() ? 0 : times.size(), start + " + {n} * interval '10 milliseconds'");
        }
        moments.stream()
                .limit(MOST_CONSTANTS)
                .forEach(moment -> times.addAll(List.of(
                        moment + "::timestamptz + {n} * interval '10 milliseconds'",
                        moment + "::timestamptz + interval '1 day'",
                        moment + "::timestamptz - interval '1 day'")));
        times.addAll(List.of(
                PAST + step + " + interval '1 hour'",
                PAST + step + " + interval '1 day'",
                "timestamptz '1990-01-01 00:00+00'",
                "current_date::timestamptz",
                "current_date + interval '2 days'"));
        return times;
    }

    private List<String> documents(List<List<String>> members) {
        List<String> documents = new ArrayList<>();
        if (!members.isEmpty()) {
            for (String wanted : List.of("(?!.*(id|role|type|admin)$).*", ".*(name|email)", ".*")) {
                Map<List<String>, String> values = new LinkedHashMap<>();
                members.stream()
                        .filter(path -> path.get(path.size() - 1).matches(wanted))
                        .forEach(path -> values.put(
                                path,
                                path.get(path.size() - 1).endsWith("email")
                                        ? "'user' || {n} || '@example.com'"
                                        : "'user' || {n}"));
                documents.add(JsonText.object(values));
            }
        }
        documents.addAll(List.of(
                unique ? "jsonb_build_object('n', {n})" : "'{}'::jsonb", "'[]'::jsonb", "jsonb_build_array({n})"));
        for (String value : List.of("'text'", "1", "'[]'::jsonb", "'{}'::jsonb", "true")) {
            Map<List<String>, String> values = new LinkedHashMap<>();
            constants.forEach(key -> values.put(List.of(key), value));
            documents.add(JsonText.object(values));
        }
        for (String key : constants) {
            constants.stream()
                    .skip(constants.indexOf(key) + 1L)
                    .limit(2)
                    .forEach(value -> documents.add(JsonText.object(Map.of(List.of(key), SqlText.literal(value)))));
        }
        return documents;
    }

    private List<String> others() {
        List<String> values = new ArrayList<>();
        Optional.ofNullable(BY_TYPE.get(column.base())).ifPresent(values::add);
        if (column.base().matches("vector|halfvec")) {
            values.add("array_fill(1 + {n} % 9, array[" + (column.modifier() > 0 ? column.modifier() : 3) + "])");
        } else if (column.category() == 'V') {
            values.add("repeat('1', " + Math.max(1, column.modifier()) + ")");
        } else if (column.category() == 'C' && !column.array()) {
            values.add("jsonb_populate_record(null::" + column.type() + ", '{}')");
        }
        Stream.concat(
                        constants.stream(),
                        Stream.of("1", "", "{}", "empty", "a", "((0,0),(1,1))", "<(0,0),1>", "0/0", "$"))
                .forEach(text -> values.add(SqlText.literal(text)));
        return values;
    }

    private Stream<BigDecimal> numericConstants() {
        return constants.stream()
                .filter(text -> text.matches("-?\\d{1,18}(\\.\\d+)?"))
                .map(BigDecimal::new);
    }

    /** All in turn, all but the last in turn, and then each on its own. */
    private static List<String> spread(List<String> values) {
        List<String> formulas = new ArrayList<>();
        for (int size = values.size(); size > 1 && size >= values.size() - 1; size--) {
            formulas.add(RowFormula.oneOf(values.subList(0, size), RowFormula.OWN));
        }
        formulas.addAll(values);
        return formulas;
    }
}
