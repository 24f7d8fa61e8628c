package org.permbench.pooler;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** PgBouncer's administration console. The JDBC driver cannot log in there, as it begins with a {@code set} that the console refuses. */
record PgBouncerConsole(int port, String password) {
    private static final int PROTOCOL_3 = 3 << 16;
    private static final int PATIENCE_MILLIS = 10_000;

    /** Each row of the command's answer, by column name. */
    List<Map<String, String>> run(String command) throws IOException {
        try (Socket socket = new Socket(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port)) {
            socket.setSoTimeout(PATIENCE_MILLIS);
            socket.setTcpNoDelay(true);
            DataOutputStream out = new DataOutputStream(socket.getOutputStream());
            DataInputStream in = new DataInputStream(socket.getInputStream());
            byte[] startup =
                    ("user\0" + PgBouncerFiles.NAME + "\0database\0pgbouncer\0\0").getBytes(StandardCharsets.UTF_8);
            out.write(ByteBuffer.allocate(8 + startup.length)
                    .putInt(8 + startup.length)
                    .putInt(PROTOCOL_3)
                    .put(startup)
                    .array());
            in.readByte();
            in.skipNBytes(in.readInt() - 4L); // It asks for the password.
            exchange('p', password, out, in);
            return exchange('Q', command, out, in);
        }
    }

    /** Sends one message, and reads until the console is ready for the next. */
    private static List<Map<String, String>> exchange(char type, String text, DataOutputStream out, DataInputStream in)
            throws IOException {
        byte[] bytes = (text + "\0").getBytes(StandardCharsets.UTF_8);
        out.write(ByteBuffer.allocate(5 + bytes.length)
                .put((byte) type)
                .putInt(4 + bytes.length)
                .put(bytes)
                .array());
        List<String> columns = new ArrayList<>();
        List<Map<String, String>> rows = new ArrayList<>();
        while (true) {
            byte kind = in.readByte();
            ByteBuffer body = ByteBuffer.wrap(in.readNBytes(in.readInt() - 4));
            String whole = new String(body.array(), StandardCharsets.ISO_8859_1);
            if (kind == 'Z') {
                return rows;
            } else if (kind == 'E') {
                throw new IOException(whole.replaceFirst("(?s).*\0M([^\0]*).*", "$1"));
            } else if (kind == 'T') {
                // After the count, each column has its name and 18 bytes about its type.
                Pattern.compile("(?s)([^\0]+)\0.{18}")
                        .matcher(whole.substring(2))
                        .results()
                        .forEach(column -> columns.add(column.group(1)));
            } else if (kind == 'D') {
                Map<String, String> row = new HashMap<>();
                body.getShort();
                for (String column : columns) {
                    byte[] cell = new byte[Math.max(0, body.getInt())];
                    body.get(cell);
                    row.put(column, new String(cell, StandardCharsets.UTF_8));
                }
                rows.add(row);
            }
        }
    }
}
