package org.permbench.feeders;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.testing.TestDatabase;

/** The feeders are the oracle of every design, so they are held to the published checksums and to brute force. */
class FeedersTest {
    private static final Pattern VARIABLE = Pattern.compile("(?<!:):([a-z_]+)");

    @ParameterizedTest
    @CsvSource({
        "10000, 1000, 20, 50, default, 8d25a1e0, 577076ec, ca5b4e06",
        "100000, 5000, 50, 200, deep, d394663f, 7cf80111, 3261b092",
        "100000, 5000, 50, 200, wide, d394663f, 6f7c008d, f2867b7f"
    })
    void theChecksumsAreThePublishedOnes(
            int docs, int users, int orgs, int teams, String shape, String role, String share, String folder)
            throws SQLException, IOException {
        try (TestDatabase db = shaped(docs, users, orgs, teams, shape)) {
            assertThat(List.of(checksum(db, "role"), checksum(db, "share"), checksum(db, "folder")))
                    .containsExactly(role, share, folder);
        }
    }

    /** Sizes that do not divide, a second org that is the home org, empty folders, and more memberships than teams. */
    @ParameterizedTest
    @CsvSource({"1003, 77, 9, 23, deep", "203, 60, 45, 31, default", "701, 41, 7, 13, wide", "37, 23, 3, 2, wide"})
    void theAnswersAreThoseOfBruteForce(int docs, int users, int orgs, int teams, String shape)
            throws SQLException, IOException {
        try (TestDatabase db = shaped(docs, users, orgs, teams, shape)) {
            db.execute(Files.readString(Path.of("src/test/resources/feeders/enumerated.sql")));
            List<String> feeders = db.column("select distinct feeder from answers");
            assertThat(feeders).hasSize(10);
            for (String feeder : feeders) {
                assertThat(db.column("select key || ' ' || expect from " + query(feeder) + " f (key, expect)"))
                        .as(feeder)
                        .isEqualTo(db.column(
                                "select key || ' ' || expect from answers where feeder = ? order by key", feeder));
            }
        }
    }

    private static String checksum(TestDatabase db, String name) throws SQLException, IOException {
        return db.value("select left(md5(string_agg(expect || chr(10), '')), 8) from " + query("checksums/" + name));
    }

    private static String query(String feeder) throws IOException {
        return "(" + Files.readString(Path.of("feeders", feeder + ".sql")) + ")";
    }

    private static TestDatabase shaped(int docs, int users, int orgs, int teams, String shape)
            throws SQLException, IOException {
        boolean wide = shape.equals("wide");
        Map<String, Integer> variables = Map.of(
                "docs",
                docs,
                "users",
                users,
                "orgs",
                orgs,
                "folders",
                10 * orgs,
                "all_teams",
                wide ? 4 * teams : teams,
                "teams_per_user",
                wide ? 50 : 1,
                "docs_per_team",
                wide ? 50 : 5,
                "chain_length",
                shape.equals("deep") ? 9 : 0);
        TestDatabase db = new TestDatabase();
        try (Stream<Path> files = Files.list(Path.of("feeders/shapes"))) {
            for (Path file : files.sorted().toList()) {
                db.execute(VARIABLE.matcher(Files.readString(file))
                        .replaceAll(name -> variables.get(name.group(1)).toString()));
            }
        }
        return db;
    }
}
