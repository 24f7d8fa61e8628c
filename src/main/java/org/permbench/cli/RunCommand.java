package org.permbench.cli;

import java.util.Map;
import org.permbench.gatling.Launcher;
import picocli.CommandLine.Command;

@Command(
        name = "run",
        description = "Runs a suite, a bundled design or bare pgbench scripts, and writes the report.",
        footer = {
            "  permbench run my-suite",
            "  permbench run my-suite --patch none,rewrite.sql --rounds 6",
            "  permbench run --design d --impl pg_permissions--0.1.0.sql --scale medium",
            "  permbench run --only rbac_check --clients 1,2,4,8,16 --var.docs 50000 --set.work_mem 16MB",
            "  permbench run --url postgres://me@localhost/shop -f read.sql@9 -f write.sql@1 -c 8 -T 30",
            "",
            "A TIME is seconds, or has a unit: 500ms, 30s, 5m. --no-check is --check=false.",
            "With --file, -s sets the variable :scale, as in pgbench."
        })
final class RunCommand extends SettingsCommand {
    @Override
    public Integer call() {
        return Launcher.run(settings(Map.of()));
    }
}
