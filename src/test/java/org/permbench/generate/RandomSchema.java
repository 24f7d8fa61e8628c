package org.permbench.generate;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** A schema of a few tables with random keys, columns, checks and policies, in which every tenant may do everything to its own rows. */
final class RandomSchema {
    private static final List<String> KEYS = List.of(
            "uuid primary key default gen_random_uuid()",
            "bigint generated always as identity primary key",
            "serial primary key",
            "varchar(12) primary key",
            "text primary key check (id ~ '^[a-z]{2}_[0-9a-f]{8}$')");

    /** # stands for the column's name. */
    private static final List<String> COLUMNS = List.of(
            "text not null",
            "varchar(3) not null",
            "text not null unique",
            "char(2) not null check (# = upper(#))",
            "text not null check (# in ('a b', 'c''d'))",
            "text check (length(#) >= 30)",
            "integer not null check (# between 500 and 510)",
            "numeric(4, 3) not null",
            "smallint not null check (# % 2 = 0)",
            "mood not null",
            "mood[] not null check (cardinality(#) > 0)",
            "email not null",
            "jsonb not null check (jsonb_typeof(#) = 'array')",
            "bytea not null",
            "interval not null",
            "inet not null unique",
            "date not null check (# < date '2000-01-01')",
            "boolean not null check (#)",
            "pair not null",
            "tsvector not null",
            "money not null",
            "timestamptz not null default now()",
            "uuid not null unique default gen_random_uuid()",
            "integer not null, #_high integer not null, check (#_high > #)",
            "text, #_other text, check (num_nonnulls(#, #_other) = 1)",
            "integer not null, #_twice integer generated always as (2 * #) stored",
            "time not null, #_end time not null check (#_end > #)");

    final int tables;

    private final SplittableRandom random;
    private final StringBuilder sql = new StringBuilder();
    private final List<String> keyTypes = new ArrayList<>();

    RandomSchema(long seed) {
        random = new SplittableRandom(seed);
        tables = 3 + random.nextInt(3);
        String tenant = pick(List.of("uuid", "integer", "text"));
        sql.append("""
                create role random_%1$d;
                create type mood as enum ('sad', 'fine');
                create type pair as (a integer, b text);
                create domain email as text check (value ~* '^[^@ ]+@[^@ ]+\\.[a-z]{2,}$');
                create table orgs (id %2$s primary key);
                create function org() returns %2$s language %3$s;
                """.formatted(
                        seed,
                        tenant,
                        pick(List.of(
                                "sql stable return nullif(current_setting('app.org', true), '')::" + tenant,
                                "plpgsql stable as $$ declare v text; begin v := current_setting('app.org', true); return nullif(v, ''); end $$",
                                "sql stable as $$ select (nullif(current_setting('request.jwt.claims', true), '')::json #>> '{app,org}')::"
                                        + tenant + " $$"))));
        for (int table = 0; table < tables; table++) {
            addTable(table, tenant);
        }
        if (random.nextBoolean()) {
            sql.append("alter table t0 add latest %s %s references t%d;\n"
                    .formatted(keyTypes.get(1), pick(List.of("", "not null")), 1));
        }
        sql.append(
                "grant all on all tables in schema public to random_%1$d; grant all on all sequences in schema public to random_%1$d;"
                        .formatted(seed));
    }

    String sql() {
        return sql.toString();
    }

    private void addTable(int table, String tenant) {
        String key = pick(KEYS);
        keyTypes.add(key.split(" ", -1)[0].replace("serial", "integer"));
        List<String> parts = new ArrayList<>(List.of(
                "id " + key,
                "org_id " + tenant + " not null" + pick(List.of("", " references orgs")),
                "unique (org_id, id)"));
        for (int column = random.nextInt(2, 6); column > 0; column--) {
            parts.add(("# " + pick(COLUMNS)).replace("#", "c" + column));
        }
        String policy = pick(List.of("org_id = org()", "org_id = (select org())", "org_id in (select org())"));
        if (table > 0) {
            int parent = random.nextInt(table);
            boolean required = random.nextBoolean();
            parts.add("parent " + keyTypes.get(parent) + (required ? " not null" : ""));
            parts.add(pick(List.of(
                            "foreign key (parent) references t%d",
                            "foreign key (org_id, parent) references t%d (org_id, id)"))
                    .formatted(parent));
            policy += required && random.nextBoolean()
                    ? " and exists (select from t" + parent + " p where p.id = t" + table + ".parent)"
                    : "";
        }
        if (random.nextInt(3) == 0) {
            parts.add("above " + keyTypes.get(table) + pick(List.of("", " not null")) + " references t" + table);
        }
        sql.append(
                "create table t%1$d (%2$s);\nalter table t%1$d enable row level security;\ncreate policy own on t%1$d using (%3$s);\n"
                        .formatted(table, String.join(",\n  ", parts), policy));
    }

    private String pick(List<String> options) {
        return options.get(random.nextInt(options.size()));
    }
}
