package org.permbench.run;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The machine and the software that generate the load. */
final class Machine {
    private Machine() {}

    /** {@code BENCH_HOST}, as with the published harness, or else the processor, the cores and the memory. */
    static String host() {
        String given = System.getenv("BENCH_HOST");
        if (given != null && !given.isBlank()) {
            return given;
        }
        long bytes =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        return processor() + ", " + Runtime.getRuntime().availableProcessors() + " cores, " + Math.round(bytes / 0x1p30)
                + " GB, " + System.getProperty("os.name");
    }

    private static String processor() {
        String architecture = System.getProperty("os.arch", "");
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
            return lines.filter(line -> line.startsWith("model name"))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst()
                    .orElse(architecture);
        } catch (IOException notLinux) {
            return architecture;
        }
    }
}
