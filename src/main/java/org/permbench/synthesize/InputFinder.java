package org.permbench.synthesize;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.permbench.catalog.CatalogColumn;
import org.permbench.catalog.CodeFacts;
import org.permbench.catalog.Term;
import org.permbench.script.SqlText;

/** Works out how an identity reaches the policies, and links each column that is compared with it. */
final class InputFinder {
    private static final String SINGLE_CLAIM = "request.jwt.claim";
    private static final Map<String, String> SUPABASE_COLUMNS = Map.of("sub", "id", "email", "email");

    /** Claims that Supabase Auth sets alike for every signed-in user. */
    private static final Set<String> SUPABASE_FIXED =
            Set.of("role", "aud", "iss", "exp", "iat", "amr", "session_id", "phone", "is_anonymous");

    final List<CallerInput> inputs = new ArrayList<>();
    final List<String> guesses = new ArrayList<>();

    private final KeyGraph graph;
    private final CodeFacts policies;
    private final SeedRequest request;

    InputFinder(KeyGraph graph, CodeFacts policies, SeedRequest request) {
        this.graph = graph;
        this.policies = policies;
        this.request = request;
        Map<Term.Input, List<Term.Input>> spellings = new LinkedHashMap<>();
        if (request.supabase()) {
            spellings.put(new Term.Input(Term.Input.CLAIMS, List.of("sub")), new ArrayList<>());
        }
        for (Term.Input input : policies.inputs()) {
            Term.Input usual = usualSpelling(input);
            if (request.identities().isEmpty()
                    || spellings.containsKey(usual)
                    || request.identities().stream().anyMatch(choice -> choice.covers(usual))) {
                spellings.computeIfAbsent(usual, key -> new ArrayList<>()).add(input);
            }
        }
        request.identities().stream()
                .filter(choice -> spellings.keySet().stream().noneMatch(choice::covers))
                .forEach(choice -> spellings.put(choice.input(), List.of()));
        spellings.forEach(this::settle);
    }

    /** Supabase's functions also look for each claim in a setting of its own. */
    private Term.Input usualSpelling(Term.Input input) {
        if (!request.supabase() || !(input.setting() + ".").startsWith(SINGLE_CLAIM + ".")) {
            return input;
        }
        Stream<String> claim = input.setting().equals(SINGLE_CLAIM)
                ? Stream.of()
                : Stream.of(input.setting().substring(SINGLE_CLAIM.length() + 1));
        return new Term.Input(
                Term.Input.CLAIMS, Stream.concat(claim, input.path().stream()).toList());
    }

    private void settle(Term.Input input, List<Term.Input> spellings) {
        Optional<IdentityChoice> given = request.identities().stream()
                .filter(choice -> choice.input().equals(input))
                .findFirst();
        boolean token = request.supabase() && input.setting().equals(Term.Input.CLAIMS);
        boolean builtIn = token && input.path().size() < 2;
        if (given.isEmpty()
                && ((token
                                && (input.path().isEmpty()
                                        || SUPABASE_FIXED.contains(input.path().get(0))))
                        || NameHint.BYPASS.fits(input.word()))) {
            if (!request.supabase()) {
                addConstants(input, spellings, List.of("off"));
            }
            return;
        }
        List<Term.Stored> columns = spellings.stream()
                .flatMap(each -> policies.comparedWith(each, Term.Stored.class).stream())
                .distinct()
                .toList();
        List<Term.Stored> keys = columns.stream().filter(graph::canHoldKey).toList();
        List<String> constants = Stream.concat(
                        spellings.stream()
                                .flatMap(each -> policies.comparedWith(each, Term.Constant.class).stream())
                                .flatMap(constant -> PolicyValues.elements(constant.text())),
                        columns.stream()
                                .filter(column -> !keys.contains(column))
                                .flatMap(column -> Stream.concat(
                                        new ColumnDomain(graph.table(column.table()), graph.column(column))
                                                .listedValues().stream(),
                                        new PolicyValues(graph, policies).asked(column).stream())))
                .distinct()
                .toList();
        Optional<Term.Stored> origin =
                given.flatMap(choice -> choice.column(graph)).map(column -> origin(input, List.of(column)));
        if (builtIn && SUPABASE_COLUMNS.containsKey(input.word())) {
            origin = Optional.of(
                    new Term.Stored("auth.users", Objects.requireNonNull(SUPABASE_COLUMNS.get(input.word()))));
        }
        if (given.flatMap(IdentityChoice::constant).isPresent()) {
            addConstants(input, spellings, List.of(given.get().constant().orElseThrow()));
        } else if (origin.isPresent()
                || (!keys.isEmpty()
                        && (constants.isEmpty()
                                || !input.word().matches("(?i).*roles?")
                                || input.equals(Term.Input.ROLE)))) {
            add(input, spellings, origin.orElseGet(() -> origin(input, keys)), keys);
        } else if (!input.equals(Term.Input.ROLE)) {
            guess(input, spellings, constants, given.isPresent());
        }
    }

    /** For an input that no policy compares with a key. */
    private void guess(Term.Input input, List<Term.Input> spellings, List<String> constants, boolean given) {
        String cast = spellings.stream()
                .map(policies::castOf)
                .filter(type -> !type.isEmpty())
                .findFirst()
                .orElse("");
        List<Term.Stored> namesakes =
                namesakes(Set.of(input.word().replaceFirst("^current_", "").replaceFirst("(?<=_id)s$", "")));
        boolean isId = input.word().matches("(?i).*(id|user|tenant|sub)") || cast.equals("uuid");
        if (!constants.isEmpty() || cast.startsWith("bool")) {
            List<String> all = new ArrayList<>(constants);
            all.addAll(
                    cast.startsWith("bool") || constants.contains("true")
                            ? List.of("false", "true")
                            : List.of("member"));
            addConstants(input, spellings, all.stream().distinct().toList());
        } else if (cast.matches("(small|big)?int.*|numeric") && !isId) {
            addConstants(input, spellings, List.of("1", "0", "100"));
        } else if (!cast.startsWith("json")
                && (isId || given)
                && (!request.supabase() || given || !namesakes.isEmpty())) {
            Term.Stored origin = namesakes.isEmpty()
                    ? graph.imagine(input.word(), CatalogColumn.key(cast.contains("int") ? "int8" : "uuid"))
                    : origin(input, namesakes);
            add(input, spellings, origin, namesakes);
            guesses.add("No policy was seen to compare " + input
                    + " with a column, so its value is a guess. --identity NAME=TABLE.COLUMN decides.");
        } else if (!request.supabase() || input.setting().equals(Term.Input.CLAIMS)) {
            guesses.add("Policies read " + input
                    + ", and what it should hold was not found, so callers leave it unset. --identity sets it.");
        }
    }

    /** The key that most of these columns lead to. */
    private Term.Stored origin(Term.Input input, List<Term.Stored> columns) {
        List<Term.Stored> origins =
                columns.stream().map(graph::origin).filter(graph::isKey).toList();
        // A table with one row for each user, such as their settings, is not where users come from.
        return origins.stream()
                .max(Comparator.comparing((Term.Stored origin) -> Collections.frequency(origins, origin))
                        .thenComparing(origin -> graph.children(origin.table()).size()))
                .orElseGet(() -> graph.imagine(input.word(), graph.column(columns.get(0))));
    }

    private void add(Term.Input input, List<Term.Input> spellings, Term.Stored origin, List<Term.Stored> compared) {
        Set<String> names = compared.stream()
                .map(Term.Stored::column)
                .filter(name -> name.matches("(?i).+_?id"))
                .collect(Collectors.toSet());
        for (Term.Stored column : compared) {
            Term.Stored own = graph.origin(column).equals(column.whole()) ? column : graph.origin(column);
            if (graph.isFree(own) || (graph.isKey(own) && !own.table().equals(origin.table()))) {
                graph.link(own, origin);
            }
        }
        namesakes(names).stream()
                .filter(column -> graph.isFree(column)
                        && graph.column(column)
                                .base()
                                .equals(graph.column(origin).base()))
                .forEach(column -> graph.link(column, origin));
        inputs.add(new CallerInput(input, Optional.of(origin), Optional.empty(), listForm(spellings)));
    }

    private void addConstants(Term.Input input, List<Term.Input> spellings, List<String> constants) {
        List<PolicyValue.Option> options = (constants.contains(request.role()) ? List.of(request.role()) : constants)
                .stream()
                        .map(text -> new PolicyValue.Option(
                                SqlText.literal(text), text.matches("true|on") ? input.word() : text))
                        .toList();
        List<String> asked =
                constants.stream().filter(text -> !text.equals("member")).toList();
        inputs.add(new CallerInput(
                input,
                Optional.empty(),
                Optional.of(new PolicyValue(options, asked, Optional.empty())),
                listForm(spellings)));
    }

    private Optional<CodeFacts.ListForm> listForm(List<Term.Input> spellings) {
        return spellings.stream()
                .flatMap(each -> policies.listForm(each).stream())
                .findFirst();
    }

    private List<Term.Stored> namesakes(Set<String> names) {
        return graph.tables().stream()
                .filter(table -> !graph.isImagined(table.name())
                        && (table.secured() || policies.tablesRead().contains(table.name())))
                .flatMap(table -> table.columns().stream()
                        .filter(column -> names.contains(column.name()))
                        .map(column -> new Term.Stored(table.name(), column.name())))
                .filter(graph::canHoldKey)
                .toList();
    }
}
