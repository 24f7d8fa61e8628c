package org.permbench.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.input.BOMInputStream;

/**
 * A text file as it was when it was read, so that an edit during a run changes nothing.
 *
 * @param name the short path, for messages
 */
public record SourceFile(Path path, String name, String text) {
    static final int MAX_MEGABYTES = 128;

    /** Reads a file, with every kind of line end as a line feed. */
    public static SourceFile read(Path path) {
        SourceFile file = readUntouched(path);
        return new SourceFile(
                file.path, file.name, file.text.replace("\r\n", "\n").replace('\r', '\n'));
    }

    /** Reads a file with its own line ends, which may be part of a function's body or of a literal. */
    public static SourceFile readUntouched(Path path) {
        Path absolute = path.toAbsolutePath().normalize();
        String name = Folders.shortName(absolute);
        return new SourceFile(absolute, name, decode(name, bytes(absolute, name)));
    }

    /** The hash of the text in UTF-8, in hexadecimal. */
    public String sha256() {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public String toString() {
        return name;
    }

    /** UTF-8, or what a byte order mark names. */
    private static String decode(String name, byte[] bytes) {
        ByteBuffer content = ByteBuffer.allocate(0);
        try (BOMInputStream in = BOMInputStream.builder()
                .setByteArray(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            Charset charset = Charsets.toCharset(in.getBOMCharsetName(), StandardCharsets.UTF_8);
            content = ByteBuffer.wrap(in.readAllBytes());
            String text = charset.newDecoder().decode(content).toString();
            if (text.indexOf(0) >= 0) {
                throw notText(name, text.substring(0, text.indexOf(0)), 0);
            }
            return text;
        } catch (IOException e) {
            String before = new String(content.array(), 0, content.position(), StandardCharsets.ISO_8859_1);
            throw notText(name, before, content.get());
        }
    }

    private static SetupException notText(String name, String before, int found) {
        return SetupException.at(
                name,
                1 + (int) before.chars().filter(c -> c == '\n').count(),
                "byte 0x%02X is not text in UTF-8, or in UTF-16 with a byte order mark.".formatted(found & 0xff)
                        + " Save the file as UTF-8 plain text. A pg_dump needs --format=plain.");
    }

    private static byte[] bytes(Path path, String name) {
        if (Files.isDirectory(path)) {
            throw new SetupException(name + ": this is a folder, and a file is needed.");
        }
        int limit = MAX_MEGABYTES << 20;
        try (InputStream in = Files.newInputStream(path)) {
            // A pipe has no size, so the read is bounded too.
            if (Files.size(path) <= limit) {
                byte[] bytes = in.readNBytes(limit + 1);
                if (bytes.length <= limit) {
                    return bytes;
                }
            }
            throw new SetupException(name + ": larger than the limit of " + MAX_MEGABYTES
                    + " MB. Generate bulk data in a seed, or use an existing database.");
        } catch (NoSuchFileException e) {
            throw new SetupException(name + ": no such file." + similarName(path), e);
        } catch (IOException e) {
            throw unreadable(path, e);
        }
    }

    private static String similarName(Path missing) {
        Path folder = missing.getParent();
        if (folder == null || !Files.isDirectory(folder) || !Files.isReadable(folder)) {
            return "";
        }
        return Suggestions.didYouMean(
                fileName(missing),
                Folders.entries(folder).stream().map(SourceFile::fileName).toList());
    }

    private static String fileName(Path path) {
        return String.valueOf(path.getFileName());
    }

    static SetupException unreadable(Path path, IOException e) {
        String reason = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
        return new SetupException(Folders.shortName(path) + ": cannot be read: " + reason + ".", e);
    }
}
