package org.permbench.input;

import com.typesafe.config.ConfigFactory;

/** The version that the build wrote beside the classes. */
public final class PermbenchVersion {
    private PermbenchVersion() {}

    public static String get() {
        return ConfigFactory.parseResources(PermbenchVersion.class, "version.properties")
                .getString("version");
    }
}
