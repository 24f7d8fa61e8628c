package org.permbench.migration;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes the down sections out of a file that holds both directions. Every line keeps its number. */
public final class UpPart {
    private static final String START = "(?im)^\\h*+";
    private static final Pattern DBMATE = Pattern.compile(START + "--\\h*migrate:up\\b");
    private static final Pattern GOOSE = Pattern.compile(START + "--\\h*\\+goose\\h+up\\b");

    /** node-pg-migrate's markers are also ordinary remarks, so they count only as a pair. */
    private static final Pattern REMARKED_UP = Pattern.compile(START + "--\\h*up migration\\h*$");

    private static final String DIRECTION =
            START + "(?:--\\h*(?:migrate:|\\+goose\\h+|\\+migrate\\h+)(?:(up)|down)\\b.*"
                    + "|---- create above / drop below ----|--\\h*//\\h*@UNDO\\b.*";
    private static final Pattern MARKER = Pattern.compile(DIRECTION + ")");
    private static final Pattern MARKER_OR_REMARK = Pattern.compile(DIRECTION + "|--\\h*(?:(up)|down) migration\\h*$)");

    /** These end a statement, which then needs no semicolon. */
    private static final Pattern STATEMENT_END = Pattern.compile(
            START + "--\\h*\\+(?:goose|migrate)\\h+StatementEnd\\b.*|--> statement-breakpoint(?=\\h*$)");

    private UpPart() {}

    public static String of(String text) {
        Matcher marker = (REMARKED_UP.matcher(text).find() ? MARKER_OR_REMARK : MARKER).matcher(text);
        StringBuilder kept = new StringBuilder();
        int from = 0;
        boolean up = true;
        while (marker.find()) {
            kept.append(section(text.substring(from, marker.start()), up)).append(';');
            up = marker.group(1) != null || (marker.groupCount() > 1 && marker.group(2) != null);
            from = marker.end();
        }
        String forward = from == 0 ? text : kept + section(text.substring(from), up);
        return STATEMENT_END.matcher(forward).replaceAll(";");
    }

    static MigrationTool toolOf(String text) {
        if (DBMATE.matcher(text).find()) {
            return MigrationTool.DBMATE;
        }
        return GOOSE.matcher(text).find() ? MigrationTool.GOOSE : MigrationTool.NONE;
    }

    private static String section(String text, boolean up) {
        return up ? text : text.replaceAll("[^\\n]+", "");
    }
}
