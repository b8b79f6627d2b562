"""No image of the user's starts another program, wherever it is named."""

import base64
import json
import os

import pytest
import trimesh
from PIL import Image
from trimesh.exchange.gltf import export_gltf

from tests.media.photos.test_loader import album
from win95maze.media.models.load import load_model

SMALL = ("--seed", 1, "--resolution", "64x48")


@pytest.fixture
def ghostscript_ran(tmp_path, monkeypatch):
    """Put a `gs` on the path that leaves a mark, and PostScript under a photo's name."""
    (programs := tmp_path / "bin").mkdir()
    (programs / "gs").write_text(f"#!/bin/sh\ntouch '{tmp_path}/ran'\n")
    (programs / "gs").chmod(0o755)
    monkeypatch.setenv("PATH", f"{programs}{os.pathsep}{os.environ['PATH']}")
    Image.new("RGB", (40, 30)).save(tmp_path / "page.jpg", "EPS")
    return (tmp_path / "ran").exists


def test_postscript_in_a_photo_folder_is_skipped(win95maze, tmp_path, ghostscript_ran):
    (tmp_path / "page.jpg").rename(album(tmp_path / "photos", [1]) / "page.jpg")
    win95maze("render", "a.png", "--at", 6, "--pictures", "photos", *SMALL, env=os.environ)
    assert not ghostscript_ran()


@pytest.mark.parametrize("option", ["--wall-texture", "--maze"])
def test_postscript_as_a_texture_or_a_maze_is_refused(win95maze, ghostscript_ran, option):
    said = win95maze("render", "a.png", option, "page.jpg", status=2, env=os.environ).stderr
    assert "page.jpg" in said and not ghostscript_ran()


@pytest.mark.parametrize("model", ["a.obj", "a.ply"])
def test_postscript_as_a_models_texture_is_left_out(win95maze, tmp_path, ghostscript_ran, model):
    corners = ["0 0 0", "1 0 0", "0 1 0"]
    (tmp_path / "a.mtl").write_text("newmtl skin\nmap_Kd page.jpg")
    obj = ["mtllib a.mtl", "usemtl skin", *(f"v {each}" for each in corners), "vt 0 0"]
    (tmp_path / "a.obj").write_text("\n".join([*obj, "f 1/1 2/1 3/1"]))
    ply = ["ply", "format ascii 1.0", "comment TextureFile page.jpg", "element vertex 3"]
    ply += [*(f"property float {name}" for name in "xyzst"), "element face 1"]
    ply += ["property list uchar int vertex_indices", "end_header"]
    (tmp_path / "a.ply").write_text("\n".join([*ply, *(f"{c} 0 0" for c in corners), "3 0 1 2\n"]))
    win95maze("render", "a.png", "--solid-model", model, *SMALL, env=os.environ)
    assert not ghostscript_ran()


def test_postscript_inside_a_gltf_is_left_out(tmp_path, ghostscript_ran):
    box = trimesh.creation.box()
    box.visual = trimesh.visual.TextureVisuals(box.vertices[:, :2], image=Image.new("RGB", (2, 2)))
    file = json.loads(export_gltf(box.scene(), embed_buffers=True)["model.gltf"])
    page = base64.b64encode((tmp_path / "page.jpg").read_bytes()).decode()
    file["images"] = [{"uri": f"data:image/jpeg;base64,{page}"}]
    (tmp_path / "a.gltf").write_text(json.dumps(file))
    load_model(tmp_path / "a.gltf")
    assert not ghostscript_ran()
