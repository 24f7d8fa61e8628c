package org.permbench.injector;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.permbench.client.Feed;
import org.permbench.client.JobText;
import org.permbench.load.WorkloadPicker;
import org.permbench.script.Value;
import org.permbench.settings.Draw;

/** A step's workloads with all of their feeders' rows, packed for the way to an injector. */
record PackedWorkloads(List<Packed> parts, boolean alternate, double zipfExponent) implements Serializable {
    private static final int NULL = -1;

    /** {@code cells} is compressed, and has each cell as its length and its text. As objects, a million rows would take many times the memory. */
    @SuppressWarnings("ArrayRecordComponent") // These are never compared.
    record Packed(JobText job, int weight, Draw draw, List<String> columns, int rows, byte[] cells)
            implements Serializable {}

    /** Packs the feeders of one step after another. Those of the step before, as in a sweep, are not packed again. */
    static final class Packer {
        private IdentityHashMap<Feed, byte[]> cells = new IdentityHashMap<>();

        PackedWorkloads pack(WorkloadPicker picker) {
            IdentityHashMap<Feed, byte[]> earlier = cells;
            cells = new IdentityHashMap<>();
            picker.jobs()
                    .forEach(job -> cells.computeIfAbsent(
                            job.feed(), feed -> earlier.containsKey(feed) ? earlier.get(feed) : compress(feed)));
            return new PackedWorkloads(
                    picker.parts().stream()
                            .map(part -> {
                                Feed feed = part.job().feed();
                                return new Packed(
                                        part.job().text(),
                                        part.weight(),
                                        part.draw(),
                                        List.copyOf(feed.columns()),
                                        feed.rows().size(),
                                        Objects.requireNonNull(cells.get(feed)));
                            })
                            .toList(),
                    picker.alternates(),
                    picker.zipfExponent());
        }
    }

    WorkloadPicker unpack(ClientShare share) {
        return new WorkloadPicker(
                parts.stream()
                        .map(part -> new WorkloadPicker.Part(part.job.with(feed(part)), part.weight, part.draw))
                        .toList(),
                alternate,
                zipfExponent,
                share.index(),
                share.injectors());
    }

    private static byte[] compress(Feed feed) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(bytes)))) {
            for (List<Value> row : feed.rows()) {
                for (Value cell : row) {
                    if (cell instanceof Value.Null) {
                        out.writeInt(NULL);
                    } else {
                        byte[] text = cell.text().getBytes(StandardCharsets.UTF_8);
                        out.writeInt(text.length);
                        out.write(text);
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static Feed feed(Packed part) {
        List<List<Value>> rows = new ArrayList<>(part.rows);
        try (DataInputStream in = new DataInputStream(
                new BufferedInputStream(new GZIPInputStream(new ByteArrayInputStream(part.cells))))) {
            while (rows.size() < part.rows) {
                Value[] row = new Value[part.columns.size()];
                for (int i = 0; i < row.length; i++) {
                    int length = in.readInt();
                    row[i] = Feed.value(
                            length == NULL ? null : new String(in.readNBytes(length), StandardCharsets.UTF_8));
                }
                rows.add(List.of(row));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Feed(part.columns, rows);
    }
}
