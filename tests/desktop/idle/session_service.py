"""Stands in for gnome-session and the lock screen. A line of input sets `FLAGS LOCKED`."""

import select
import sys

from jeepney import (
    DBusAddress,
    HeaderFields,
    MessageType,
    message_bus,
    new_method_return,
    new_signal,
)
from jeepney.io.blocking import open_dbus_connection

PROPERTIES = DBusAddress("/org/gnome/SessionManager", interface="org.freedesktop.DBus.Properties")
SHIELD = DBusAddress("/org/gnome/ScreenSaver", interface="org.gnome.ScreenSaver")

connection = open_dbus_connection("SESSION")
for name in ("org.gnome.SessionManager", "org.gnome.ScreenSaver"):
    connection.send(message_bus.RequestName(name))
state, locked = {"InhibitedActions": ("u", 0)}, False
while True:
    if select.select([sys.stdin], [], [], 0)[0]:
        flags, lock = map(int, input().split())
        state = {"InhibitedActions": ("u", flags)}
        changes = ("org.gnome.SessionManager", state, [])
        connection.send(new_signal(PROPERTIES, "PropertiesChanged", "sa{sv}as", changes))
        if bool(lock) != locked:
            locked = bool(lock)
            connection.send(new_signal(SHIELD, "ActiveChanged", "b", (locked,)))
    try:
        call = connection.receive(timeout=0.05)
    except TimeoutError:
        continue
    if call.header.message_type == MessageType.method_call:
        answers = {"GetAll": ("a{sv}", (state,)), "GetActive": ("b", (locked,))}
        answer = answers.get(call.header.fields[HeaderFields.member], ())
        connection.send(new_method_return(call, *answer))
