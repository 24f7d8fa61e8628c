package org.permbench.engines.prototypes;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.permbench.engines.prototypes.Fact.Grant;
import org.permbench.engines.prototypes.Fact.Link;
import org.permbench.testing.TestDatabase;

/** The rules of {@code roles.sql}, evaluated from the facts in the plainest way. */
record NaiveLibrary(Collection<Fact> facts) {
    boolean allows(TypedId subject, String permission, TypedId object) {
        Set<TypedId> subjects = atOrAbove(subject);
        Set<TypedId> objects = atOrAbove(object);
        Set<String> roles = new HashSet<>();
        for (Fact fact : facts) {
            if (fact instanceof Grant grant && subjects.contains(grant.subject()) && objects.contains(grant.object())) {
                roles.add(grant.role());
            }
        }
        return permission.equals("write")
                ? roles.contains("writer")
                : (roles.contains("reader") || roles.contains("writer")) && !roles.contains("banned");
    }

    boolean hasCycle() {
        return facts.stream()
                .anyMatch(fact ->
                        fact instanceof Link link && atOrAbove(link.upper()).contains(link.lower()));
    }

    /** Asserts that the engine's checks and lists are right for these objects, which are all those of one type. */
    void verify(TestDatabase database, TypedId subject, String permission, List<TypedId> objects) throws SQLException {
        String type = objects.get(0).type();
        String allIds = objects.stream().map(TypedId::id).collect(Collectors.joining(",", "{", "}"));
        List<String> expected = objects.stream()
                .filter(object -> allows(subject, permission, object))
                .map(TypedId::id)
                .toList();
        String check = "select id from unnest(?::text[]) id where permissions.subject_can(?, ?, ?, ?, id)";
        assertThat(database.column(check, allIds, subject.type(), subject.id(), permission, type))
                .as("checks whether %s may %s a %s, given %s", subject, permission, type, facts)
                .isEqualTo(expected);
        String list = "select unnest(permissions.subject_accessible(?, ?, ?, ?))";
        assertThat(database.column(list, subject.type(), subject.id(), permission, type))
                .as("list of each %s that %s may %s, given %s", type, subject, permission, facts)
                .isEqualTo(expected);
    }

    private Set<TypedId> atOrAbove(TypedId start) {
        List<TypedId> found = new ArrayList<>(List.of(start));
        for (int i = 0; i < found.size(); i++) {
            for (Fact fact : facts) {
                if (fact instanceof Link link && link.lower().equals(found.get(i)) && !found.contains(link.upper())) {
                    found.add(link.upper());
                }
            }
        }
        return new HashSet<>(found);
    }
}
