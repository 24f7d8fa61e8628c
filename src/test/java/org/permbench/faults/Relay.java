package org.permbench.faults;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** Lets pods reach a server that listens on loopback alone. */
final class Relay implements AutoCloseable {
    private final ServerSocket listener;

    Relay(String host, int serverPort) throws IOException {
        listener = new ServerSocket(0, 100, InetAddress.getByName(host));
        inBackground(() -> {
            while (true) {
                Socket client = listener.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                inBackground(() -> copy(client, server));
                inBackground(() -> copy(server, client));
            }
        });
    }

    String address() {
        return listener.getInetAddress().getHostAddress() + ":" + listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private static long copy(Socket from, Socket to) throws IOException {
        try (to) {
            to.setTcpNoDelay(true);
            return from.getInputStream().transferTo(to.getOutputStream());
        }
    }

    /** The work ends with a socket's closing, which is no failure. */
    private static void inBackground(Callable<Long> work) {
        Thread thread = new Thread(new FutureTask<>(work));
        thread.setDaemon(true);
        thread.start();
    }
}
