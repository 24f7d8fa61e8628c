package org.permbench.access;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** What the owner does once an identity's transaction has ended: a pooler may have only one backend to give. */
final class OwnersWork {
    interface Item {
        void run(SurveySession owner) throws SQLException;
    }

    private final SurveySession owner;
    private final List<Item> waiting = new ArrayList<>();

    OwnersWork(SurveySession owner) {
        this.owner = owner;
    }

    void add(Item item) {
        waiting.add(item);
    }

    void runAll() throws SQLException {
        if (!waiting.isEmpty()) {
            owner.begin();
            for (Item item : waiting) {
                item.run(owner);
            }
            waiting.clear();
            owner.end();
        }
    }
}
