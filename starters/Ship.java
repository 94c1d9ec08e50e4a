// A StahrWars ship to start from, for Java 17. Its strategy is in decide(), and the rest is the protocol.
//
// Try it:     javac Ship.java && parlor wars --enter "me=java Ship" --bots 3 --skill easy
// On a LAN:   java Ship HOST 9944 NAME [PASSWORD]
import java.io.*;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.regex.*;

public class Ship {
    static final int SIDE = 160; // The universe has so many cells each way, and wraps.
    static final char[] HEADINGS = {'n', 'e', 's', 'w'};

    /** Gives the next orders, such as r:n and m:1. None means that there is nothing to do. */
    List<String> decide() {
        for (char heading : HEADINGS) {
            int cells = enemyAhead(heading);
            // A torpedo reaches 10 cells, but at pace live one from afar can be dodged.
            if (cells > 0 && torpedoes > 0 && (cells <= 3 || pace.equals("turns"))) return List.of("r:" + heading, "f:t");
            if (cells > 0 && phasors > 0 && cells <= 6) return List.of("r:" + heading, "f:p");
        }
        Cell planet = nearest(planets);
        if (fuel == 0) return List.of("scuttle");
        if (fuel < here.distance(planet) + 5 || phasors == 0) return flyTo(planet, "refuel");
        if (!beacons.isEmpty()) {
            var open = beacons.keySet().stream().filter(it -> !beacons.get(it).equals(teams.get(name))).toList();
            return open.isEmpty() ? List.of() : flyTo(nearest(open), "beacon");
        }
        var wanted = gold.stream().filter(it -> hoard == null || it.distance(hoard) <= 8).toList();
        if (!wanted.isEmpty()) return flyTo(nearest(wanted), "treasure");
        if (hoard != null) return here.distance(hoard) > 2 ? flyTo(hoard, "hoard") : List.of();
        return flyTo(new Cell((here.x + 20) % SIDE, here.y), "explore");
    }

    record Cell(int x, int y) {
        /** Reads a place such as B3:J:1, from three fields. */
        static Cell at(String[] f, int first) {
            Cell corner = cornerOf(f[first]);
            return new Cell(corner.x + f[first + 1].charAt(0) - 'A', corner.y + Integer.parseInt(f[first + 2]) - 1);
        }

        static Cell cornerOf(String sector) {
            return new Cell((sector.charAt(0) - 'A') * 10, (Integer.parseInt(sector.substring(1)) - 1) * 10);
        }

        int distance(Cell other) {
            int across = Math.abs(x - other.x), down = Math.abs(y - other.y);
            return Math.min(across, SIDE - across) + Math.min(down, SIDE - down);
        }

        Cell beside(char heading) {
            int east = heading == 'e' ? 1 : heading == 'w' ? -1 : 0, south = heading == 's' ? 1 : heading == 'n' ? -1 : 0;
            return new Cell(Math.floorMod(x + east, SIDE), Math.floorMod(y + south, SIDE));
        }

        /** The sensors reach two sectors each way. */
        boolean isSensedFrom(Cell corner) {
            return Math.floorMod(x - corner.x + 20, SIDE) < 50 && Math.floorMod(y - corner.y + 20, SIDE) < 50;
        }
    }

    // All that the host has told this ship. docs/wire.md lists more events than are kept here.
    String name, pace = "live", stage = "waiting", turn, aim;
    int life, shields, fuel, phasors, torpedoes, treasure;
    Cell here, hoard;
    final Map<Cell, Character> solid = new HashMap<>(); // 's' star, 'p' planet, 'h' black hole
    final List<Cell> planets = new ArrayList<>();
    final Set<Cell> gold = new LinkedHashSet<>();
    final Map<String, Cell> ships = new LinkedHashMap<>();
    final Map<String, String> teams = new HashMap<>();
    final Map<Cell, String> beacons = new LinkedHashMap<>(); // Each with its holder's team.

    void hear(String[] f) {
        switch (f[0]) {
            case "ship" -> { if (f[1].equals(name)) here = Cell.at(f, 2); else ships.put(f[1], Cell.at(f, 2)); }
            case "loc" -> here = Cell.at(f, 1);
            case "gone" -> ships.remove(f[1]);
            case "gold" -> { if (f[4].equals("1")) gold.add(Cell.at(f, 1)); else gold.remove(Cell.at(f, 1)); }
            case "hoard" -> hoard = f.length > 1 ? Cell.at(f, 1) : null;
            case "beacons" -> { for (int i = 1; i < f.length; i += 6) beacons.put(Cell.at(f, i), f[i + 3]); }
            case "captains" -> { for (int i = 1; i < f.length; i += 5) teams.put(f[i], f[i + 2]); }
            case "rules" -> pace = f[1];
            case "stage" -> stage = f[1];
            case "turn" -> turn = f[1];
            case "gauges" -> {
                int[] g = Arrays.stream(f, 1, 7).mapToInt(Integer::parseInt).toArray();
                life = g[0]; shields = g[1]; fuel = g[2]; phasors = g[3]; torpedoes = g[4]; treasure = g[5];
            }
            case "near" -> {
                Cell corner = Cell.cornerOf(f[1]);
                gold.removeIf(cell -> !cell.isSensedFrom(corner));
                ships.values().removeIf(cell -> !cell.isSensedFrom(corner));
            }
            case "round" -> { // A new universe: cells to skip, and then a thing, row by row.
                solid.clear(); planets.clear(); gold.clear(); ships.clear(); beacons.clear(); hoard = null;
                Matcher entry = Pattern.compile("(\\d+)(\\D)").matcher(f[2]);
                for (int index = -1; entry.find(); ) {
                    index += Integer.parseInt(entry.group(1)) + 1;
                    Cell cell = new Cell(index % SIDE, index / SIDE);
                    solid.put(cell, entry.group(2).charAt(0));
                    if (solid.get(cell) == 'p') planets.add(cell);
                }
            }
        }
    }

    boolean mayAct() {
        return stage.equals("playing") && life > 0 && (!pace.equals("turns") || name.equals(turn));
    }

    Cell nearest(Collection<Cell> cells) {
        return Collections.min(cells, Comparator.comparingInt(here::distance));
    }

    /** How many cells away an enemy is in that line of fire, within a torpedo's range, or else 0. */
    int enemyAhead(char heading) {
        String team = teams.getOrDefault(name, "");
        Cell cell = here;
        for (int cells = 1; cells <= 10; cells++) {
            cell = cell.beside(heading);
            for (var ship : ships.entrySet())
                if (ship.getValue().equals(cell)) return !team.isEmpty() && team.equals(teams.get(ship.getKey())) ? 0 : cells;
            if (solid.containsKey(cell)) break;
        }
        return 0;
    }

    /** The orders for one step towards the goal, round whatever is in the way. */
    List<String> flyTo(Cell goal, String why) {
        record Way(String headings, Cell end, double cost) {}
        var queue = new PriorityQueue<Way>(Comparator.comparingDouble(way -> way.cost + 2 * way.end.distance(goal)));
        var seen = new HashSet<>(ships.values());
        seen.add(here);
        queue.add(new Way("", here, 0));
        while (!queue.isEmpty() && seen.size() < 400) {
            Way way = queue.poll();
            if (!way.headings.isEmpty() && (way.end.equals(goal) || way.headings.length() == 6)) {
                char first = way.headings.charAt(0);
                long straight = way.headings.chars().takeWhile(it -> it == first).count();
                long cells = pace.equals("turns") ? Math.min(straight, 3) : 1; // Three cells are one action.
                var orders = new ArrayList<>(List.of("r:" + first, "m:" + cells));
                if (!why.equals(aim)) orders.add(0, "note:" + (aim = why)); // A replay shows it beside the ship.
                return orders;
            }
            for (char heading : HEADINGS) {
                Cell step = way.end.beside(heading);
                boolean isSafe = !solid.containsKey(step) || step.equals(goal) && solid.get(step) == 'p';
                boolean isBend = !way.headings.isEmpty() && !way.headings.endsWith("" + heading);
                if (isSafe && seen.add(step)) queue.add(new Way(way.headings + heading, step, way.cost + (isBend ? 2.5 : 1)));
            }
        }
        return List.of();
    }

    BufferedReader lines;
    OutputStream link;

    /** Sends requests, and hears all up to the last one's echo. Says whether none was refused. */
    boolean ask(List<String> requests) throws IOException {
        link.write((String.join("\n", requests) + "\n").getBytes(StandardCharsets.UTF_8));
        boolean isDone = true;
        for (String line; (line = lines.readLine()) != null; ) {
            if (line.equals(requests.get(requests.size() - 1))) return isDone;
            if (line.equals("quit")) System.exit(0);
            if (line.startsWith("connected:false")) throw new IllegalStateException(line);
            isDone &= !line.startsWith("err:");
            hear(line.split(":", -1));
        }
        throw new EOFException("the host has gone");
    }

    void play(String[] args) throws IOException {
        try (Socket socket = new Socket(args[0], Integer.parseInt(args[1]))) {
            lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8));
            link = socket.getOutputStream();
            name = args[2];
            ask(args.length > 3 ? List.of("hi:2", "pw:" + args[3], "j:" + name) : List.of("hi:2", "j:" + name));
            while (true) {
                List<String> orders = mayAct() ? decide() : List.of("wait:50");
                if (orders.isEmpty() || !ask(orders)) ask(List.of(pace.equals("turns") && mayAct() ? "end" : "wait:100"));
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        if (args.length < 3) throw new IllegalArgumentException("give HOST PORT NAME [PASSWORD]");
        for (int attempt = 0; attempt < 300; attempt++) { // A host on a LAN may be restarted.
            try {
                new Ship().play(args);
            } catch (IOException error) {
                System.out.println(error.getMessage());
                Thread.sleep(1000);
            }
        }
    }
}
