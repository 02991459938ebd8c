"""The viewer's own window under test: its state, its controls by name, and a small match to look at."""

import json

from Xlib import X, display
from Xlib.protocol import event

from tests.support.program import TRAILBACK, replay_text
from tests.support.window import WindowTest

YARD = {
    "format": "trailback-map",
    "version": 1,
    "name": "Yard",
    "bounds": [0, 0, 100, 60],
    "areas": [{"name": "Shed", "points": [[0, 50], [10, 50], [10, 60], [0, 60]]}],
}


def duel(title="Duel", y=10, **header):
    """Red walks along `y` at one unit a second for 100 s. Blue stands at (50, 40)."""

    def state(t, name, value):
        return {"t": t, "type": "state", "id": 1, "name": name, "value": value}

    def happening(t, name, subject, **more):
        return {"t": t, "type": "event", "name": name, "subject": subject, **more}

    records = [
        {"t": 0, "type": "spawn", "id": 1, "name": "Red", "team": "a", "color": "#ff0000"},
        {"t": 0, "type": "spawn", "id": 2, "name": "Blue", "team": "b", "color": "#0000ff"},
        {"t": 0, "type": "camera", "id": "west", "pos": [20, 10], "width": 20},
        {"t": 0, "type": "camera", "id": "east", "pos": [80, 0], "heading": 90, "fov": 60, "range": 20},
        {"t": 10, "type": "cut", "camera": "west"},
        {"t": 70, "type": "cut", "camera": "east"},
        state(0, "action", "Idle"),
        state(0, "health", 100),
        state(30, "health", 80),
        state(40.017, "action", "Attack1"),
        state(40.35, "action", "Attack2"),
        state(40.783, "action", "Attack3"),
        state(41.4, "action", "Idle"),
        happening(15, "Jump", 1),
        happening(25, "Jump", 1),
        happening(35, "Wave", 2),
        happening(30, "Shot", 2, object=1, key=True),
        happening(60, "Smoke", 1, key=True),
        *({"t": t, "type": "sample", "at": [[1, t, y], [2, 50, 40]]} for t in range(101)),
    ]
    return replay_text(
        sorted(records, key=lambda record: record["t"]), title=title, **{"map": YARD, **header}
    )


class ViewerTest(WindowTest):
    def setUp(self):
        super().setUp()
        self.state_file = self.folder / ".state"
        self.env["TRAILBACK_STATE_FILE"] = str(self.state_file)
        self.write("duel.json", duel(id="first"))

    def view(self, *arguments, size="1280x800"):
        self.state_file.unlink(missing_ok=True)
        self.xdotool("mousemove", 0, 0)
        self.launch(TRAILBACK, *arguments, *(["--size", size] if size else []))
        self.wait_for(lambda: self.state, "the first frame")
        # On a slow machine, the window that was found may have been replaced since.
        self.focus_window()

    def view_duel(self, *arguments, **options):
        self.view("duel.json", "--paused", "--camera", "overview", *arguments, **options)

    @property
    def state(self):
        return json.loads(self.state_file.read_text()) if self.state_file.exists() else {}

    def until(self, condition):
        """The first state that satisfies the condition."""
        seen = {}

        def holds():
            seen.update(state=self.state)
            try:
                return condition(seen["state"])
            except (KeyError, TypeError):
                return False

        try:
            self.wait_for(holds)
        except AssertionError:
            self.fail(f"never got there: { {k: v for k, v in seen['state'].items() if k != 'controls'} }")
        return seen["state"]

    def expect(self, **wanted):
        return self.until(lambda state: all(state[key] == value for key, value in wanted.items()))

    def spot(self, control, across=0.5, down=0.5):
        state = self.until(lambda state: state["controls"][control])
        box, scale = state["controls"][control], state["scale"]
        return (box["x"] + box["width"] * across) * scale, (box["y"] + box["height"] * down) * scale

    def use(self, control, across=0.5, down=0.5):
        frames = self.state["frames"]
        self.click(*self.spot(control, across, down))
        self.until(lambda state: state["frames"] > frames)

    def on_map(self, a, b):
        state, (x, y) = self.state, self.spot("map")
        per_unit = state["pixels_per_unit"]
        return x + (a - state["center_a"]) * per_unit - 0.5, y - (b - state["center_b"]) * per_unit - 0.5

    def on_timeline(self, t, down=0.1):
        state, (left, y), (right, _) = self.state, self.spot("timeline", 0, down), self.spot("timeline", 1)
        reach = 8 * state["scale"]
        return left + reach + (t - state["axis_from"]) / state["axis_span"] * (right - left - 2 * reach), y

    def color_on_map(self, a, b):
        x, y = self.on_map(a, b)
        return self.screenshot().getpixel((round(x), round(y)))[:3]

    def clipboard(self):
        return self.run_program("xclip", "-out", "-selection", "clipboard").stdout

    def drop(self, *paths):
        """Drags files onto the window as a file manager would, by the XDND protocol."""
        connection = display.Display(self.display.name)
        self.addCleanup(connection.close)
        atom = connection.intern_atom
        source = connection.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        target = connection.create_resource_object("window", int(self.window))
        for name, words in (
            ("XdndEnter", [5 << 24, atom("text/uri-list"), 0, 0]),
            ("XdndPosition", [0, 0, 0, atom("XdndActionCopy")]),
            ("XdndDrop", [0, 0, 0, 0]),
        ):
            target.send_event(
                event.ClientMessage(window=target, client_type=atom(name), data=(32, [source.id, *words]))
            )
        connection.flush()
        request = self.wait_for(
            lambda: connection.pending_events()
            and (got := connection.next_event()).type == X.SelectionRequest
            and got
        )
        listing = "".join((self.folder / path).as_uri() + "\r\n" for path in paths)
        request.requestor.change_property(request.property, request.target, 8, listing.encode())
        request.requestor.send_event(
            event.SelectionNotify(
                time=request.time,
                requestor=request.requestor,
                selection=request.selection,
                target=request.target,
                property=request.property,
            )
        )
        connection.sync()
