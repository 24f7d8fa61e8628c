package org.permbench.server;

import static org.permbench.server.Observations.ask;
import static org.permbench.server.Observations.await;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.sql.SQLException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.permbench.cleanup.FileModes;
import org.permbench.endpoint.Endpoint;

/** Stands for a server that a user cares about: TLS and SCRAM only, others' data, and no superuser on offer. */
public final class ForeignServer implements AutoCloseable {
    public static final String PASSWORD = "s3cr:t/@ +é%";

    private final Database database =
            Servers.open(new ServerSpec.Embedded(18), new DatabaseRequest(Map.of(), 4, false, false));
    private final Path certificate = Servers.temporaryFolder().resolve("server.crt");

    public ForeignServer() throws Exception {
        Path data = Path.of(ask(superuser(), "show data_directory"));
        writeKeys(data);
        Files.writeString(data.resolve("pg_hba.conf"), """
                host all postgres 127.0.0.1/32 password
                hostssl all all 127.0.0.1/32 scram-sha-256
                """);
        ask(superuser(), "create role tester login createdb createrole password '" + PASSWORD + "'");
        ask(superuser(), "create role reader login connection limit 3 password 'other'");
        ask(superuser(), "create role authenticated; create role app_user");
        ask(superuser(), "create database shop owner tester");
        ask(superuser(), "create database permbench_0123456789ab owner tester");
        ask(superuser(), "alter system set ssl = on");
        ask(superuser(), "select pg_reload_conf()");
        await("TLS", () -> ask(superuser(), "show ssl").equals("on"));
    }

    public Endpoint superuser() {
        return database.owner();
    }

    public String port() {
        return superuser().libpqEnvironment().get("PGPORT");
    }

    public Path certificate() {
        return certificate;
    }

    /** Of the database {@code shop}, for its owner. */
    public String url() {
        String password = URLEncoder.encode(PASSWORD, StandardCharsets.UTF_8).replace("+", "%20");
        return "postgres://tester:" + password + "@127.0.0.1:" + port() + "/shop?sslmode=require";
    }

    /** Every database, role, membership and stored setting. */
    public String inventory() throws SQLException {
        return ask(superuser(), """
                select string_agg(item, e'\\n' order by item) from (
                  select (oid, datname, datdba, datacl)::text from pg_database
                  union all select a::text from pg_authid a
                  union all select m::text from pg_auth_members m
                  union all select s::text from pg_db_role_setting s) as items (item)""");
    }

    @Override
    public void close() {
        database.close();
    }

    private void writeKeys(Path data) throws Exception {
        Path store = certificate.resolveSibling("keys.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-alias",
                        "server",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=127.0.0.1",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-storepass",
                        "changeit",
                        "-keystore",
                        store.toString())
                .start()
                .waitFor();
        KeyStore keys = KeyStore.getInstance(store.toFile(), "changeit".toCharArray());
        Files.writeString(
                certificate, pem("CERTIFICATE", keys.getCertificate("server").getEncoded()));
        Files.writeString(
                data.resolve("server.key"),
                pem(
                        "PRIVATE KEY",
                        keys.getKey("server", "changeit".toCharArray()).getEncoded()));
        Files.copy(certificate, data.resolve("server.crt"));
        for (String file : List.of("server.key", "server.crt")) {
            Files.setOwner(FileModes.permit(data.resolve(file), "rw-------"), Files.getOwner(data));
        }
    }

    private static String pem(String kind, byte[] bytes) {
        return "-----BEGIN " + kind + "-----\n" + Base64.getMimeEncoder().encodeToString(bytes) + "\n-----END " + kind
                + "-----\n";
    }
}
