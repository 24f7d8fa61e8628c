package org.permbench.input;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Turns a file's bytes into text: UTF-8, or UTF-16 with a byte order mark. Any other encoding would be a guess. */
final class Encodings {
    private Encodings() {}

    static String decode(String source, byte[] bytes) {
        if (startsWith(bytes, 'P', 'G', 'D', 'M', 'P')) {
            throw new SetupException(source + ": this is a pg_dump archive. Dump with --format=plain.");
        }
        if (startsWith(bytes, 'P', 'K', 3, 4) || startsWith(bytes, 0x1f, 0x8b)) {
            throw new SetupException(source + ": this is a workbook or a compressed file. Save it as plain text.");
        }
        Charset charset = startsWith(bytes, 0xff, 0xfe) ? UTF_16LE : startsWith(bytes, 0xfe, 0xff) ? UTF_16BE : UTF_8;
        int valid = validLength(bytes, charset);
        String text = new String(bytes, 0, valid, charset);
        int nul = text.indexOf('\0');
        if (nul >= 0) {
            throw SetupException.at(
                    source,
                    lineOf(text, nul),
                    "a NUL byte: the file is binary, UTF-32, or UTF-16 without a byte order mark. Save it as UTF-8.");
        }
        if (valid < bytes.length) {
            throw SetupException.at(
                    source,
                    lineOf(text, text.length()),
                    "byte 0x%02X is not valid %s: the file is in another encoding, such as Windows-1252."
                                    .formatted(bytes[valid], charset)
                            + " Save it as UTF-8.");
        }
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    private static int validLength(byte[] bytes, Charset charset) {
        CharsetDecoder decoder = charset.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer scratch = CharBuffer.allocate(8192);
        CoderResult result;
        do {
            result = decoder.decode(in, scratch.clear(), true);
        } while (result.isOverflow());
        return in.position();
    }

    private static int lineOf(String text, int offset) {
        return 1 + (int) text.chars().limit(offset).filter(c -> c == '\n').count();
    }

    private static boolean startsWith(byte[] bytes, int... prefix) {
        for (int i = 0; i < prefix.length; i++) {
            if (i >= bytes.length || (bytes[i] & 0xff) != prefix[i]) {
                return false;
            }
        }
        return true;
    }
}
