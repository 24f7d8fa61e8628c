package org.permbench.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.permbench.input.SetupException;
import org.permbench.script.SqlFile.Copy;
import org.permbench.script.SqlFile.Generator;
import org.permbench.script.SqlFile.Piece;
import org.permbench.script.SqlFile.Statement;

class SqlFileTest {
    private static final Map<String, String> VARIABLES = Map.of("n", "5", "who", "O'Br\"ien", "path", "a\\b");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select ';''', \";\"\"\", E'\\';', '\\', '{\"a\": 1}'::jsonb ? 'a', :n",
                "select /* ; /* ; */ ' */ 1 -- ;\r\n + 2",
                "do $a$ begin perform $$;$$, $b$ $a ; $b$; end $a$",
                "select a$b$c, $1, date'\\'",
                "create rule r as on insert to t do also (insert into a values (1); insert into b values (2))",
                "create function f() returns int begin /**/ atomic select case when true then 1 end; select t.end as case from t; end",
                "create function begin(begin int) returns int return case when true then 1 end",
                "begin",
                "copy (select 1 from stdin) to stdout"
            })
    void aStatementComesOutByteForByte(String sql) {
        assertThat(SqlFile.split("f.sql", "-- intro\n/* x */ " + sql + ";;\nselect 2 -- bye"))
                .map(Piece::sql)
                .containsExactly(sql, "select 2");
    }

    @Test
    void readsADump() {
        String dump = """
                \\restrict abc
                \\set ON_ERROR_STOP on
                \\echo Use "CREATE EXTENSION it's" to load this file. \\quit
                COPY public.t (a, b) FROM stdin;
                1\tit's; :n
                \\.x\t\\N
                \\.

                copy t from STDIN with (format csv); -- none
                \\.
                select 'vacuum'
                \\gexec
                select 1;
                \\unrestrict abc
                """;
        assertThat(SqlFile.split("f.sql", dump, VARIABLES))
                .containsExactly(
                        new Copy(4, "COPY public.t (a, b) FROM stdin", "1\tit's; :n\n\\.x\t\\N\n"),
                        new Copy(9, "copy t from STDIN with (format csv)", ""),
                        new Generator(11, "select 'vacuum'"),
                        new Statement(13, "select 1"));
        assertThat(SqlFile.split("f.sql", dump.replace("\n", "\r\n")))
                .map(Piece::line)
                .containsExactly(4, 9, 11, 13);
    }

    @Test
    void substitutesAsPsqlDoes() {
        String text = "select :n::n, :'who', :\"who\", a[1:m], ':n', $$:n$$ /* :n */, x like:'path', :n;:n";
        assertThat(SqlFile.split("f.sql", text, VARIABLES))
                .map(Piece::sql)
                .containsExactly(
                        "select 5::n, 'O''Br\"ien', \"O'Br\"\"ien\", a[1:m], ':n', $$:n$$ /* :n */, x like E'a\\\\b', 5",
                        "5");
    }

    /** A ~ stands for a line break. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            select 1;~\\connect other | 2: \\connect is a psql meta-command
            \\! ls | 1: \\! is a psql meta-command
            \\copy t from program 'ls' | 1: permbench runs no program
            \\copy t to out.csv | 1: permbench runs only \\copy TABLE from FILE
            \\set n 'open | 1: a quote is never closed
            ~\\if true~select 1; | 2: this \\if has no \\endif
            \\if :n~\\endif | 1: the condition is "5"
            \\if 1~\\else~\\elif 1~\\endif | 3: \\elif cannot follow \\else
            \\endif | 1: \\endif has no \\if
            select 1~\\echo a | 2: \\echo interrupts the statement that starts on line 1
            select 1; \\gexec | 1: \\gexec must end a query
            ~do $x$ begin~end $y$; | 2: the dollar quote $x$ that starts here is never closed
            /* /* */ | 1: the comment that starts here is never closed
            ~create function f() begin atomic~select 1; | 2: the statement that starts here has a BEGIN ATOMIC
            copy t from stdin;~1~2 | 1: the data of this COPY does not end
            copy t from stdin; 1~\\. | 1: the data of COPY ... FROM stdin must start on the next line
            select~:'whom' | 2: unknown variable :'whom'. The variables are: n, path, who.
            """)
    void aFaultIsNamedWithItsLine(String text, String message) {
        assertThatThrownBy(() -> SqlFile.split("f.sql", text.replace('~', '\n'), VARIABLES))
                .isInstanceOf(SetupException.class)
                .hasMessageStartingWith("f.sql:" + message);
    }

    @Test
    void psqlCommandsChooseAndShapeTheStatements() {
        String text = """
                \\set greeting 'it''s\\t' :n
                \\if :{?missing}
                  select 'no';
                  \\if unreadable
                  \\! ls
                  \\endif
                \\elif yes
                  select :'greeting'
                  \\if off
                    , 'no'
                  \\else
                    , 2
                  \\endif
                  ;
                \\else
                  select 'no';
                \\endif
                \\unset n \\\\ select :{?n} as gone \\gset is_
                \\copy t (a, "from") from 'my data.csv' with (format csv);
                \\ir parts/:who.sql;
                \\quit
                select 'no';
                """;
        assertThat(SqlFile.split("f.sql", text, VARIABLES))
                .containsExactly(
                        new Statement(8, "select 'it''s\t5'\n, 2"),
                        new SqlFile.Capture(18, "select FALSE as gone", "is_"),
                        new SqlFile.CopyFile(19, "copy t (a, \"from\") from stdin with (format csv)", "my data.csv"),
                        new SqlFile.Include(20, "parts/O'Br\"ien.sql", true));
    }

    @Test
    void noShellCommandIsRun() {
        assertThatThrownBy(() -> SqlFile.split("f.sql", "\\set home `pwd`"))
                .hasMessageContaining("runs no shell command");
    }

    @Test
    void aMigrationKeepsTheColonsThatAreSql() {
        String text = "select a[1:n], json_object('k':n, 'j':'x'), array[:n, :n], :'path' limit :n";
        assertThat(new SqlFileSplitter("f.sql", text, PsqlVariables.sparingSql(VARIABLES)).next())
                .contains(
                        new Statement(1, "select a[1:n], json_object('k':n, 'j':'x'), array[5, 5], E'a\\\\b' limit 5"));
    }
}
