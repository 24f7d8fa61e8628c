package org.permbench.engines.cedar;

import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Random Cedar expressions over a {@link World}. Most are well typed, so that evaluation gets far. */
final class Expressions {

    private final Random random;

    Expressions(Random random) {
        this.random = random;
    }

    /** An expression of the sort that this letter names in {@link #forms}. */
    String of(char sort, int depth) {
        if (sort == 'a' || random.nextInt(40) == 0) {
            sort = "bbnnseeSEridtu".charAt(random.nextInt(14));
        }
        String[] choices = (depth <= 0 || random.nextInt(8) == 0 ? leaves(sort) : forms(sort)).split(" ; ");
        String[] parts = choices[random.nextInt(choices.length)].split("\\$");
        StringBuilder text = new StringBuilder(parts[0]);
        for (int i = 1; i < parts.length; i++) {
            String operand = of(parts[i].charAt(0), depth - 1);
            // Bare operands try the precedence. Some of them make the text invalid, for both parsers.
            text.append(random.nextInt(12) == 0 ? operand : "(" + operand + ")").append(parts[i].substring(1));
        }
        return text.toString();
    }

    String several(int most, String separator, Supplier<String> item) {
        return Stream.generate(item).limit(random.nextInt(most + 1)).collect(Collectors.joining(separator));
    }

    private static String forms(char sort) {
        return switch (sort) {
            case 'b' ->
                "$b && $b ; $b || $b ; $b || $b && $b ; !$b ; !!$b ; if $b then $b else $b ; $a == $a ; $a != $a"
                        + " ; $e == $e ; $S == $S ; $r == $r ; $i == $i ; $d == $d ; $n < $n ; $n <= $n ; $n > $n"
                        + " ; $n >= $n ; $e in $e ; $e in $E ; principal in $e ; principal in $E ; $e is user"
                        + " ; $e is App::Doc in $e ; $e is Team in $E ; $e has n ; $r has \"a b\" ; $e has r.n"
                        + " ; $e has e.r.n ; $s like \"a*\" ; $s like \"*\\**\" ; $s like \"_%*\" ; $s like \"*\\\\\""
                        + " ; $S.contains($a) ; $S.contains($n) ; $E.contains($e) ; $S.containsAll($S)"
                        + " ; $S.containsAny($S) ; $S.isEmpty() ; $e.hasTag($s) ; $e.b ; $i.isIpv4() ; $i.isIpv6()"
                        + " ; $i.isLoopback() ; $i.isMulticast() ; $i.isInRange($i) ; $d.lessThan($d)"
                        + " ; $d.lessThanOrEqual($d) ; $d.greaterThan($d) ; $d.greaterThanOrEqual($d)"
                        + " ; $t < $t ; $t >= $t ; $t == $t ; $u <= $u ; $u > $u ; $u == $u";
            case 'n' ->
                "$n + $n ; $n - $n - $n ; $n * $n ; $n + $n * $n ; -$n ; $e.n ; $r.n ; $r[\"a b\"] ; $e.getTag($s)"
                        + " ; if $b then $n else $n ; $u.toMilliseconds() ; $u.toSeconds() ; $u.toMinutes() ; $u.toHours() ; $u.toDays()";
            case 't' -> "$t.offset($u) ; $t.toDate() ; datetime($s) ; if $b then $t else $t";
            case 'u' -> "$t.durationSince($t) ; $t.toTime() ; duration($s)";
            case 's' -> "$e.s ; if $b then $s else $s ; {k: $s}.k";
            case 'e' -> "$e.e ; if $b then $e else $e";
            case 'S' -> "[$n, $n] ; [$a, $a, $a] ; [$S] ; [$r, $r] ; $e.set";
            case 'E' -> "[$e] ; [$e, $e] ; $e.es";
            case 'r' -> "{n: $n} ; {\"a b\": $n, n: $n} ; {left: $a, n: $n,} ; $e.r";
            case 'i' -> "$e.ip ; ip($s) ; if $b then $i else $i";
            default -> "$e.d ; decimal($s) ; if $b then $d else $d";
        };
    }

    private String leaves(char sort) {
        return switch (sort) {
            case 'b' -> "true ; true ; false ; context.b ; principal in resource.e ; resource has s";
            case 'n' ->
                "0 ; 1 ; 2 ; -1 ; --2 ; 1 ; 2 ; context.n ; resource.n ; 9223372036854775807 ; -9223372036854775808";
            case 's' -> "\"\" ; \"a\" ; \"\\x61\" ; \"a*b\" ; \"_%\\\\\" ; \"\\u{e9}\\n\" ; \"::1\" ; \"1.5\"";
            case 'e' -> "principal ; resource ; action ; resource.e ; " + World.anyUid(random) + " ; principal";
            case 'S' -> "[] ; [1] ; [2, 1, 1] ; [1, 2] ; [{}] ; [[1], [1, 2]] ; [{n: 1}] ; context.set";
            case 'E' -> "[] ; [principal, resource] ; context.es";
            case 'r' -> "{} ; context ; context.r ; {n: 1}";
            case 't' -> calls("datetime", "2024-02-29 2024-02-28T23:00:00.000-0100 1969-12-31T23:59:59.999Z");
            case 'u' -> calls("duration", "0ms 1d 24h -90m 9223372036854775807ms");
            case 'i' ->
                calls(
                        "ip",
                        "10.0.0.1 10.0.0.1/32 10.0.0.1/8 10.0.0.0/8 127.0.0.2 127.0.0.1/7 224.1.0.0/4 224.0.0.0/3"
                                + " 0.0.0.0/0 ::1 0:0::1/128 ::1/127 FF00::2 ::/0 ::ffff:a00:1 ::ffff:10.0.0.1 10.0.0"
                                + " 10.0.0.01 10.0.0.1/33 10.0.0.1/08 256.0.0.1 1:: 1:2:3:4:5:6:7:: 1::2::3 1:2 00001::");
            default ->
                calls(
                        "decimal",
                        "1.5 1.50 01.5000 -0.0 0.0 -1.25 2.0 1.23456 1 .5 922337203685477.5807 922337203685477.5808"
                                + " -922337203685477.5808");
        };
    }

    private static String calls(String function, String arguments) {
        return Stream.of(arguments.split(" "))
                .map(argument -> function + "(\"" + argument + "\")")
                .collect(Collectors.joining(" ; "));
    }
}
