"""A small game at which each seat has a user of its own, for the tests of umpires, take-backs and seats."""
from cli import User

# Under a half moon the scout needs a 7 to spot the sentry, 14 cm off. The runner and the cook are behind a wall.
SCENARIO = """
title = "The Ford"
rules = "night-skirmish"
turns = 3

[conditions]
night = "half-moon"

[table]
width = 200
height = 100

[[terrain]]
kind = "wall"
points = [[0, 70], [200, 70]]

[[sides]]
id = "red"
name = "Red"
false_markers = [{ marker = 3, at = [10, 50] }]

[[sides.sections]]
name = "Patrol"
figures = [
  { name = "Scout", leader = true, weapon = "musket", marker = 1, at = [20, 20] },
  { name = "Runner", weapon = "musket", marker = 2, at = [10, 90] },
]

[[sides]]
id = "blue"
name = "Blue"
false_markers = [{ marker = 23, at = [60, 50] }]

[[sides.sections]]
name = "Post"
figures = [
  { name = "Sentry", leader = true, weapon = "musket", marker = 21, at = [34, 20] },
  { name = "Cook", weapon = "musket", marker = 22, at = [190, 90] },
]
"""


class Seat:
    def __init__(self, user, link):
        self.user = user
        self.link = link

    def order(self, *orders):
        """What it printed."""
        return self.user.run("order", self.link, *orders).stdout

    def refusal(self, order):
        return self.user.run("order", self.link, order, status=1).stderr

    def view(self):
        return self.user.json("view", self.link)

    def status(self):
        return self.view()["status"]

    def piece(self, label):
        """None if the seat is not shown it."""
        return next((piece for piece in self.view()["pieces"] if piece["label"] == str(label)), None)

    def place_of(self, label):
        """In centimetres."""
        at = self.piece(label)["at"]
        return at["x"] / 10, at["y"] / 10

    def reports(self):
        return self.user.json("log", self.link)["reports"]

    def rolls(self):
        return [roll for report in self.reports() for roll in report["rolls"]]

    def log(self):
        return self.user.run("log", self.link).stdout

    def all_it_knows(self):
        return self.view(), self.reports()


class Table:
    """`red`, `blue`, `spectator` and any `umpire` are Seats, already taken. It is Red's first turn."""

    def __init__(self, server, folder, umpire):
        self.server = server
        self.folder = folder
        self.users = []
        self.host = self.newcomer()
        (self.host.home / "ford.toml").write_text(SCENARIO)
        game = self.host.json("new", "ford.toml", "--host", server.host_link, *["--umpire"] * umpire)
        self.game = game["game"]
        for name, link in game["links"].items():
            setattr(self, name, self.seat(link))
            getattr(self, name).view()

    def newcomer(self):
        self.users.append(User(self.folder / f"user-{len(self.users)}"))
        return self.users[-1]

    def seat(self, link):
        return Seat(self.newcomer(), link)

    def leave(self):
        for user in self.users:
            user.leave()
