package org.permbench.report;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.ArrayList;
import java.util.List;

/** A piece of an output. It holds plain text, which each output escapes in its own way. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
sealed interface Block permits Table, Chart, Block.Note, Block.Items, Block.Code, Block.Group, Block.Choice {

    /** Whether it has nothing to show, and is left out. */
    boolean blank();

    static List<Block> shown(List<? extends Block> blocks) {
        return blocks.stream()
                .filter(block -> !block.blank())
                .map(Block.class::cast)
                .toList();
    }

    /** A paragraph. */
    record Note(String text) implements Block {
        @Override
        public boolean blank() {
            return text.isEmpty();
        }
    }

    /** A list under a title. */
    record Items(String title, List<String> items) implements Block {
        /** The first few, and a line that counts the rest. */
        Items atMost(int limit) {
            if (items.size() <= limit + 1) {
                return this;
            }
            List<String> first = new ArrayList<>(items.subList(0, limit));
            first.add("and " + (items.size() - limit) + " more, in the HTML report");
            return new Items(title, first);
        }

        @Override
        public boolean blank() {
            return items.isEmpty();
        }
    }

    /** Preformatted text. */
    record Code(String text) implements Block {
        @Override
        public boolean blank() {
            return text.isEmpty();
        }
    }

    /** Blocks that belong together. */
    record Group(Layout layout, String title, List<Block> blocks) implements Block {
        public Group {
            blocks = shown(blocks);
        }

        static Group of(Layout layout, String title, Block... blocks) {
            return new Group(layout, title, List.of(blocks));
        }

        @Override
        public boolean blank() {
            return blocks.isEmpty();
        }
    }

    /** How a group's blocks are laid out. */
    enum Layout {
        STACKED,
        SIDE_BY_SIDE,
        FOLDED
    }

    /** Groups of which the page shows one at a time. Choices of one name move together. */
    record Choice(String name, List<Group> options) implements Block {
        public Choice {
            options = options.stream().filter(option -> !option.blank()).toList();
        }

        @Override
        public boolean blank() {
            return options.isEmpty();
        }
    }
}
