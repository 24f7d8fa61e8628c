package org.permbench.catalog;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.permbench.script.SqlToken;

/** A token of SQL, or an opening bracket with all that it encloses. */
record Fragment(SqlToken token, List<Fragment> inner) {
    /** Deeper brackets are read as plain tokens, which bounds the recursion. */
    private static final int DEEPEST = 100;

    static List<Fragment> parse(String sql) {
        return parse(SqlToken.of(sql).iterator(), 0);
    }

    /** The parts between the fragments that match. */
    static List<List<Fragment>> split(List<Fragment> fragments, String separator) {
        List<List<Fragment>> parts = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= fragments.size(); i++) {
            if (i == fragments.size() || fragments.get(i).is(separator)) {
                parts.add(fragments.subList(start, i));
                start = i + 1;
            }
        }
        return parts;
    }

    /** The parts of the dotted name that starts here, which covers twice as many fragments, less one. Empty if none does. */
    static List<String> name(List<Fragment> fragments, int start) {
        List<String> parts = new ArrayList<>();
        for (int i = start; i < fragments.size() && fragments.get(i).token.isName(); i += 2) {
            parts.add(fragments.get(i).token.text());
            if (!at(fragments, i + 1, ".")) {
                break;
            }
        }
        return parts;
    }

    static boolean at(List<Fragment> fragments, int index, String wordOrSymbol) {
        return index >= 0 && index < fragments.size() && fragments.get(index).is(wordOrSymbol);
    }

    boolean is(String wordOrSymbol) {
        return token.is(wordOrSymbol);
    }

    boolean isAny(Set<String> wordsOrSymbols) {
        return wordsOrSymbols.contains(token.text()) && is(token.text());
    }

    private static List<Fragment> parse(Iterator<SqlToken> tokens, int depth) {
        List<Fragment> fragments = new ArrayList<>();
        while (tokens.hasNext()) {
            SqlToken token = tokens.next();
            if (depth > 0 && (token.is(")") || token.is("]"))) {
                break;
            }
            boolean opens = (token.is("(") || token.is("[")) && depth < DEEPEST;
            fragments.add(new Fragment(token, opens ? parse(tokens, depth + 1) : List.of()));
        }
        return fragments;
    }
}
