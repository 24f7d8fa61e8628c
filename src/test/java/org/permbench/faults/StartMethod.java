package org.permbench.faults;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.permbench.testing.MavenCommand;

/** The two ways to start a run, and the command {@code advise}. */
enum StartMethod {
    COMMAND,
    MAVEN,
    ADVISE;

    List<String> command(Map<String, String> settings) {
        List<String> words = new ArrayList<>();
        if (this != MAVEN) {
            words.addAll(List.of(System.getProperty("permbench.command"), this == ADVISE ? "advise" : "run"));
        } else {
            words.addAll(MavenCommand.in(MavenCommand.repository(), "gatling:test"));
            // The build that runs this test is using the classes.
            words.addAll(List.of("-Dmaven.main.skip", "-Dmaven.test.skip", "-Dmaven.resources.skip"));
        }
        settings.forEach((name, value) -> words.add((this == MAVEN ? "-D" : "--") + name + "=" + value));
        return words;
    }
}
