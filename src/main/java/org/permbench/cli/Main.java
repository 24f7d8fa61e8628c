package org.permbench.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import org.permbench.input.Passwords;
import org.permbench.input.SetupException;
import org.permbench.input.Suggestions;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of {@code bin/permbench}. */
@Command(
        name = "permbench",
        description = "Load tests for authorization inside PostgreSQL, with every answer checked.",
        subcommands = {
            RunCommand.class,
            InitCommand.class,
            AdviseCommand.class,
            ValidateCommand.class,
            ListCommand.class,
            ReportCommand.class,
            CompareCommand.class,
            CalibrateCommand.class,
            HelpCommand.class
        },
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 110,
        footerHeading = "%nExamples:%n",
        footer = {
            "  permbench init my-suite && permbench run my-suite",
            "  permbench run --design d --only rbac",
            "  permbench help run",
            "",
            "Exit codes: 0 all held; 1 a budget, comparison, answer or transaction failed; 2 bad usage or set-up."
        })
public final class Main {
    private static final String LOG_CONFIGURATION = "logback.configurationFile";

    private Main() {}

    public static void main(String[] arguments) {
        if (System.getProperty(LOG_CONFIGURATION) == null) {
            System.setProperty(LOG_CONFIGURATION, "org/permbench/gatling/logback.xml");
        }
        System.exit(execute(commandLine(), arguments));
    }

    static CommandLine commandLine() {
        CommandLine line = new CommandLine(new Main());
        String version = "permbench "
                + Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(not packaged)");
        line.getCommandSpec().version(version);
        for (CommandLine command : line.getSubcommands().values()) {
            command.getCommandSpec().version(version);
            if (command.getCommand() instanceof SettingsCommand) {
                SettingOptions.addTo(command.getCommandSpec());
            }
        }
        // A value that starts with @ is the user's text, not a file of arguments.
        return line.setExpandAtFiles(false)
                .setUsageHelpLongOptionsMaxWidth(34)
                .setParameterExceptionHandler((e, arguments) -> badUsage(e))
                .setExecutionExceptionHandler((e, command, parsed) -> failed(e, command.getErr()));
    }

    static int execute(CommandLine line, String... arguments) {
        if (arguments.length == 0) {
            line.usage(line.getErr());
            return CommandLine.ExitCode.USAGE;
        }
        return line.execute(SettingOptions.normalize(List.of(arguments)).toArray(String[]::new));
    }

    private static int badUsage(ParameterException e) {
        CommandSpec command = e.getCommandLine().getCommandSpec();
        String message = e instanceof UnmatchedArgumentException unmatched
                ? unknown(unmatched.getUnmatched().get(0), command)
                : e.getMessage() + ".";
        e.getCommandLine()
                .getErr()
                .println("permbench: " + Passwords.hide(message) + " See \"" + command.qualifiedName() + " --help\".");
        return CommandLine.ExitCode.USAGE;
    }

    private static String unknown(String argument, CommandSpec command) {
        if (argument.startsWith("-")) {
            String name = argument.split("=", 2)[0];
            return "unknown option " + name + "."
                    + Suggestions.didYouMean(name, command.optionsMap().keySet());
        }
        return command.parent() == null
                ? Suggestions.unknown("command", argument, command.subcommands().keySet())
                : "unexpected argument \"" + argument + "\".";
    }

    private static int failed(Exception e, PrintWriter err) {
        if (e instanceof SetupException) {
            err.println("permbench: " + e.getMessage());
        } else {
            err.println("permbench: an internal error. Please report it with these lines.");
            e.printStackTrace(err);
        }
        return CommandLine.ExitCode.USAGE;
    }
}
