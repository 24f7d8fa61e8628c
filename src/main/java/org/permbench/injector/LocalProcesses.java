package org.permbench.injector;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.permbench.input.SetupException;
import org.permbench.settings.InjectorSettings;

/** Injectors as processes on this machine, from this JVM's own classes. */
final class LocalProcesses implements InjectorHost {
    private final InjectorSettings settings;
    private final List<Process> processes = new ArrayList<>();

    LocalProcesses(InjectorSettings settings) {
        this.settings = settings;
    }

    @Override
    public List<Process> start(String password) {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(JvmOptions.of(settings));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Injector.class.getName()));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put(Injector.PASSWORD, password);
        try {
            while (processes.size() < settings.count()) {
                processes.add(builder.start());
            }
        } catch (IOException e) {
            throw new SetupException("injectors: cannot start a process: " + e.getMessage(), e);
        }
        return List.copyOf(processes);
    }

    @Override
    public Optional<String> causeOfEnd(int index) throws InterruptedException {
        Process process = processes.get(index);
        return process.waitFor(1, TimeUnit.SECONDS)
                ? Optional.of("its process ended with code " + process.exitValue())
                : Optional.empty();
    }

    @Override
    public void close() {
        processes.forEach(process -> process.toHandle().destroyForcibly());
    }
}
