package org.permbench.engines.prototypes;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import org.permbench.testing.TestDatabase;

/** The three engines that share {@code engines/prototype-api}. */
enum Prototype {
    TUPLE_CORE("tuple-core"),
    POLICY_FIRST("policy-first"),
    COMPILED_MODEL("compiled-model");

    private final String folder;

    Prototype(String folder) {
        this.folder = folder;
    }

    boolean keepsClosure() {
        return this != TUPLE_CORE;
    }

    /** A new database with this engine and its model of the library that {@code roles.sql} describes. */
    TestDatabase install() throws SQLException, IOException {
        TestDatabase database = TestDatabase.withEngines("identity", "prototype-api", folder);
        database.execute(resource("roles.sql") + resource(folder + ".sql"));
        return database;
    }

    static String resource(String name) throws IOException {
        try (InputStream text = Prototype.class.getResourceAsStream(name)) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
