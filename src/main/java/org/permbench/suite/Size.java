package org.permbench.suite;

/** A scale and a shape that a suite knows. Where it declares none, the name is {@code default}. */
public record Size(String scale, String shape) {
    static final String DEFAULT = "default";

    /** As budgets spell it: {@code medium}, or {@code medium-deep} for a shape other than the default. */
    public String key() {
        return shape.equals(DEFAULT) ? scale : scale + "-" + shape;
    }
}
