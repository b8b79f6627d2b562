"""Requests and events on a Wayland connection: glfw's, or the idle watcher's own."""

import ctypes
import select
from collections.abc import Callable
from ctypes import POINTER, Structure, c_char_p, c_int, c_uint32, c_void_p
from typing import Any, Self

_INTERFACES = {
    "wl_display": ("sync:n get_registry:n", ""),
    "wl_registry": ("bind:usun", "offer:usu withdraw:u"),
    "wl_surface": (
        "destroy: attach:?oii damage:iiii frame:n set_opaque_region:?o set_input_region:?o commit:",
        "",
    ),
    "wl_seat": ("get_pointer:n get_keyboard:n get_touch:n", "capabilities:u"),
    "wl_pointer": ("", "enter:uoff leave:uo motion:uff button:uuuu axis:uuf"),
    "wl_keyboard": ("", "keymap:uhu enter:uoa leave:uo key:uuuu modifiers:uuuuu"),
    "wl_touch": ("", "down:uuoiff up:uui motion:uiff frame: cancel:"),
    "wl_callback": ("", "done:u"),
    "wp_presentation": ("destroy: feedback:on", "clock_id:u"),
    "wp_presentation_feedback": ("", "sync_output:o presented:uuuuuuu discarded:"),
    "xdg_wm_base": ("destroy: create_positioner:n get_xdg_surface:no pong:u", "ping:u"),
    "xdg_surface": (
        "destroy: get_toplevel:n get_popup:n?oo set_window_geometry:iiii ack_configure:u",
        "configure:u",
    ),
    "xdg_toplevel": (
        "destroy: set_parent:?o set_title:s set_app_id:s show_window_menu:ouii move:ou resize:ouu "
        "set_max_size:ii set_min_size:ii set_maximized: unset_maximized: set_fullscreen:?o",
        "configure:iia close:",
    ),
    "zwlr_layer_shell_v1": ("get_layer_surface:no?ous", ""),
    "zwlr_layer_surface_v1": (
        "set_size:uu set_anchor:u set_exclusive_zone:i set_margin:iiii "
        "set_keyboard_interactivity:u get_popup:o ack_configure:u destroy:",
        "configure:uuu closed:",
    ),
    "zwlr_foreign_toplevel_manager_v1": ("", "toplevel:n finished:"),
    "zwlr_foreign_toplevel_handle_v1": (
        "set_maximized: unset_maximized: set_minimized: unset_minimized: activate:o close: "
        "set_rectangle:oiiii destroy:",
        "title:s app_id:s output_enter:o output_leave:o state:a done: closed:",
    ),
    "zxdg_output_manager_v1": ("destroy: get_xdg_output:no", ""),
    "zxdg_output_v1": ("destroy:", "logical_position:ii logical_size:ii done:"),
    "zwp_idle_inhibit_manager_v1": ("destroy: create_inhibitor:no", ""),
    "zwp_idle_inhibitor_v1": ("destroy:", ""),
    "ext_idle_notifier_v1": ("destroy: get_idle_notification:nuo", ""),
    "ext_idle_notification_v1": ("destroy:", "idled: resumed:"),
    "org_kde_kwin_idle": ("get_idle_timeout:nou", ""),
    "org_kde_kwin_idle_timeout": ("destroy:", "idled: resumed:"),  # It calls that `release`.
}
"""Requests and events, as name:signature in the order of their opcodes, as far as we use them."""
_C_TYPES: dict[str, Any] = (
    {"u": c_uint32, "s": c_char_p} | dict.fromkeys("ifh", c_int) | dict.fromkeys("aon", c_void_p)
)
_MOST_ARGUMENTS = 7

NEW = 0
"""Stands among a request's arguments for the object that it creates."""


class _Message(Structure):
    _fields_ = (("name", c_char_p), ("signature", c_char_p), ("types", POINTER(c_void_p)))


class _Interface(Structure):
    _fields_ = (
        ("name", c_char_p),
        ("version", c_int),
        ("request_count", c_int),
        ("requests", POINTER(_Message)),
        ("event_count", c_int),
        ("events", POINTER(_Message)),
    )


def _messages_of(interface: str) -> list[dict[str, str]]:
    return [dict(word.split(":") for word in words.split()) for words in _INTERFACES[interface]]


def _describe(name: str) -> _Interface:
    any_types = (c_void_p * _MOST_ARGUMENTS)()
    requests, events = (
        (_Message * len(messages))(
            *(_Message(key.encode(), types.encode(), any_types) for key, types in messages.items())
        )
        for messages in _messages_of(name)
    )
    return _Interface(name.encode(), 1, len(requests), requests, len(events), events)


_DESCRIPTIONS = {name: _describe(name) for name in _INTERFACES}
# The one event that brings a new object. libwayland makes it, and so must know its kind.
_DESCRIPTIONS["zwlr_foreign_toplevel_manager_v1"].events[0].types[0] = ctypes.addressof(
    _DESCRIPTIONS["zwlr_foreign_toplevel_handle_v1"]
)
_client = ctypes.CDLL("libwayland-client.so.0")
_client.wl_proxy_marshal_array_constructor_versioned.restype = c_void_p
_client.wl_display_connect.restype = c_void_p


class Proxy:
    """Our end of one of the compositor's objects."""

    def __init__(self, address: int, interface: str) -> None:
        self.address = address
        self._requests, self._events = _messages_of(interface)

    def request(self, name: str, *arguments: int | bytes) -> None:
        _client.wl_proxy_marshal_array(*self._call(name, arguments))

    def create(self, interface: str, request: str, *arguments: int | bytes) -> "Proxy":
        address = _client.wl_proxy_marshal_array_constructor_versioned(
            *self._call(request, arguments), ctypes.byref(_DESCRIPTIONS[interface]), 1
        )
        return Proxy(address, interface)

    def listen(self, **handlers: Callable[..., object]) -> None:
        """Handle events, each by the keyword of its name. The others are ignored."""

        def callback(event: str, signature: str) -> Any:
            handler = handlers.get(event)
            kind = ctypes.CFUNCTYPE(None, c_void_p, c_void_p, *map(_C_TYPES.__getitem__, signature))
            return kind(lambda _data, _proxy, *arguments: handler and handler(*arguments))

        # libwayland keeps only their addresses.
        self._callbacks = [callback(*event) for event in self._events.items()]
        addresses = [c_void_p.from_buffer(each).value for each in self._callbacks]
        self._listener = (c_void_p * len(addresses))(*addresses)
        _client.wl_proxy_add_listener(c_void_p(self.address), self._listener, None)

    def destroy(self) -> None:
        if "destroy" in self._requests:
            self.request("destroy")
        _client.wl_proxy_destroy(c_void_p(self.address))

    def _call(self, name: str, arguments: tuple[int | bytes, ...]) -> tuple[Any, ...]:
        # Each argument is a union as wide as a pointer, and c_char_p takes a number or a string.
        unions = (c_char_p * len(arguments))(*map(c_char_p, arguments))
        return c_void_p(self.address), list(self._requests).index(name), unions


class Compositor:
    """A connection, and the interfaces that the compositor offers on it."""

    def __init__(self, address: int) -> None:
        self._address = c_void_p(address)
        self.offered: dict[str, tuple[int, int]] = {}
        """Each interface's number and newest version."""
        self._registry = Proxy(address, "wl_display").create("wl_registry", "get_registry", NEW)
        self._registry.listen(
            offer=lambda number, name, newest: self.offered.setdefault(
                name.decode(), (number, newest)
            )
        )
        self.roundtrip()

    @classmethod
    def connect(cls) -> Self | None:
        """Connect to the compositor that $WAYLAND_DISPLAY names, if it is there."""
        address = _client.wl_display_connect(None)
        return cls(address) if address else None

    def bind(self, interface: str, version: int = 1) -> Proxy | None:
        """An interface, if it is offered: at this version, or else the newest that there is."""
        if interface not in self.offered:
            return None
        number, newest = self.offered[interface]
        return self._registry.create(
            interface, "bind", number, interface.encode(), min(version, newest), NEW
        )

    def roundtrip(self) -> bool:
        """Wait until everything so far has been answered. False if the compositor has gone."""
        return bool(_client.wl_display_roundtrip(self._address) >= 0)

    def dispatch(self, at_most: float | None) -> bool:
        """Sleep until there are events, and handle them. False if the compositor has gone."""
        # Python's own wait, because libwayland's would not return for a signal.
        select.select([_client.wl_display_get_fd(self._address)], [], [], at_most)
        return self.roundtrip()

    @property
    def has_gone(self) -> bool:
        return bool(_client.wl_display_get_error(self._address))

    def disconnect(self) -> None:
        _client.wl_display_disconnect(self._address)
