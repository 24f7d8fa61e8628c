package org.permbench.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * SQL text as tokens, nested by parentheses, without its comments. It knows no precedence. That is enough for text that
 * the server has printed, in which every operation has parentheses of its own.
 */
public record SqlPhrase(List<PhraseToken> tokens) {
    public static final SqlPhrase EMPTY = new SqlPhrase(List.of());

    private static final PhraseToken NOTHING =
            new PhraseToken(PhraseToken.Kind.PUNCTUATION, "", false, List.of(), EMPTY);

    /** A name with parentheses after it. */
    public record Call(PhraseToken function, SqlPhrase inParentheses) {
        public List<SqlPhrase> arguments() {
            return inParentheses.isEmpty() ? List.of() : inParentheses.split(",");
        }
    }

    public SqlPhrase {
        tokens = List.copyOf(tokens);
    }

    public static SqlPhrase of(String sql) {
        return new PhraseParser(sql).phrase("");
    }

    /** On one line, unless a string in it has several. */
    public String text() {
        StringBuilder text = new StringBuilder();
        tokens.forEach(token ->
                text.append(token.spaced() && !text.isEmpty() ? " " : "").append(token.text()));
        return text.toString();
    }

    public boolean isEmpty() {
        return tokens.isEmpty();
    }

    public int size() {
        return tokens.size();
    }

    /** Beyond either end, a token that is nothing. */
    public PhraseToken get(int index) {
        return index < 0 || index >= size() ? NOTHING : tokens.get(index);
    }

    public SqlPhrase slice(int from, int to) {
        return from >= Math.min(to, size()) ? EMPTY : new SqlPhrase(tokens.subList(from, Math.min(to, size())));
    }

    public SqlPhrase from(int index) {
        return slice(index, size());
    }

    /** The first place of any of these words outside parentheses, or the size. */
    public int find(String... words) {
        return IntStream.range(0, size())
                .filter(i -> Stream.of(words).anyMatch(get(i)::is))
                .findFirst()
                .orElse(size());
    }

    public boolean has(String... words) {
        return find(words) < size();
    }

    /** The pieces between the places of a word outside parentheses. */
    public List<SqlPhrase> split(String word) {
        List<SqlPhrase> pieces = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= size(); i++) {
            if (i == size() || get(i).is(word)) {
                pieces.add(slice(start, i));
                start = i + 1;
            }
        }
        return pieces;
    }

    /** What {@code and} or {@code or} joins here, however it is grouped; otherwise the phrase itself. */
    public List<SqlPhrase> operands(String connective) {
        List<SqlPhrase> pieces = bare().split(connective);
        return pieces.size() == 1
                ? pieces
                : pieces.stream()
                        .flatMap(piece -> piece.operands(connective).stream())
                        .toList();
    }

    /** Without the parentheses around it, unless they hold a query. */
    public SqlPhrase bare() {
        return size() == 1 && get(0).isParentheses() && !get(0).inner().isQuery()
                ? get(0).inner().bare()
                : this;
    }

    /** Without the parentheses and casts around it. */
    public SqlPhrase uncast() {
        SqlPhrase bare = bare();
        boolean cast = bare.get(1).is("::")
                && bare.from(2).tokens.stream().noneMatch(token -> token.kind() == PhraseToken.Kind.OPERATOR)
                && !bare.has("is", "in", "and", "or", "collate");
        return cast ? bare.slice(0, 1).uncast() : bare;
    }

    public boolean isQuery() {
        return slice(0, 1).has("select", "with", "values");
    }

    /** The query, if the phrase is one in parentheses. */
    public Optional<SqlPhrase> subquery() {
        SqlPhrase bare = bare();
        return bare.size() == 1 && bare.get(0).inner().isQuery()
                ? Optional.of(bare.get(0).inner())
                : Optional.empty();
    }

    /** The call, if the phrase is one. */
    public Optional<Call> call() {
        return bare().size() == 2 ? bare().callAt(0) : Optional.empty();
    }

    /** The calls at any depth. A keyword before parentheses looks like one. */
    public List<Call> calls() {
        return nested().flatMap(phrase -> IntStream.range(0, phrase.size())
                        .mapToObj(phrase::callAt)
                        .flatMap(Optional::stream))
                .toList();
    }

    /** The phrase itself, and what stands in parentheses or brackets at any depth. */
    public Stream<SqlPhrase> nested() {
        return Stream.concat(
                Stream.of(this),
                tokens.stream()
                        .filter(token -> !token.inner().isEmpty())
                        .flatMap(token -> token.inner().nested()));
    }

    /** The names and parameters, at any depth, that are no function, type or label. Keywords and tables are among them. */
    public List<PhraseToken> references() {
        return nested().flatMap(phrase -> IntStream.range(0, phrase.size())
                        .filter(phrase::isReference)
                        .mapToObj(phrase::get))
                .toList();
    }

    /** With other text in place of some of its {@link #references}. */
    public SqlPhrase replace(Function<PhraseToken, Optional<String>> replacement) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < size(); i++) {
            PhraseToken token = get(i);
            text.append(token.spaced() ? " " : "")
                    .append(
                            isReference(i)
                                    ? replacement.apply(token).orElse(token.text())
                                    : new PhraseToken(
                                                    token.kind(),
                                                    token.spelling(),
                                                    false,
                                                    token.name(),
                                                    token.inner().isEmpty()
                                                            ? EMPTY
                                                            : token.inner().replace(replacement))
                                            .text());
        }
        return of(text.toString());
    }

    private Optional<Call> callAt(int index) {
        return get(index).kind() == PhraseToken.Kind.NAME && get(index + 1).isParentheses()
                ? Optional.of(new Call(get(index), get(index + 1).inner()))
                : Optional.empty();
    }

    private boolean isReference(int index) {
        PhraseToken.Kind kind = get(index).kind();
        return kind == PhraseToken.Kind.PARAMETER
                || (kind == PhraseToken.Kind.NAME
                        && callAt(index).isEmpty()
                        && !get(index + 1).is("=>")
                        && !slice(Math.max(0, index - 1), index).has("::", "as", ".", "collate"));
    }
}
