package org.permbench.report;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.pebbletemplates.pebble.PebbleEngine;
import io.pebbletemplates.pebble.loader.ClasspathLoader;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Map;

/** Fills this package's Pebble templates, which escape every value unless they say otherwise. */
final class Templates {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final PebbleEngine ENGINE = engine();

    private Templates() {}

    private static PebbleEngine engine() {
        ClasspathLoader loader = new ClasspathLoader(Templates.class.getClassLoader());
        loader.setPrefix("org/permbench/report");
        loader.setSuffix(".peb");
        return new PebbleEngine.Builder()
                .loader(loader)
                .strictVariables(true)
                .defaultLocale(Locale.ROOT)
                .build();
    }

    /** The template sees the model's records as maps, so they need not be public. */
    static String render(String template, Object model) {
        StringWriter text = new StringWriter();
        try {
            ENGINE.getTemplate(template)
                    .evaluate(text, JSON.convertValue(model, new TypeReference<Map<String, Object>>() {}));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    static String json(Object value) {
        return JSON.valueToTree(value).toString();
    }
}
