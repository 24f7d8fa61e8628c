package org.permbench.engines.fga;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.openfga.language.DslToJsonTransformer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.permbench.testing.TestDatabase;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** A database with the engine installed, and its API as methods. */
final class FgaStore implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    final TestDatabase database;

    FgaStore() throws SQLException, IOException {
        database = TestDatabase.withEngines("identity", "fga");
    }

    /** The optional arguments of the explicit queries. */
    record Options(
            @Nullable Object contextualTuples,
            @Nullable String modelId,
            @Nullable Object context) {
        static final Options NONE = new Options(null, null, null);
    }

    static @Nullable String json(@Nullable Object value) {
        try {
            return value == null || value instanceof String ? (String) value : JSON.writeValueAsString(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The JSON of a model in OpenFGA's DSL. Its header may be left out. */
    static String modelJson(String dsl) throws Exception {
        return new DslToJsonTransformer().transform(dsl.contains("schema 1.1") ? dsl : "model\n  schema 1.1\n" + dsl);
    }

    /** The key of a tuple written as "user relation object", perhaps followed by a condition and its context. */
    static Map<String, Object> key(String tuple) {
        String[] parts = tuple.split(" ", 5);
        Map<String, Object> key = new HashMap<>(Map.of("user", parts[0], "relation", parts[1], "object", parts[2]));
        if (parts.length > 3) {
            try {
                key.put(
                        "condition",
                        Map.of("name", parts[3], "context", JSON.readTree(parts.length > 4 ? parts[4] : "{}")));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return key;
    }

    static List<Map<String, Object>> keys(String... tuples) {
        return Arrays.stream(tuples).map(FgaStore::key).toList();
    }

    /** Asserts that the call raises this OpenFGA error in its documented form, and gives the message. */
    static String assertRaises(int code, ThrowingCallable call) {
        PSQLException raised = catchThrowableOfType(PSQLException.class, call);
        assertThat((Throwable) raised).as("error %d", code).isNotNull();
        ServerErrorMessage error = raised.getServerErrorMessage();
        assertThat(error.getDetail()).as(raised.getMessage()).matches("openfga:" + code + " [a-z_]+");
        assertThat(error.getSQLState()).isEqualTo(code == 2002 ? "54001" : "22023");
        assertThat(error.getHint()).isNotBlank();
        return error.getMessage();
    }

    void clear() throws SQLException {
        database.value("select permissions.fga_delete_store()");
    }

    String model(String dsl) throws Exception {
        return jsonModel(modelJson(dsl));
    }

    String jsonModel(Object model) throws SQLException {
        return database.value("select permissions.fga_write_authorization_model(?)", json(model));
    }

    void write(@Nullable Object writes, @Nullable Object deletes) throws SQLException {
        database.value("select permissions.fga_write(writes => ?, deletes => ?)", json(writes), json(deletes));
    }

    void writeAll(List<?> keys) throws SQLException {
        for (int from = 0; from < keys.size(); from += 100) {
            write(keys.subList(from, Math.min(from + 100, keys.size())), null);
        }
    }

    void tuples(String... tuples) throws SQLException {
        writeAll(keys(tuples));
    }

    boolean check(String subject, String relation, String object) throws SQLException {
        return check(subject, relation, object, Options.NONE);
    }

    boolean check(String subject, String relation, String object, Options options) throws SQLException {
        return ask("fga_check(subject => ?, relation => ?, object => ?", subject, relation, object, options)
                .equals(List.of("t"));
    }

    List<String> listObjects(String subject, String type, String relation, Options options) throws SQLException {
        return ask("fga_list_objects(subject => ?, type => ?, relation => ?", subject, type, relation, options);
    }

    /** Several filters are separated by commas. */
    List<String> listUsers(String object, String relation, String filters, Options options) throws SQLException {
        String call = "fga_list_users(object => ?, relation => ?, user_filters => string_to_array(?, ',')";
        return ask(call, object, relation, filters, options);
    }

    /** Makes {@code type:id} the current subject. */
    void become(String subject) throws SQLException {
        String[] parts = subject.split(":", 2);
        database.value(
                "select set_config('permissions.subject_type', ?, false), set_config('permissions.subject_id', ?, false)",
                parts[0],
                parts[1]);
    }

    boolean checkCurrent(String relation, String object) throws SQLException {
        return "t"
                .equals(database.value(
                        "select permissions.fga_check_current(relation => ?, object => ?)", relation, object));
    }

    List<String> listCurrent(String type, String relation) throws SQLException {
        return database.column("select permissions.fga_list_objects_current(type => ?, relation => ?)", type, relation);
    }

    private List<String> ask(String call, String first, String second, String third, Options options)
            throws SQLException {
        return database.column(
                "select permissions." + call + ", contextual_tuples => ?, model_id => ?, context => ?)",
                first,
                second,
                third,
                json(options.contextualTuples()),
                options.modelId(),
                json(options.context()));
    }

    @Override
    public void close() throws SQLException {
        database.close();
    }
}
