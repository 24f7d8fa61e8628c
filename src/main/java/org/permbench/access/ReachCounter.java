package org.permbench.access;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.permbench.catalog.TableCommand;
import org.permbench.result.SurveyedIdentity;

/** Finds how many rows of each relation each command reaches, for one identity at a time. */
final class ReachCounter {
    /** For the stranger's search of a whole relation for a row to read. */
    static final Duration STRANGER_READS = Duration.ofSeconds(10);

    /** For the stranger's search for a row to change, and for any statement on a sample. */
    static final Duration LIMIT = Duration.ofSeconds(2);

    /** A whole table is given its full limit only if, going by its sample, it would take no longer than this. */
    private static final Duration WORTH_WAITING = Duration.ofSeconds(1);

    /** Otherwise it gets this, which is enough if an index serves the policy. */
    private static final Duration GLANCE = Duration.ofMillis(60);

    private static final Duration UNSHARED = Duration.ofDays(1);

    /**
     * What one command reached.
     *
     * @param any whether it reached a row; a timeout if that stayed open
     * @param first the position of a row that it reached
     */
    record Found(SurveyedIdentity.Reach reach, Tried<Boolean> any, Optional<String> first) {}

    private final SurveyEffort effort;
    private final TimeAllowance samples = new TimeAllowance(UNSHARED, LIMIT);
    private final TimeAllowance wholeRelations;

    ReachCounter(SurveyEffort effort) {
        this.effort = effort;
        this.wholeRelations = new TimeAllowance(effort.beyondSamples(), LIMIT);
    }

    /** {@code thorough} is for the one identity whose search of the whole relation has time of its own. */
    Found find(RelationRows rows, Sample sample, TableCommand command, Identity identity, boolean thorough)
            throws SQLException {
        Route route = sample.route();
        if (!route.isTable() && command != TableCommand.SELECT) {
            return throughView(rows, sample, command, thorough);
        }
        boolean byPosition = rows.hasPositions(command);
        String filter = byPosition ? sample.filter() : sample.all();
        long start = System.nanoTime();
        Tried<RelationRows.Counted> inSample = samples.spend(
                route,
                command,
                limit -> rows.count(
                        command, filter, byPosition ? OptionalInt.empty() : OptionalInt.of(Sample.ROWS + 1), limit));
        Duration forWhole = Duration.ofNanos(System.nanoTime() - start)
                                .multipliedBy(sample.multiple())
                                .compareTo(WORTH_WAITING)
                        > 0
                ? GLANCE
                : LIMIT;
        Optional<RelationRows.Counted> counted = inSample.value();
        boolean complete = inSample.refusal() != null
                || (counted.isPresent()
                        && (byPosition ? sample.isWhole() : counted.get().rows().count() <= Sample.ROWS));
        Tried<Boolean> any = new Tried<>(counted.map(some -> some.rows().count() > 0), inSample.failure());
        if (!identity.ofWorkload() && route.closedWay(command).isPresent()) {
            // A count says which rows the policies admit. Only a try shows whether one can be changed, also unseen.
            if (command != TableCommand.SELECT && any.value().orElse(false)) {
                any = rows.reaches(command, sample.filter(), sample.example(), LIMIT);
            }
            if (!any.value().orElse(false) && (!complete || command != TableCommand.SELECT)) {
                any = thorough || sample.isWhole()
                        ? rows.reaches(
                                command,
                                sample.all(),
                                sample.example(),
                                command == TableCommand.SELECT ? STRANGER_READS : forWhole)
                        : wholeRelations.spend(
                                route,
                                command,
                                limit -> rows.reaches(
                                        command, sample.all(), sample.example(), shorter(limit, forWhole)));
            }
        }

        Tried<RelationRows.Counted> inWhole = inSample;
        if (!complete
                && !identity.ofWorkload()
                && any.value().equals(Optional.of(false))
                && route.closedWay(command).isPresent()) {
            inWhole = new Tried<>(
                    Optional.of(new RelationRows.Counted(SurveyedIdentity.Rows.NONE, Optional.empty())),
                    Optional.empty());
        } else if (!complete) {
            // An identity that has no row in the sample still needs one for the writes.
            boolean wanted = effort.wholeTables()
                    || (identity.ofWorkload() && !any.value().orElse(true) && command != TableCommand.DELETE);
            inWhole = wanted
                    ? wholeRelations.spend(
                            route,
                            command,
                            limit -> rows.count(command, sample.all(), OptionalInt.empty(), shorter(limit, forWhole)))
                    : Tried.failed("not counted", Tried.TIMED_OUT);
        }
        Optional<String> firstInWhole = inWhole.value().flatMap(RelationRows.Counted::first);
        return new Found(
                new SurveyedIdentity.Reach(
                        route.name(),
                        command.toString(),
                        rows(inSample),
                        rows(inWhole),
                        inSample.refusal() == null ? inWhole.refusal() : inSample.refusal(),
                        rows.privileges.withheld(command)),
                any,
                counted.flatMap(RelationRows.Counted::first).or(() -> firstInWhole));
    }

    private static Duration shorter(Duration a, Duration b) {
        return Collections.min(List.of(a, b));
    }

    /** A view may join and filter after any condition of ours, so its changes can only be tried. */
    private Found throughView(RelationRows rows, Sample sample, TableCommand command, boolean thorough)
            throws SQLException {
        Tried<Boolean> any = thorough
                ? rows.reaches(command, sample.all(), sample.example(), LIMIT)
                : samples.spend(
                        sample.route(), command, limit -> rows.reaches(command, sample.all(), sample.example(), limit));
        SurveyedIdentity.Rows found =
                any.timedOut() ? null : new SurveyedIdentity.Rows(any.value().orElse(false) ? 1 : 0, 0);
        return new Found(
                new SurveyedIdentity.Reach(
                        sample.route().name(),
                        command.toString(),
                        found,
                        found,
                        any.refusal(),
                        rows.privileges.withheld(command)),
                any,
                Optional.empty());
    }

    private static SurveyedIdentity.@Nullable Rows rows(Tried<RelationRows.Counted> tried) {
        return tried.timedOut()
                ? null
                : tried.value().map(RelationRows.Counted::rows).orElse(SurveyedIdentity.Rows.NONE);
    }
}
