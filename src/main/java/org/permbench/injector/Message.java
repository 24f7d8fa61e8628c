package org.permbench.injector;

import java.io.Serializable;
import java.util.List;
import org.permbench.client.ClientLogin;
import org.permbench.load.Measurement;
import org.permbench.load.WindowRequest;

/** What the coordinator and an injector say to each other. Times are those of the injector's clock. */
sealed interface Message extends Serializable {
    /** Either side sends it every second. */
    record Alive() implements Message {}

    /** Gives an injector its place, from 0. It answers {@link Ready}. */
    record Greeting(int index, int count) implements Message {}

    record Ready(String version, int processors) implements Message {}

    /** Is answered at once with {@link Time}. */
    record TimeQuery() implements Message {}

    record Time(long nanos, long epochMillis) implements Message {}

    /** {@code clients} counts those of all injectors. Is answered with {@link Connected}. */
    record Connect(ClientLogin login, PackedWorkloads workloads, int clients) implements Message {}

    record Connected(List<Integer> backends) implements Message {}

    /** The request is that of all injectors. Is answered with {@link Primed}. */
    record Prime(WindowRequest request) implements Message {}

    record Primed() implements Message {}

    /** When the warm-up starts. Is answered with {@link Measured}. */
    record Start(long nanos) implements Message {}

    /** {@code lateNanos} is by how much the order to start came after the start of the timed part. */
    record Measured(Measurement measurement, long lateNanos, double cores, long compilerMillis) implements Message {}

    /** Ends the window under way at once. */
    record Stop(String why) implements Message {}

    /** Closes the connections. */
    record Release() implements Message {}

    /** Stands in for any answer. {@code setup} says that the cause is the user's or the server's. */
    record Failed(String message, boolean setup) implements Message {}
}
