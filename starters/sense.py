"""A Shoddy Sense player to start from, for both modes. Its strategy is in decide().

Try it:     parlor sense --enter "me=python3 sense.py" --bots 1 --skill easy
On a LAN:   python3 sense.py HOST 9944 NAME [PASSWORD]
"""
import os, random, socket, sys

random.seed(os.environ.get("PARLOR_SEED"))  # The runner sets it, so that a game can be played again.
SQUARES = [column + str(row) for row in range(1, 11) for column in "ABCDEFGHIJ"]


def decide(pictures, suspects):
    """Gives the next move. pictures has each number's black squares, and suspects has the numbers
    that each opponent could still have."""
    name = min(suspects, key=lambda name: len(suspects[name]))
    numbers = suspects[name]
    if len(numbers) == 1:
        return f"g:{name}:{numbers[0]}"
    # The best attack is the one that halves them most evenly.
    unevenness = lambda square: abs(2 * sum(square in pictures[n] for n in numbers) - len(numbers))
    return "a:" + min(SQUARES, key=unevenness)


def play(host, port, me, *password):
    link = socket.create_connection((host, port))
    send = lambda *requests: link.sendall("".join(request + "\n" for request in requests).encode())
    pictures, suspects, seats, mode, has_guessed = {}, {}, [], None, False

    def rule_out(name, square, shade):
        if name in suspects and shade != "-":
            suspects[name] = [n for n in suspects[name] if (square in pictures[n]) == (shade == "1")]

    send("hi:2", *["pw:" + word for word in password], "j:" + me)
    for line in link.makefile(encoding="utf-8", newline="\n"):
        kind, *f = line[:-1].split(":")
        if kind == "pic":
            bits = f"{int(f[1], 16):0100b}"
            pictures[f[0]] = {square for square, bit in zip(SQUARES, bits) if bit == "1"}
        elif kind in ("game", "chase") and me in (seats := f[-1].split(",")):
            # In a chase, each hunts only the next.
            targets = seats if kind == "game" else [seats[(seats.index(me) + 1) % len(seats)]]
            suspects = {name: list(pictures) for name in targets if name != me}
            mode, has_guessed = kind, False
            send("p:" + random.choice(list(pictures)))
        elif kind == "shot":
            for name, shade in zip(seats, f[2]):
                rule_out(name, f[1], shade)
        elif kind == "probe" and f[0] == me:
            rule_out(next(iter(suspects)), f[1], f[2])
        elif kind == "out" and mode == "game":  # In a chase, a leaver's picture stays to be found.
            suspects.pop(f[0], None)
        elif kind in ("caught", "missed") and f[0] == me:
            suspects = {}
        elif kind == "turn" and f[0] != me:
            has_guessed = False
        elif kind in ("turn", "step") and suspects:
            move = decide(pictures, suspects)
            # After a right guess, a turn can go on only with another guess.
            move = "end" if kind == "turn" and has_guessed and move[0] == "a" else move
            has_guessed = move[0] == "g"
            send(move)
        elif kind == "err" or kind == "connected" and f[0] == "false":
            print(line, end="")
        elif kind == "quit":
            return


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    play(*sys.argv[1:])
