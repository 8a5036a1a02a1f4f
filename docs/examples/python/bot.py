"""A bot that joins a Gamekeeper race and drives it, with no SDK."""

import argparse
import asyncio
import json
import math
import random
import sys
from collections.abc import AsyncIterable, AsyncIterator
from typing import Any

import websockets
from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidURI

Json = dict[str, Any]

PROTOCOL = 1
MOST_REDIRECTS = 5
MOST_RETRIES = 200  # About five minutes.
FINAL_CLOSE_CODES = (1008, 1009, 4000, 4001, 4004)
FINAL_CLOSE_REASONS = ("script_failed", "room_failed")


class Refused(Exception):
    """Trying again would not help. The text starts with a stable code."""


def apply_patch(state: Json, patch: Json) -> Json:
    """Applies a JSON Merge Patch in place."""
    for key, value in patch.items():
        if value is None:
            state.pop(key, None)
        elif isinstance(value, dict):
            old = state.get(key)
            state[key] = apply_patch(old if isinstance(old, dict) else {}, value)
        else:
            state[key] = value
    return state


def join_part(whole: Json, part: Json) -> None:
    """Unlike a patch, a part keeps its nulls, and continues the lists that the last one began."""
    for key, value in part.items():
        if isinstance(value, dict) and key in whole:
            join_part(whole[key], value)
        elif key in ("events", "rows", "points") and key in whole:
            whole[key] += value
        else:
            whole[key] = value


async def whole_messages(socket: AsyncIterable[str | bytes]) -> AsyncIterator[Json]:
    whole: Json = {}
    async for text in socket:
        part = json.loads(text)
        join_part(whole, part)
        if not part.get("more"):
            yield whole
            whole = {}


class Driver:
    """Steers at a point on the centre line ahead, and brakes for the bends beyond it."""

    def __init__(self, world: Json) -> None:
        self.road, self.model = world["road"], world["car"]
        self.nearest = 0

    def point(self, index: int) -> complex:
        points = self.road["points"]
        x, y, *_ = points[index % len(points) if self.road["closed"] else max(0, min(index, len(points) - 1))]
        return complex(x, y)

    def locate(self, place: complex) -> None:
        """Looks near the last place first, so as to keep to its own level where the road crosses itself."""
        for indices in (range(self.nearest - 10, self.nearest + 30), range(len(self.road["points"]))):
            self.nearest = min(indices, key=lambda index: abs(self.point(index) - place))
            if abs(self.point(self.nearest) - place) < 20:
                return

    def safe_speed(self, ahead: int) -> float:
        """The most from which it can still slow down for the bend that many points ahead, with grip to spare."""
        before, at, after = (self.point(self.nearest + ahead + step) for step in (-2, 0, 2))
        curvature = abs(before - 2 * at + after) / (2 * self.road["step"]) ** 2
        in_bend = 0.6 * self.model["grip"] / max(curvature, 1e-6)
        return math.sqrt(in_bend + min(self.model["braking"], self.model["grip"]) * ahead * self.road["step"])

    def controls(self, car: Json) -> Json:
        place, speed, step = complex(car["x"], car["y"]), abs(car["speed"]), self.road["step"]
        self.locate(place)
        aim = self.point(self.nearest + math.ceil((6 + 0.5 * speed) / step)) - place
        bearing = math.remainder(math.atan2(aim.imag, aim.real) - car["heading"], math.tau)
        full_lock = min(1 / self.model["turningRadius"], self.model["grip"] / max(speed, 1) ** 2)
        steer = 2 * bearing / max(abs(aim), 1) / full_lock
        horizon = math.ceil(speed**2 / self.model["braking"] / step)
        too_fast = any(speed > self.safe_speed(ahead) for ahead in range(horizon + 1))
        return {"throttle": 0 if too_fast else 1, "brake": 0.7 if too_fast else 0, "steer": max(-1, min(1, steer))}


class Bot:
    """Holds one seat, across drops, restarts and redirects."""

    def __init__(self, address: str, entry: Json) -> None:
        self.address = address
        self.entry = entry  # What each new connection opens with: a join, and once seated a resume.
        self.retries = 0
        self.state: Json = {}
        self.driver: Driver | None = None

    async def run(self) -> None:
        while self.retries < MOST_RETRIES:
            try:
                await self.follow_redirects()
            except ConnectionClosed as closed:
                frame = closed.rcvd
                if frame and (frame.code in FINAL_CLOSE_CODES or frame.reason.startswith(FINAL_CLOSE_REASONS)):
                    raise Refused(frame.reason) from closed
            except (OSError, EOFError, asyncio.TimeoutError, InvalidHandshake) as error:
                if self.entry["type"] != "resume":
                    raise Refused(f"unreachable: {self.address}: {error}") from error
            if self.retries == 0:
                print("reconnecting", flush=True)
            await asyncio.sleep(min(2, 0.2 * 2**self.retries) * random.uniform(0.5, 1))
            self.retries += 1
        raise Refused(f"unreachable: {self.address} has not come back")

    async def follow_redirects(self) -> None:
        url = self.address
        for _ in range(MOST_REDIRECTS + 1):
            redirect = await self.play(url)
            if redirect is None:
                return
            if not redirect.startswith(("wss://", url[:5])):  # The request is repeated there, token and all.
                raise Refused("bad_redirect: it is no WebSocket's address, or is less secure")
            url = redirect
        raise Refused("too_many_redirects: check each node's --public-url")

    async def play(self, url: str) -> str | None:
        """Plays for as long as one connection lasts. Returns the URL to go on at, if the server names one."""
        async with websockets.connect(url, ping_interval=5, ping_timeout=10, close_timeout=0.2) as socket:
            await socket.send(json.dumps({**self.entry, "id": "entry"}))
            async for message in whole_messages(socket):
                if message["type"] == "redirect":
                    return str(message["url"])
                if message["type"] == "error" and message.get("id") == "entry":
                    if message["code"] == "unavailable":
                        return None
                    raise Refused(f"{message['code']}: {message['message']}")
                self.take(message)
                car = self.state.get("entities", {}).get(self.state.get("you", {}).get("entity"))
                if message["type"] == "tick" and self.driver and car:
                    await socket.send(json.dumps({"type": "input", **self.driver.controls(car)}))
        return None

    def take(self, message: Json) -> None:
        match message["type"]:
            case "welcome":
                if message["protocol"] != PROTOCOL:
                    raise Refused(
                        f"protocol_mismatch: the server speaks {message['protocol']}, and this bot {PROTOCOL}"
                    )
                if message["rules"] != "race":
                    raise Refused(f"not_a_race: {message['game']} has {message['rules']} rules")
                self.entry = {
                    "type": "resume",
                    "token": message["token"],
                    "epoch": message["epoch"],
                    "after": self.entry.get("after", 0),
                }
                self.retries = 0
                print("in room", message["room"], "as player", message["player"], flush=True)
            case "world":
                self.driver = Driver(message)
            case "snapshot":
                self.state = message["state"]
            case "tick":
                apply_patch(self.state, message.get("patch", {}))
                for event in message.get("events", []):
                    self.entry["after"] = event["n"]
                    self.report(event)
            case "error":
                print(f"{message['code']}: {message['message']}", file=sys.stderr)

    def report(self, event: Json) -> None:
        if "mode" in event:
            print(event["topic"], event["mode"]["id"], flush=True)
        elif event["topic"] == "race.lap" and event["entity"] == self.state["you"].get("entity"):
            print(f"lap {event['lap']} in {event['time']} s, place {event['place']}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", nargs="?", default="ws://127.0.0.1:7350/ws")
    parser.add_argument("--game", default="race", help="the game to find a quick match in")
    parser.add_argument("--room", help="a room's code, in place of a quick match")
    parser.add_argument("--name", default="Python")
    flags = parser.parse_args()
    where = {"room": flags.room} if flags.room else {"game": flags.game}
    entry = {"type": "join", **where, "name": flags.name, "subscribe": ["mode.*", "race.lap"]}
    try:
        asyncio.run(Bot(flags.url, entry).run())
    except (Refused, InvalidURI) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
