package org.permbench.injector;

import java.util.List;
import org.permbench.settings.InjectorSettings;

/** How an injector's JVM is started: as permbench's own is, within the memory that it is given. */
final class JvmOptions {
    /** The rest is for threads, compiled code and the driver's buffers. */
    private static final double HEAP_SHARE = 0.7;

    private JvmOptions() {}

    static List<String> of(InjectorSettings settings) {
        return List.of(
                "-Xmx" + Math.round(HEAP_SHARE * (double) settings.memoryBytes() / 0x1p20) + "m",
                "-XX:+UseSerialGC",
                "-XX:PerMethodTrapLimit=0",
                "-XX:PerBytecodeTrapLimit=0",
                "-Duser.timezone=UTC");
    }
}
