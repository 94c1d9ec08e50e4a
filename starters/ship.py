"""A StahrWars ship to start from. Its strategy is in decide(), and the rest is the protocol.

Try it:     parlor wars --enter "me=python3 ship.py" --bots 3 --skill easy
On a LAN:   python3 ship.py HOST 9944 NAME [PASSWORD]
"""
import heapq, re, socket, sys, time

SIDE = 160  # The universe has so many cells each way, and wraps. A cell is (x, y).
STEPS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}


def decide(w):
    """Gives the next orders, such as ["r:n", "m:1"]. None means that there is nothing to do."""
    for heading in STEPS:
        cells = w.enemy_ahead(heading)
        # A torpedo reaches 10 cells, but at pace live one from afar can be dodged.
        if cells and w.torpedoes and (cells <= 3 or w.pace == "turns"):
            return ["r:" + heading, "f:t"]
        if cells and w.phasors and cells <= 6:
            return ["r:" + heading, "f:p"]
    planet = w.nearest(w.planets)
    if w.fuel == 0:
        return ["scuttle"]
    if w.fuel < distance(w.here, planet) + 5 or w.phasors == 0:
        return w.fly_to(planet, "refuel")
    beacons = [cell for cell, holder in w.beacons.items() if holder != w.teams.get(w.name)]
    if w.beacons:
        return w.fly_to(w.nearest(beacons), "beacon") if beacons else None
    gold = [cell for cell in w.gold if not w.hoard or distance(cell, w.hoard) <= 8]
    if gold:
        return w.fly_to(w.nearest(gold), "treasure")
    if w.hoard:
        return w.fly_to(w.hoard, "hoard") if distance(w.here, w.hoard) > 2 else None
    return w.fly_to(((w.here[0] + 20) % SIDE, w.here[1]), "explore")


def distance(a, b):
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    return min(across, SIDE - across) + min(down, SIDE - down)


def beside(cell, heading):
    east, south = STEPS[heading]
    return (cell[0] + east) % SIDE, (cell[1] + south) % SIDE


def cell_at(sector, column="A", row="1"):
    """Reads a place such as B3:J:1."""
    return (ord(sector[0]) - 65) * 10 + ord(column) - 65, (int(sector[1:]) - 1) * 10 + int(row) - 1


class World:
    """All that the host has told this ship. docs/wire.md lists more events than are kept here."""

    def __init__(self, name):
        self.name, self.pace, self.turn, self.aim, self.stage = name, "live", None, None, "waiting"
        self.life = self.shields = self.fuel = self.phasors = self.torpedoes = self.treasure = 0
        self.here, self.hoard = None, None
        self.solid, self.planets, self.gold = {}, [], set()  # solid: "s" star, "p" planet, "h" hole
        self.ships, self.teams, self.beacons = {}, {}, {}  # name: cell; name: team; cell: team

    def hear(self, kind, *f):
        if kind == "ship" and f[0] != self.name:
            self.ships[f[0]] = cell_at(*f[1:4])
        elif kind in ("ship", "loc"):
            self.here = cell_at(*(f[1:4] if kind == "ship" else f[:3]))
        elif kind == "gauges":
            self.life, self.shields, self.fuel, self.phasors, self.torpedoes, self.treasure = map(int, f[:6])
        elif kind == "gone":
            self.ships.pop(f[0], None)
        elif kind == "gold":
            (self.gold.add if f[3] == "1" else self.gold.discard)(cell_at(*f[:3]))
        elif kind == "near":  # The sensors have moved. They reach two sectors each way.
            x, y = cell_at(f[0])
            sensed = lambda cell: (cell[0] - x + 20) % SIDE < 50 and (cell[1] - y + 20) % SIDE < 50
            self.gold = set(filter(sensed, self.gold))
            self.ships = {name: cell for name, cell in self.ships.items() if sensed(cell)}
        elif kind == "hoard":
            self.hoard = cell_at(*f[:3]) if f else None
        elif kind == "beacons":
            self.beacons = {cell_at(*f[i:i + 3]): f[i + 3] for i in range(0, len(f), 6)}
        elif kind == "captains":
            self.teams = dict(zip(f[0::5], f[2::5]))
        elif kind == "round":  # A new universe: cells to skip, and then a thing, row by row.
            self.solid, self.gold, self.ships, self.hoard, index = {}, set(), {}, None, -1
            for skip, thing in re.findall(r"(\d+)(\D)", f[1]):
                index += int(skip) + 1
                self.solid[index % SIDE, index // SIDE] = thing
            self.planets = [cell for cell, thing in self.solid.items() if thing == "p"]
        elif kind == "rules":
            self.pace = f[0]
        elif kind == "stage":
            self.stage = f[0]
        elif kind == "turn":
            self.turn = f[0]

    def may_act(self):
        return self.stage == "playing" and self.life > 0 and (self.pace != "turns" or self.turn == self.name)

    def nearest(self, cells):
        return min(cells, key=lambda cell: distance(self.here, cell))

    def enemy_ahead(self, heading):
        """How many cells away an enemy is in that line of fire, within a torpedo's range."""
        names, cell, team = {cell: name for name, cell in self.ships.items()}, self.here, self.teams.get(self.name)
        for cells in range(1, 11):
            cell = beside(cell, heading)
            if cell in names:
                return None if team and self.teams.get(names[cell]) == team else cells
            if cell in self.solid:
                return None

    def fly_to(self, goal, why):
        """The orders for one step towards the goal, round whatever is in the way."""
        note = [] if why == self.aim else ["note:" + why]  # A replay shows it beside the ship.
        self.aim = why
        seen, queue = {self.here, *self.ships.values()}, [(0, "", self.here)]
        while queue and len(seen) < 400:
            _, way, cell = heapq.heappop(queue)
            if way and (cell == goal or len(way) == 6):
                straight = len(way) - len(way.lstrip(way[0]))  # At pace turns, three cells are one action.
                return note + ["r:" + way[0], f"m:{min(straight, 3) if self.pace == 'turns' else 1}"]
            for heading in STEPS:
                step = beside(cell, heading)
                is_safe = step not in self.solid or step == goal and self.solid[step] == "p"
                if is_safe and step not in seen:
                    seen.add(step)
                    bends = sum(one != other for one, other in zip(way, way[1:] + heading))
                    heapq.heappush(queue, (len(way) + 1.5 * bends + 2 * distance(step, goal), way + heading, step))


def play(host, port, name, *password):
    link = socket.create_connection((host, port))
    lines, world = link.makefile(encoding="utf-8", newline="\n"), World(name)

    def ask(*requests):
        """Sends requests, and hears all up to the last one's echo. Says whether none was refused."""
        link.sendall("".join(request + "\n" for request in requests).encode())
        is_done = True
        for line in lines:
            line = line[:-1]
            if line == requests[-1]:
                return is_done
            if line == "quit" or line.startswith("connected:false"):
                sys.exit(None if line == "quit" else line)
            is_done = is_done and not line.startswith("err:")
            world.hear(*line.split(":"))
        raise ConnectionError("the host has gone")

    ask("hi:2", *["pw:" + word for word in password], "j:" + name)
    while True:
        if not world.may_act():
            ask("wait:50")
        elif not (orders := decide(world)) or not ask(*orders):
            ask("end" if world.pace == "turns" and world.may_act() else "wait:100")


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    for attempt in range(300):  # A host on a LAN may be restarted.
        try:
            play(*sys.argv[1:])
        except (ConnectionError, TimeoutError) as error:
            print(error)
            time.sleep(1)
