package org.permbench.endpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.input.SetupException;
import org.permbench.server.ServerSpec;

/** Parses only: nothing here connects. */
class ConnectionUrlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            postgres://ann:p%40ss+1@db.example:6543/my%20db               | ann@db.example:6543/my db | p@ss+1
            postgresql://ann:p@ss@[::1]/shop                              | ann@[::1]:7000/shop       | p@ss
            jdbc:postgresql://db.example/shop?user=ann@corp&password=a+b  | ann@corp@db.example:7000/shop | a b
            postgres://db.example:1?dbname=shop&connect_timeout=3         | bob@db.example:1/shop     | fromVariable
            postgres:///shop                                              | bob@elsewhere:7000/shop   | fromVariable
            """)
    void theUrlWinsOverTheVariables(String url, String endpoint, String password) {
        Map<String, String> variables =
                Map.of("PGHOST", "elsewhere", "PGPORT", "7000", "PGUSER", "bob", "PGPASSWORD", "fromVariable");
        Endpoint parsed = new ExternalAddress(url, variables).home();
        assertThat(parsed).hasToString(endpoint);
        assertThat(parsed.password()).isEqualTo(password);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mysql://ann:hunter2@db/shop             | not of the form
            host=db password=hunter2                | not of the form
            postgres://ann:hunter2/x@db/shop        | not of the form
            postgres://ann:hunter2%@db/shop         | without two hexadecimal digits
            postgres://db/shop?password=a&hunter2   | parameter 2
            postgres://ann:hunter2@a:1,b:2/shop     | several hosts
            postgres://ann:hunter2@db:99999/shop    | from 1 to 65535
            postgres://ann:hunter2@%40pg/shop       | folder of a Unix socket
            postgres://ann:hunter2@db/s?pgbouncer=1 | parameter pgbouncer is not
            postgres://ann:hunter2@db/s?sslcrl=x    | cannot honour the parameter sslcrl
            postgres://ann:hunter2@db/s?sslsni=0    | cannot honour the parameter sslsni
            postgres://db/s?preferQueryMode=simple  | The setting protocol
            postgres://db/s?ssl=1                   | ssl is true or false
            postgres://db/s?target_session_attrs=rw | must be one of any, read-write
            postgres://db/s?sslrootcert=system&sslmode=require | needs sslmode=verify-full
            """)
    void aMalformedUrlIsExplainedWithoutItsPassword(String url, String message) {
        assertThatThrownBy(() -> new ExternalAddress(url, Map.of()))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
        assertThat(new ServerSpec.External(url).toString()).doesNotContain("hunter2");
    }

    @Test
    void noServerIsAssumed() {
        assertThatThrownBy(() -> new ExternalAddress(null, Map.of())).hasMessageContaining("say which");
    }

    @Property(seed = "1", tries = 500)
    void noPasswordShowsHoweverItIsEscaped(
            @ForAll @Chars({':', '/', '?', '@', '&', '%', '=', '#', ',', '1', 'a'}) @StringLength(max = 4) String odd) {
        for (String password : List.of("hunter2" + odd, odd + "hunter2")) {
            for (String url : List.of(
                    "postgres://ann:" + password + "@db/shop",
                    "jdbc:postgresql://ann:" + password + "@db/shop",
                    "jdbc:postgresql://db/shop?password=" + password)) {
                String shown;
                try {
                    Endpoint endpoint = new ExternalAddress(url, Map.of()).home();
                    shown = endpoint + endpoint.jdbcUrl();
                } catch (SetupException e) {
                    shown = e.getMessage();
                }
                assertThat(shown + new ServerSpec.External(url)).as(url).doesNotContain("hunter2");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "postgres://db/s?ssl=true, require",
        "jdbc:postgresql://db/s?ssl=true, verify-full",
        "jdbc:postgresql://db/s?ssl, verify-full",
        "jdbc:postgresql://db/s?sslmode=require&ssl=true, require",
        "postgres://db/s?ssl=true&sslrootcert=pom.xml, verify-ca",
        "jdbc:postgresql://db/s?sslmode=require&sslrootcert=pom.xml, verify-ca",
        "postgres://db/s?requiressl=1, require",
        "postgres://db/s?ssl=false, disable"
    })
    void tlsIsAsStrictAsTheUrlsOwnDocsSay(String url, String mode) {
        assertThat(new ExternalAddress(url, Map.of("PGSSLMODE", "disable", "HOME", "/nowhere"))
                        .home()
                        .libpqEnvironment())
                .containsEntry("PGSSLMODE", mode);
    }
}
