package org.permbench.synthesize;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.permbench.catalog.CatalogColumn;
import org.permbench.catalog.CatalogTable;

class ValueCandidatesTest {
    /** A vector without declared dimensions has the modifier -1. */
    @ParameterizedTest
    @CsvSource({"2, 2", "1536, 1536", "-1, 3"})
    void aVectorHasTheDimensionsOfItsColumn(int modifier, int dimensions) {
        CatalogColumn column = new CatalogColumn(
                "v", "v", "vector", "vector", 'U', false, true, modifier, List.of(), List.of(), "", false, false, "");
        CatalogTable table = new CatalogTable(
                "public.t",
                "public",
                "t",
                true,
                List.of(column),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of());

        assertThat(new ValueCandidates(new ColumnDomain(table, column), List.of(), List.of()).all(0, List.of()))
                .first()
                .asString()
                .endsWith("array[" + dimensions + "])");
    }
}
