package org.permbench.migration;

/** The tool whose conventions a folder or a file follows. */
public enum MigrationTool {
    FLYWAY("Flyway", true),
    DBMATE("dbmate", true),
    GOOSE("goose", true),
    GOLANG_MIGRATE("golang-migrate", true),
    SQITCH("sqitch", false),
    DIESEL("Diesel", true),
    PRISMA("Prisma", true),
    DRIZZLE("Drizzle", true),
    GRAPHILE_MIGRATE("graphile-migrate", true),
    SUPABASE_CLI("Supabase CLI", true),
    NONE("plain SQL", false);

    private final String title;
    private final boolean usesTransaction;

    MigrationTool(String title, boolean usesTransaction) {
        this.title = title;
        this.usesTransaction = usesTransaction;
    }

    /** Whether it runs a file in a transaction, on which {@code set local} and {@code lock} depend. */
    public boolean usesTransaction() {
        return usesTransaction;
    }

    @Override
    public String toString() {
        return title;
    }
}
