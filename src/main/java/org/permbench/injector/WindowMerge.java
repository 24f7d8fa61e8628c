package org.permbench.injector;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.permbench.load.Measurement;
import org.permbench.load.WindowRequest;
import org.permbench.result.InjectorPart;

/** Adds up the injectors' measurements of one window as they come, so that only the sum is kept. */
final class WindowMerge {
    private final Measurement total;
    private final List<InjectorPart> parts = new ArrayList<>();
    private int clients;
    private long compilerMillis;

    WindowMerge(int workloads, WindowRequest request) {
        total = new Measurement(workloads, request.pace().rate() != null, request.sampleLimit());
    }

    void add(ClientShare share, Message.Measured answer, ClockOffset offset, int processors) {
        clients += share.clients();
        compilerMillis += answer.compilerMillis();
        parts.add(new InjectorPart(
                share.index(),
                share.clients(),
                answer.measurement().transactions(),
                0,
                answer.cores(),
                processors,
                (double) (offset.errorNanos() + answer.lateNanos()) / 1e6));
        total.merge(answer.measurement(), (double) share.clients() / clients, offset.calendarMillis());
    }

    int size() {
        return parts.size();
    }

    long meanCompilerMillis() {
        return compilerMillis / parts.size();
    }

    Measurement whole() {
        double all = (double) Math.max(1, total.transactions());
        total.dividedAmong(parts.stream()
                .sorted(Comparator.comparingInt(InjectorPart::injector))
                .map(part -> new InjectorPart(
                        part.injector(),
                        part.clients(),
                        part.transactions(),
                        (double) part.transactions() / all,
                        part.cores(),
                        part.processors(),
                        part.startErrorMs()))
                .toList());
        return total;
    }
}
