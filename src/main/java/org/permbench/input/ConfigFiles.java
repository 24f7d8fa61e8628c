package org.permbench.input;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigIncludeContext;
import com.typesafe.config.ConfigIncluder;
import com.typesafe.config.ConfigIncluderClasspath;
import com.typesafe.config.ConfigIncluderFile;
import com.typesafe.config.ConfigIncluderURL;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigResolveOptions;
import java.io.File;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A HOCON file and those it includes. Typesafe Config by itself skips a missing include and fetches a URL; here an
 * include is a file that must exist, and is read like any other.
 */
final class ConfigFiles {
    private static final int MAX_CHARACTERS = 1 << 20;
    private static final int MAX_FILES = 200;

    /** Each file is described to the library by its number, which survives the merging of origins. */
    private static final Pattern ORIGIN = Pattern.compile("<file (\\d+)>(?:: (\\d+)(?:-\\d+)?)?");

    private final List<SourceFile> files = new ArrayList<>();

    record Place(SourceFile file, int fileNumber, int line) {}

    ConfigObject load(SourceFile file, boolean withEnvironment) {
        try {
            return parse(file, List.of())
                    .toConfig()
                    .resolve(ConfigResolveOptions.defaults().setUseSystemEnvironment(withEnvironment))
                    .root();
        } catch (ConfigException e) {
            String message = ORIGIN.matcher(String.valueOf(e.getMessage()))
                    .replaceFirst("")
                    .replaceFirst("^: ", "")
                    .replace(", or you may be able to rename the file .properties rather than .conf", "");
            Place place = place(e.origin() == null ? "" : e.origin().description());
            throw SetupException.at(place.file().name(), place.line(), Passwords.hide(message));
        } catch (StackOverflowError e) {
            throw SetupException.at(file.name(), 1, "nested too deeply.");
        }
    }

    List<SourceFile> files() {
        return List.copyOf(files);
    }

    Place place(ConfigOrigin origin) {
        return place(origin.description());
    }

    private Place place(String description) {
        Matcher origin = ORIGIN.matcher(description);
        if (!origin.find()) {
            return new Place(files.get(0), 0, 1);
        }
        int number = Integer.parseInt(origin.group(1));
        return new Place(files.get(number), number, origin.group(2) == null ? 1 : Integer.parseInt(origin.group(2)));
    }

    private ConfigObject parse(SourceFile file, List<Path> including) {
        if (file.text().length() > MAX_CHARACTERS) {
            throw new SetupException(file.name() + ": larger than the limit of 1 MB for a configuration file.");
        }
        List<Path> chain = new ArrayList<>(including);
        chain.add(file.path());
        ConfigParseOptions options = ConfigParseOptions.defaults()
                .setOriginDescription("<file " + files.size() + ">")
                .setIncluder(new Includer(file, chain));
        files.add(file);
        return ConfigFactory.parseString(file.text(), options).root();
    }

    private final class Includer
            implements ConfigIncluder, ConfigIncluderFile, ConfigIncluderURL, ConfigIncluderClasspath {
        private final SourceFile from;
        private final List<Path> chain;

        Includer(SourceFile from, List<Path> chain) {
            this.from = from;
            this.chain = chain;
        }

        @Override
        public ConfigIncluder withFallback(ConfigIncluder fallback) {
            return this;
        }

        @Override
        public ConfigObject include(ConfigIncludeContext context, String what) {
            if (what.contains("://")) {
                throw refused(what, "only files can be included, not URLs.");
            }
            Path path = Folders.resolve(from.path().resolveSibling(""), what);
            Path withExtension = path.resolveSibling(path.getFileName() + ".conf");
            Path found = !Files.isRegularFile(path) && Files.isRegularFile(withExtension) ? withExtension : path;
            if (chain.contains(found)) {
                throw refused(what, "\"" + what + "\" includes itself.");
            }
            if (files.size() >= MAX_FILES) {
                throw refused(what, "more than " + MAX_FILES + " includes.");
            }
            SourceFile included;
            try {
                included = SourceFile.read(found);
            } catch (SetupException e) {
                throw refused(what, "cannot include " + e.getMessage());
            }
            return parse(included, chain);
        }

        @Override
        public ConfigObject includeFile(ConfigIncludeContext context, File what) {
            return include(context, what.getPath());
        }

        @Override
        public ConfigObject includeURL(ConfigIncludeContext context, URL what) {
            throw refused(what.toString(), "only files can be included, not URLs.");
        }

        @Override
        public ConfigObject includeResources(ConfigIncludeContext context, String what) {
            throw refused(what, "only files can be included, not the class path.");
        }

        private SetupException refused(String what, String message) {
            List<String> lines = from.text().lines().toList();
            int index = 0;
            while (index < lines.size()
                    && !(lines.get(index).contains("include")
                            && lines.get(index).contains(what))) {
                index++;
            }
            return SetupException.at(from.name(), index < lines.size() ? index + 1 : 1, message);
        }
    }
}
