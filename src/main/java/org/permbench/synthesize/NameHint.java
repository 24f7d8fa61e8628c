package org.permbench.synthesize;

import java.util.regex.Pattern;

/** What a name usually means. These only decide what is tried first. */
enum NameHint {
    USER(
            "user|^sub$|uid|email|session|person|people|profile|employee|member|login|actor|author|token|key|subject|^role$|staff|principal"),
    TENANT(
            "tenan|^org|_org|organi[sz]ation|team|account|workspace|compan|group|customer|client|^class|school|store|shop|site|household|clinic"),
    PRIVILEGED("admin|owner|super|master|manager|staff|instructor|root|maintainer|moderator|operator|internal"),
    PUBLIC("public|published|shared|^open$|everyone|anyone|global|system|non_private|link"),
    WITHDRAWN(
            "delet|archiv|revok|ban(ned)?(_|$)|disabl|suspend|remov|cancel|block|lock|deactiv|inactive|hidden|reject|left_|trash|expired|pending|anonym"),
    ENABLED("activ|enabl|approv|verif|confirm|accept|^can_|allow|valid"),
    FUTURE("expir|until|valid_to"),
    LATER("(^|_)end|deadline|due|close"),
    GRANT("role|permission|privilege|capabilit|^action$|^scopes?$|^module|^feature|perfil|papel"),
    BYPASS("bypass|service|skip|disable|system|superuser");

    private final Pattern pattern;

    NameHint(String pattern) {
        this.pattern = Pattern.compile(pattern, Pattern.CASE_INSENSITIVE);
    }

    boolean fits(String name) {
        return pattern.matcher(name).find();
    }
}
