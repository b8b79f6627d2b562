"""The manual leads only to things that exist."""

import re
import textwrap

import pytest
from environment import ROOT

from win95maze.base.folders import PACKAGE
from win95maze.engine.sim import state_machine

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
ARCHITECTURE = (ROOT / "docs/architecture.md").read_text("utf-8")


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target), f"{file}#{anchor}"


def test_the_architecture_page_names_real_files():
    paths = re.findall(r"`([a-z_]+/[a-z_0-9/.]*)`", ARCHITECTURE)
    assert len(paths) > 50
    assert [
        path for path in paths if not ((ROOT / path).exists() or (PACKAGE / path).exists())
    ] == []


def test_the_architecture_page_opens_with_the_state_machines_own_diagram():
    diagram = ARCHITECTURE.split("```\n")[1]
    assert textwrap.indent(diagram, "    ") in state_machine.__doc__
