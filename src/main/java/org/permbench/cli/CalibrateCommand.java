package org.permbench.cli;

import java.util.Map;
import org.permbench.gatling.Launcher;
import picocli.CommandLine.Command;

@Command(
        name = "calibrate",
        description = "Runs the same scripts with permbench and with the pgbench on PATH, and prints the ratios.",
        footer = {
            "  permbench calibrate --only rbac_check --clients 2,4 --protocol simple,prepared",
            "  permbench calibrate --url postgres://me@localhost/shop -f read.sql --duration 30s"
        })
final class CalibrateCommand extends SettingsCommand {
    @Override
    public Integer call() {
        return Launcher.run(settings(Map.of("calibrate", "true")));
    }
}
