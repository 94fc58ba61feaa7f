// A starter adapter. Run it with: kaluki crosscheck -- java Adapter.java
//
// Fill in the operations that your program has, and delete the rest. A reply may leave out any field.
// Cards are "10H", "QS" and "JK"; seats and table melds count from 0.
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.function.UnaryOperator;
import java.util.regex.*;
import java.util.stream.Collectors;

public class Adapter {
    static final Map<String, Object> UNSUPPORTED = Map.of("unsupported", true);
    static final List<String> RANKS = List.of("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A");
    static final Map<String, UnaryOperator<Map<String, Object>>> HANDLERS = new LinkedHashMap<>();

    static {
        // cards -> legal, value
        HANDLERS.put("meld", request -> Map.of("legal", isMeld((List<?>) request.get("cards"))));
        // melds, [deal] -> legal, points
        HANDLERS.put("opening", request -> UNSUPPORTED);
        // cards -> points
        HANDLERS.put("penalty", request -> UNSUPPORTED);
        // meld, kind, cards -> legal, result
        HANDLERS.put("layoff", request -> UNSUPPORTED);
        // meld, kind, cards -> legal, freed, result
        HANDLERS.put("swap", request -> UNSUPPORTED);
        // hand, opened, [table, kinds, own, took, deal] -> laid, moves
        HANDLERS.put("best", request -> UNSUPPORTED);
        // as best, and moves -> legal
        HANDLERS.put("turn", request -> UNSUPPORTED);
        // players, hands -> legal, winners; scores, out, may_buy_in, money; or coins, board
        HANDLERS.put("score", request -> UNSUPPORTED);
        // hands -> winners, best
        HANDLERS.put("poker", request -> UNSUPPORTED);
        // hands, leader, leads, [after] -> legal, played, claims, shared, out, leader, pass_fee
        HANDLERS.put("stops", request -> UNSUPPORTED);
        // hands, dealer, [stock, discards, deal, spare] -> as move. Keep the game for the moves.
        HANDLERS.put("start", request -> UNSUPPORTED);
        // seat, move, [cards, meld, coins] -> legal, hands, turn, over; and table, stock, discards,
        // discard, scores; or coins, board. A draw names the card to take from the stock.
        HANDLERS.put("move", request -> UNSUPPORTED);
    }

    // This example plays `classic`: put your own code in its place.
    static boolean isMeld(List<?> cards) {
        TreeSet<Integer> ranks = new TreeSet<>();
        Set<Character> suits = new HashSet<>();
        int real = 0;
        for (Object each : cards) {
            String card = (String) each;
            if (card.equals("JK")) continue;
            real++;
            ranks.add(RANKS.indexOf(card.substring(0, card.length() - 1)));
            suits.add(card.charAt(card.length() - 1));
        }
        if (cards.size() < 3 || real == 0) return false;
        boolean isSet = ranks.size() == 1 && suits.size() == real && cards.size() <= 4;
        boolean isRun = suits.size() == 1 && ranks.size() == real && ranks.last() - ranks.first() < cards.size();
        return isSet || (isRun && cards.size() <= RANKS.size());
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = input.readLine()) != null; ) {
            Map<String, Object> request = (Map<String, Object>) new Json(line).value();
            Map<String, Object> reply = new LinkedHashMap<>();
            if (request.get("op").equals("hello")) {
                // Melds arrive shuffled, with a plain JK anywhere in them.
                // If your code wants runs from low to high, use order "ascending" and jokers "positional".
                reply.putAll(Map.of("protocol", 1, "ops", HANDLERS.keySet(), "order", "any", "jokers", "inferred"));
            } else {
                reply.put("id", request.get("id"));
                reply.putAll(HANDLERS.get(request.get("op")).apply(request));
            }
            System.out.println(Json.write(reply)); // anything else goes to System.err
            System.out.flush();
        }
    }

    // Just enough JSON for the protocol, so that this file runs alone. Use your own library if you have one.
    static class Json {
        static final Pattern TOKEN = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|[-\\w.]+|[\\[\\]{}]");
        final Matcher tokens;

        Json(String text) {
            tokens = TOKEN.matcher(text);
        }

        String next() {
            if (!tokens.find()) throw new IllegalArgumentException("the JSON ends too soon");
            return tokens.group();
        }

        Object value() {
            return value(next());
        }

        Object value(String token) {
            if (token.equals("[")) {
                List<Object> list = new ArrayList<>();
                for (String item; !(item = next()).equals("]"); ) list.add(value(item));
                return list;
            }
            if (token.equals("{")) {
                Map<Object, Object> map = new LinkedHashMap<>();
                for (String key; !(key = next()).equals("}"); ) map.put(value(key), value());
                return map;
            }
            if (token.startsWith("\"")) return token.substring(1, token.length() - 1);
            if (token.equals("null")) return null;
            if (token.equals("true") || token.equals("false")) return Boolean.valueOf(token);
            return Integer.valueOf(token);
        }

        static String write(Object value) {
            if (value instanceof Map) {
                return ((Map<?, ?>) value).entrySet().stream()
                        .map(entry -> write(entry.getKey()) + ":" + write(entry.getValue()))
                        .collect(Collectors.joining(",", "{", "}"));
            }
            if (value instanceof Collection) {
                return ((Collection<?>) value).stream().map(Json::write).collect(Collectors.joining(",", "[", "]"));
            }
            if (value instanceof String) return "\"" + ((String) value).replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
            return String.valueOf(value);
        }
    }
}
